# regress/ under CTest, judged both by lanefuzz and by plain lit. Each leaves a JUnit file in
# test/. A release that is not installed is skipped.
if(NOT LANEFUZZ_TESTS)
  return()
endif()

set(suite ${PROJECT_SOURCE_DIR}/regress)
set(results ${PROJECT_BINARY_DIR}/test)
find_program(LANEFUZZ_LIT NAMES lit lit-22 HINTS ${LANEFUZZ_LLVM_bindir})
foreach(release IN ITEMS 16 19 22)
  add_test(NAME regress.llvm-${release}
           COMMAND lanefuzz regress ${suite} --llvm ${release} --junit ${results}/regress-${release}.xml)
  set_tests_properties(regress.llvm-${release} PROPERTIES LABELS regress
                       SKIP_REGULAR_EXPRESSION "error: .*LLVM ${release} is not installed")
  if(LANEFUZZ_LIT)
    add_test(NAME regress.lit-${release}
             COMMAND ${LANEFUZZ_LIT} -sv --param llvm=${release} ${suite}
                     --param lanefuzz=$<TARGET_FILE:lanefuzz>
                     --xunit-xml-output ${results}/lit-${release}.xml)
    set_tests_properties(regress.lit-${release} PROPERTIES LABELS regress
                         SKIP_REGULAR_EXPRESSION "found no llc")
  endif()
endforeach()
add_dependencies(tests lanefuzz)
