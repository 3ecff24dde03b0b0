cmake_minimum_required(VERSION 3.25)

# An active conda environment comes before the system. -DCMAKE_CXX_COMPILER overrides the search.
list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ REQUIRED)

project(lanefuzz VERSION 0.1.0 LANGUAGES C CXX ASM
        DESCRIPTION "Fuzzing and regression harness for LLVM's vector code generation")

option(LANEFUZZ_TESTS "Offer the 'tests' and 'benchmarks' targets" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Compiler)
include(Dependencies)
include(Targets)

add_subdirectory(harness)
add_subdirectory(reports)
add_subdirectory(reducers)
add_subdirectory(fuzz)
add_subdirectory(tools)
if(LANEFUZZ_TESTS)
  add_subdirectory(bench)
endif()

# Each file in cmake/extras adds something that builds on the targets above.
file(GLOB extras CONFIGURE_DEPENDS cmake/extras/*.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
