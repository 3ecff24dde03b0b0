// RUN and CHECK lines in the form of LLVM's utils/update_llc_test_checks.py. Running that script on
// such a test, with the same llc, leaves it as it is.
#pragma once

#include "harness/model/Target.h"
#include "harness/support/Stop.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

/// One "llc | FileCheck" line.
struct CheckedRun {
  Target Tgt;
  /// What llc prints for the test's IR.
  std::string Assembly;
  /// The shared one first. Empty stands for FileCheck's default.
  std::vector<std::string> Prefixes;

  /// The words after "FileCheck FILE".
  std::vector<std::string> fileCheckFlags() const;
  std::string runLine() const;
};

/// Sets the prefixes: CHECK for the functions of IR on which all runs agree, and a name such as
/// AVX2 for each run if they differ on any. FileCheck refuses a prefix that is not used.
void choosePrefixes(llvm::MutableArrayRef<CheckedRun> Runs, StringRef IR);

/// Test, which has its RUN lines, with the script's NOTE line and checks for every function.
std::string withGeneratedChecks(StringRef Test, ArrayRef<CheckedRun> Runs);

/// The script of the source tree that TC was built from, or else of the one that TestPath is in.
/// Empty if there is none.
std::string findUpdateScript(const Toolchain &TC, StringRef TestPath);

/// What the script makes of Test with TC's llc. It runs in the sandbox.
Expected<std::string> runUpdateScript(StringRef Script, StringRef Test, const Toolchain &TC,
                                      const StopFlag *Stop);

} // namespace lanefuzz
