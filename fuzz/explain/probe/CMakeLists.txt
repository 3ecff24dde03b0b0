# Compiles as lanefuzz-worker does, and like it is not linked to LLVM.
set(worker ${PROJECT_SOURCE_DIR}/harness/runner/worker)
lanefuzz_helper(lanefuzz-probe Main.cpp Tracer.cpp ${worker}/Library.cpp ${worker}/Backend.cpp)
target_include_directories(lanefuzz-probe SYSTEM PRIVATE ${LANEFUZZ_LLVM_includedir})
target_link_libraries(lanefuzz-probe PRIVATE ${CMAKE_DL_LIBS})
