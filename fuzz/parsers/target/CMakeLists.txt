# A libFuzzer target for our own parsers of untrusted text, under ASan and UBSan. It compiles just
# their sources with those, and is not in the default build.
set(harness ${PROJECT_SOURCE_DIR}/harness)
file(GLOB sources CONFIGURE_DEPENDS ${harness}/intake/*.cpp ${harness}/signature/*.cpp)
list(FILTER sources EXCLUDE REGEX "Test\\.cpp$")
add_executable(fuzz-parsers EXCLUDE_FROM_ALL FuzzParsers.cpp ${sources}
               ${harness}/model/Target.cpp ${harness}/support/Text.cpp
               ${harness}/triage/PassPipeline.cpp)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
# LLVM's headers check bounds with assert.
target_compile_options(fuzz-parsers PRIVATE ${sanitizers} -gline-tables-only -UNDEBUG)
target_link_options(fuzz-parsers PRIVATE ${sanitizers})
target_link_libraries(fuzz-parsers PRIVATE harness)
set_target_properties(fuzz-parsers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test
                      EXPORT_COMPILE_COMMANDS OFF)
