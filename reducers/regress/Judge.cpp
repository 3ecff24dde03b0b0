#include "reducers/regress/Judge.h"

#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"

namespace lanefuzz {

static int severity(const Outcome &Seen, Verdict Sought) {
  return isBug(Seen.Result) ? 2 : Seen.resultFor(Sought) != Verdict::Ok;
}

Expected<TestJudgement> judgeTest(const SuiteTest &Test, Oracle &Judge, double Timeout,
                                  Effort Inputs) {
  Expected<Input> Loaded = loadInput(Test.Path);
  if (!Loaded)
    return TestJudgement{{}, {.Result = Verdict::InvalidIR, .Hint = toString(Loaded.takeError())}};
  Verdict Sought = Test.executes() ? Verdict::WrongCode : Verdict::Crash;
  std::optional<TestJudgement> Worst;
  for (const Case &Whole : Loaded->Cases) {
    Case Subject = withoutDriver(Whole);
    JudgeOptions Options{.Timeout = Timeout, .Inputs = Inputs};
    if (Test.executes() && !Subject.Input)
      Options.ExpectExit = 0; // lit expects the program to exit with 0.
    LF_TRY(Seen, Judge.judge(Subject, Options));
    if (Seen.WhyNotRun == NotRun::Undefined && !Test.executes()) {
      // A reduced crash often has undefined behaviour, which does not matter in a test that is only
      // compiled.
      Options.Execute = false;
      LF_CHECK(Judge.judge(Subject, Options).moveInto(Seen));
    }
    if (!Worst || severity(Seen, Sought) > severity(Worst->Seen, Sought))
      Worst = {std::move(Subject), std::move(Seen)};
  }
  Worst->Seen.Result = Worst->Seen.resultFor(Sought);
  return std::move(*Worst);
}

} // namespace lanefuzz
