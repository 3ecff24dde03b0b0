# How source folders become libraries, tests and helper programs. The build tree has the shape of
# an installation (bin/, libexec/lanefuzz/, share/lanefuzz/), so one relative path serves both.

add_custom_target(tests)
add_custom_target(benchmarks)

file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(precompiled PRIVATE llvm)
target_compile_options(precompiled PRIVATE -fpch-instantiate-templates)
target_precompile_headers(precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

function(lanefuzz_precompile target)
  target_precompile_headers(${target} REUSE_FROM precompiled)
endfunction()

# Most of the time to compile a file goes to LLVM's headers, so this makes a clean build about twice
# as quick. It makes a rebuild after one edit slower, and compile_commands.json useless to tools.
option(LANEFUZZ_UNITY "Compile the sources of each folder together" OFF)
function(lanefuzz_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LANEFUZZ_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One test program a folder, from its *Test.cpp files: harness/ir gives build/test/harness-ir.
function(lanefuzz_folder_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*Test.cpp)
  if(NOT LANEFUZZ_TESTS OR NOT sources)
    return()
  endif()
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  string(REPLACE "/" "-" name ${name})
  add_executable(test-${name} EXCLUDE_FROM_ALL ${sources})
  set_target_properties(test-${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  target_link_libraries(test-${name} PRIVATE ${library} testing GTest::gmock_main)
  target_compile_options(test-${name} PRIVATE -O0)
  target_precompile_headers(test-${name} REUSE_FROM testing)
  lanefuzz_unite(test-${name} ${sources})
  add_dependencies(test-${name} helpers)
  gtest_discover_tests(test-${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  add_dependencies(tests test-${name})
endfunction()

# A layer is the current folder and the folders right below it. A folder one level further down
# that has a CMakeLists.txt is a program of its own.
function(lanefuzz_layer name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
  list(FILTER sources EXCLUDE REGEX "Test\\.cpp$|/Main\\.cpp$|/harness/testing/")
  add_library(${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_link_libraries(${name} PUBLIC ${ARGN})
  lanefuzz_precompile(${name})
  lanefuzz_unite(${name} ${sources})

  file(GLOB tests CONFIGURE_DEPENDS *Test.cpp */*Test.cpp)
  list(TRANSFORM tests REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES tests)
  foreach(folder IN LISTS tests)
    lanefuzz_folder_tests(${folder} ${name})
  endforeach()

  file(GLOB programs CONFIGURE_DEPENDS */*/CMakeLists.txt)
  foreach(program IN LISTS programs)
    cmake_path(GET program PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# A child program that lanefuzz starts; find it with helperProgram() in harness/support/Paths.h.
add_custom_target(helpers ALL)
function(lanefuzz_helper name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/lanefuzz)
  add_dependencies(helpers ${name})
  install(TARGETS ${name} DESTINATION libexec/lanefuzz)
endfunction()
