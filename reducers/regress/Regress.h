// Runs the tests of a regression suite, and adds to it. RUN lines are read, and never run.
#pragma once

#include "harness/intake/Input.h"
#include "harness/oracle/Oracle.h"
#include "reports/SuiteReport.h"

namespace lanefuzz {

/// Compares what Judge's compiler does with Test to what Test records.
Expected<TestResult> runSuiteTest(const SuiteTest &Test, Oracle &Judge);

struct AddOptions {
  /// The words after "--", as for loadInput().
  UserFlags Flags;
  /// If not empty, the test keeps only this function and what it uses.
  std::string Function;
};

/// Puts the case in Path into the suite in Folder, which is made if need be, and records what each
/// of Compilers (oldest first, and one for each major release) does with it. A case that the suite
/// has already gets its records updated; those for releases that cannot judge it here are kept.
/// Code that no compiler fails on is added too, as a guard. Returns the test as it is now in the
/// suite.
Expected<SuiteTest> addToSuite(StringRef Folder, StringRef Path, const Oracle &Like,
                               ArrayRef<Toolchain> Compilers, const AddOptions &Options = {});

} // namespace lanefuzz
