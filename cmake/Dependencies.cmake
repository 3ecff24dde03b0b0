# The LLVM that we link builds, parses and interprets IR. It is never the compiler under test.
function(lanefuzz_is_llvm_22 accepted program)
  execute_process(COMMAND ${program} --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^22\\.")
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(LANEFUZZ_LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR
             VALIDATOR lanefuzz_is_llvm_22 REQUIRED)
foreach(dir IN ITEMS includedir libdir bindir)
  execute_process(COMMAND ${LANEFUZZ_LLVM_CONFIG} --${dir} OUTPUT_VARIABLE LANEFUZZ_LLVM_${dir}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_file(LANEFUZZ_LLVM_HEADER llvm/IR/Module.h PATHS ${LANEFUZZ_LLVM_includedir} NO_DEFAULT_PATH
          REQUIRED)
find_library(LANEFUZZ_LLVM_LIBRARY NAMES LLVM-22 LLVM HINTS ${LANEFUZZ_LLVM_libdir} REQUIRED)
add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LANEFUZZ_LLVM_includedir})
target_link_libraries(llvm INTERFACE ${LANEFUZZ_LLVM_LIBRARY})

# lanefuzz runs this to check the tests that it writes.
find_program(LANEFUZZ_FILECHECK FileCheck PATHS ${LANEFUZZ_LLVM_bindir}
             ${LANEFUZZ_LLVM_bindir}/../libexec/llvm NO_DEFAULT_PATH REQUIRED)

find_library(LANEFUZZ_SECCOMP seccomp REQUIRED)
find_path(LANEFUZZ_SECCOMP_INCLUDE seccomp.h REQUIRED)
find_path(LANEFUZZ_CLI11_INCLUDE CLI/CLI.hpp REQUIRED)
find_path(LANEFUZZ_RE2_INCLUDE re2/re2.h REQUIRED)
include_directories(SYSTEM ${LANEFUZZ_SECCOMP_INCLUDE} ${LANEFUZZ_CLI11_INCLUDE}
                    ${LANEFUZZ_RE2_INCLUDE})
# Newer releases of RE2 need Abseil, and have a package that says so. Debian 12's has neither.
find_package(re2 CONFIG QUIET)
if(re2_FOUND)
  set(LANEFUZZ_RE2 re2::re2)
else()
  find_library(LANEFUZZ_RE2 re2 REQUIRED)
endif()

if(LANEFUZZ_TESTS)
  find_package(GTest REQUIRED)
  find_package(benchmark REQUIRED)
  include(GoogleTest)
  enable_testing()
endif()
