# The in-process libFuzzer target. Inside lanefuzz's build it is the target isel-fuzzer. On its own,
# as .clusterfuzzlite/build.sh uses it, it needs nothing but an LLVM 22 and takes the compiler, the
# flags and the engine from the environment.
cmake_minimum_required(VERSION 3.25)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  add_executable(isel-fuzzer EXCLUDE_FROM_ALL Main.cpp)
  target_link_libraries(isel-fuzzer PRIVATE fuzz)
  target_link_options(isel-fuzzer PRIVATE -fsanitize=fuzzer)
  # Without one instrumented file, libFuzzer keeps no input and stops.
  target_compile_options(isel-fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  return()
endif()

project(isel-fuzzer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(LLVM_CONFIG llvm-config-22 CACHE STRING "The llvm-config of the LLVM to fuzz")
set(LIB_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING "What to link for the fuzzing engine")

function(ask_llvm variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_version --version)
if(NOT llvm_version MATCHES "^22\\.")
  message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${llvm_version}; the target needs LLVM 22")
endif()
ask_llvm(llvm_flags --cxxflags)
list(FILTER llvm_flags EXCLUDE REGEX "^-std=|^-fno-exceptions")
ask_llvm(llvm_libraries --ldflags --libs --system-libs x86 asmparser bitreader transformutils)
ask_llvm(llvm_folder --libdir)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(patterns fuzz/gen/* fuzz/mutate/* fuzz/x86/* fuzz/libfuzzer/* harness/arch/* harness/interp/* 
             harness/ir/O* harness/ir/P* harness/ir/NewerSyntax harness/ir/FloatLiterals
             harness/model/* harness/runner/CapabilitiesCheck harness/support/Text harness/x86/*)
list(TRANSFORM patterns REPLACE "(.+)" "${root}/\\1.cpp")
file(GLOB sources ${patterns})
list(FILTER sources EXCLUDE REGEX "Test\\.cpp$")

separate_arguments(engine UNIX_COMMAND "${LIB_FUZZING_ENGINE}")
add_executable(isel-fuzzer Main.cpp ${sources})
target_include_directories(isel-fuzzer PRIVATE ${root})
target_compile_options(isel-fuzzer PRIVATE ${llvm_flags} -fpch-instantiate-templates)
target_precompile_headers(isel-fuzzer PRIVATE ${root}/cmake/Precompiled.h)
target_link_libraries(isel-fuzzer PRIVATE ${engine} ${llvm_libraries})
set_target_properties(isel-fuzzer PROPERTIES BUILD_RPATH ${llvm_folder})
