// A regression suite and its results, as text, JSON, JUnit and Markdown.
#pragma once

#include "harness/store/Suite.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// What a test did, set against what it records.
enum class Standing {
  Pass,
  KnownFailure,
  Unsupported,
  // The unexpected ones.
  Regression,
  Fixed,
  DifferentFailure,
  /// The assembly does not match the test's FileCheck lines.
  ChecksFail,
  /// The test is at fault: it does not parse, misuses the target, or is undefined or flaky.
  Broken,
};

StringRef standingName(Standing S);

struct TestResult {
  std::string Path;
  std::string LLVM;
  Standing State = Standing::Pass;
  /// A verdict's name, or "checks-fail".
  std::string Result;
  std::string ExpectedResult;
  /// One line: the failure, or why the test could not be judged.
  std::string Detail;
  std::string Log;
  double Seconds = 0;
  /// The user has said that this standing is no reason to fail.
  bool Allowed = false;

  /// Whether the test records a failure, and now does no worse. Only wrong code is worse than
  /// another failure, since nobody sees it happen.
  bool isNoWorseThanRecorded() const;
  bool isUnexpected() const { return State >= Standing::Regression && !Allowed; }
};

/// A line a test, named from Folder down, then the unexpected ones in full, then totals.
std::string resultsText(ArrayRef<TestResult> Results, StringRef Folder, unsigned Width);
llvm::json::Value resultsJSON(ArrayRef<TestResult> Results);
std::string resultsJUnit(ArrayRef<TestResult> Results, StringRef Folder);

/// The bugs that Tests record, as docs/findings.md has them.
std::string suiteMarkdown(ArrayRef<SuiteTest> Tests, StringRef Folder);

} // namespace lanefuzz
