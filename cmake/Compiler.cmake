# Language level, warnings, and the helpers that keep builds quick.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "lanefuzz needs clang 22 or newer, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O1") # Nearly all run time is spent inside libLLVM.

option(LANEFUZZ_WERROR "Treat warnings as errors" ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>"
                    "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>"
                    "$<$<BOOL:${LANEFUZZ_WERROR}>:-Werror>")
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=) # Programs do not name the checkout.
include_directories(${PROJECT_SOURCE_DIR})

find_program(LANEFUZZ_CCACHE ccache)
if(LANEFUZZ_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${LANEFUZZ_CCACHE})
endif()

find_program(LANEFUZZ_LLD NAMES ld.lld-22 ld.lld NAMES_PER_DIR)
if(LANEFUZZ_LLD)
  add_link_options(--ld-path=${LANEFUZZ_LLD})
endif()
