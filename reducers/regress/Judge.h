// Judges tests that were written earlier: those of a suite, and those of findings.
#pragma once

#include "harness/oracle/Oracle.h"
#include "harness/store/Suite.h"

namespace lanefuzz {

/// The processor time that is enough to see a recorded hang again.
inline constexpr double KnownHangSeconds = 2;

struct TestJudgement {
  /// The first of the test's RUN lines that shows a bug; else the first that is not ok; else any.
  Case Subject;
  Outcome Seen;
};

/// A test that starts its program counts as ok only if the program ran. Where it could not, it is
/// Unsupported. Timeout and Inputs are as in JudgeOptions. A file that holds no case is InvalidIR.
Expected<TestJudgement> judgeTest(const SuiteTest &Test, Oracle &Judge, double Timeout = 0,
                                  Effort Inputs = Effort::Normal);

} // namespace lanefuzz
