if(LANEFUZZ_TESTS)
  file(GLOB sources CONFIGURE_DEPENDS testing/*.cpp)
  add_library(testing STATIC EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(testing PUBLIC llvm GTest::gmock INTERFACE harness)
  target_compile_options(testing PRIVATE -O0 -fpch-instantiate-templates)
  target_precompile_headers(testing PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h
                            <gmock/gmock.h>)
  file(WRITE ${PROJECT_BINARY_DIR}/test/source-folder.txt ${PROJECT_SOURCE_DIR})
endif()

lanefuzz_layer(harness llvm ${LANEFUZZ_RE2})
