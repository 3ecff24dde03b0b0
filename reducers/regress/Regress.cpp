#include "reducers/regress/Regress.h"

#include "harness/intake/Input.h"
#include "harness/support/Clock.h"
#include "reducers/regress/Judge.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

/// FileCheck's complaint about the RUN line `llc ... | FileCheck ...`, or nothing.
static Expected<std::string> runFileCheck(const SuiteTest &Test, ArrayRef<std::string> Words,
                                          Oracle &Judge) {
  ArrayRef<std::string> Left = Words.take_until([](StringRef Word) { return Word == "|"; });
  ArrayRef<std::string> Right = Words.drop_front(Left.size());
  if (Right.size() < 2 || Right[1] != "FileCheck" || Left.empty() || Left[0] != "llc")
    return "";
  // Only a target that intake has let through reaches the compiler.
  LF_TRY(Tgt, Target::fromArgs(Left));
  LF_TRY(Loaded, loadInput(Test.Path));
  auto Subject = llvm::find_if(Loaded.Cases, [&](const Case &C) { return C.Tgt == Tgt; });
  if (Subject == Loaded.Cases.end())
    return "";

  LF_TRY(Tools, findToolchain("22"));
  SandboxedCommand Check{{Tools.tool("FileCheck")}};
  if (Check.Args[0].empty())
    return makeError(Test.Path + " needs LLVM 22's FileCheck, which is not installed");
  Check.Args.push_back(Test.Path.starts_with("-") ? "./" + Test.Path : Test.Path);
  for (StringRef Word : Right.drop_front(2))
    if (Word != "%s")
      Check.Args.push_back(Word.str());
  LF_TRY(Assembly, Judge.compiler().compile(*Subject, {.Output = Emit::Assembly, .Fresh = true}));
  Check.Input = Assembly.Out;
  LF_TRY(Checked, runSandboxed(Check));
  return Checked.succeeded() ? "" : Checked.Err.empty() ? "FileCheck failed" : Checked.Err;
}

static Error checkAssembly(const SuiteTest &Test, Oracle &Judge, TestResult &R) {
  if (Test.ChecksFrom && Test.ChecksFrom != Judge.toolchain().Major)
    return Error::success();
  for (const std::vector<std::string> &Words : Test.RunLines) {
    LF_TRY(Complaint, runFileCheck(Test, Words, Judge));
    if (Complaint.empty())
      continue;
    R.State = Standing::ChecksFail;
    R.Result = standingName(R.State);
    R.Detail = StringRef(Complaint).split('\n').first;
    R.Log = Complaint;
    break;
  }
  return Error::success();
}

static Standing standingOf(const Outcome &Seen, const KnownFailure *Known) {
  if (Seen.Result == Verdict::Unsupported)
    return Standing::Unsupported;
  if (Seen.Result == Verdict::Ok)
    return Known ? Standing::Fixed : Standing::Pass;
  if (!isBug(Seen.Result))
    return Standing::Broken;
  if (!Known)
    return Standing::Regression;
  return Known->matches(Seen.Result, Seen.Sig.Text) ? Standing::KnownFailure
                                                    : Standing::DifferentFailure;
}

static std::string detailOf(Standing State, const Outcome &Seen, const KnownFailure *Known) {
  switch (State) {
  case Standing::Pass:
    return Seen.ran() ? "executed" + whereRun(Seen) : "";
  case Standing::Fixed:
    return "it passes, but records " + Known->Signature;
  case Standing::DifferentFailure:
    return "it shows " + recordedSignature(Seen.Result, Seen.Sig.Text) + ", but records " +
           Known->Signature;
  default:
    return headlineOf(Seen);
  }
}

Expected<TestResult> runSuiteTest(const SuiteTest &Test, Oracle &Judge) {
  Stopwatch Clock;
  const Toolchain &TC = Judge.toolchain();
  const KnownFailure *Known = Test.failureOn(TC.Version);
  Verdict Wanted = Known ? Known->Result : Verdict::Ok;
  Outcome Seen{.Result = Verdict::Unsupported, .Hint = "the test is not for this release"};
  if (!llvm::is_contained(Test.Unsupported, TC.Major)) {
    double Limit = std::min(KnownHangSeconds, Judge.compiler().limits().Seconds);
    LF_TRY(Judged, judgeTest(Test, Judge, Wanted == Verdict::Hang ? Limit : 0));
    Seen = std::move(Judged.Seen);
  }
  Seen.Result = Seen.resultFor(Wanted);
  if (Seen.Result == Verdict::Unsupported)
    Wanted = Verdict::Unsupported;

  Standing State = standingOf(Seen, Known);
  TestResult R{.Path = Test.Path,
               .LLVM = TC.Version,
               .State = State,
               .Result = verdictName(Seen.Result).str(),
               .ExpectedResult = verdictName(Wanted).str(),
               .Detail = detailOf(State, Seen, Known),
               .Log = Seen.Log};
  if (State == Standing::Pass)
    LF_CHECK(checkAssembly(Test, Judge, R));
  R.Seconds = Clock.seconds();
  return R;
}

} // namespace lanefuzz
