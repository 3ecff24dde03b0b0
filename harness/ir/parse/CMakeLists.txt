lanefuzz_helper(lanefuzz-parse Main.cpp)
target_link_libraries(lanefuzz-parse PRIVATE harness)
lanefuzz_precompile(lanefuzz-parse)
