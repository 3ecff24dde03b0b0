# Compiled code gets its runtime helpers from compiler-rt: libgcc lacks those for bfloat.
add_library(executor-runtime OBJECT Runtime.cpp X86.cpp Enter.S)
set_target_properties(executor-runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(executor-runtime SYSTEM PRIVATE ${LANEFUZZ_LLVM_includedir})
target_link_options(executor-runtime INTERFACE --rtlib=compiler-rt --unwindlib=libgcc)
target_link_libraries(executor-runtime INTERFACE m)

lanefuzz_helper(lanefuzz-executor Main.cpp)
set_target_properties(lanefuzz-executor PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_options(lanefuzz-executor PRIVATE -pie LINKER:-z,now LINKER:--as-needed)
target_link_libraries(lanefuzz-executor PRIVATE executor-runtime ${LANEFUZZ_SECCOMP})
