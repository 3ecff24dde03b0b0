#include "reducers/Pipeline.h"

#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Key.h"
#include "harness/ir/Ordinary.h"
#include "harness/ir/Parse.h"
#include "harness/oracle/Adapt.h"
#include "reducers/Evidence.h"
#include "reports/IssueDraft.h"
#include "reports/OutcomeText.h"
#include "reports/Titles.h"

namespace lanefuzz {

/// A small case that takes this long is reduced as a hang at once. The reducer holds its result to
/// the full limit, which then need not be waited for twice.
static constexpr double LikelyHangSeconds = 2;
static constexpr size_t SmallCaseBytes = 50000;

Finding findingFor(const FailingCase &Failing, const Toolchain &TC) {
  const Outcome &Failure = Failing.Failure;
  return {.Result = Failure.Result,
          .Sig = Failure.Sig,
          .LLVM = TC.Version,
          .Tgt = Failing.Subject.Tgt,
          .Hint = hintOf(Failure),
          .RanOn = Failure.RanOn};
}

Pipeline::Pipeline(const Oracle &Like, PipelineOptions Given)
    : Options(std::move(Given)), Writer(Like.with(Like.toolchain(), nullptr)) {
  while (Testers.size() < Options.Jobs)
    Testers.push_back(Like.with(Like.toolchain(), Options.Reducing.Stop));
}

Expected<Examination> Pipeline::confirmAndReduce(const Case &Suspect, bool Shortcuts) {
  Oracle &Judge = *Testers.front();
  bool IsSmall = Suspect.IR.size() < SmallCaseBytes;
  double ShortLimit = std::min(LikelyHangSeconds, Judge.compiler().limits().Seconds);
  JudgeOptions How{.Execute = Options.Execute,
                   .ExpectExit = Options.Reducing.ExpectExit,
                   .Timeout = Shortcuts && IsSmall ? ShortLimit : 0,
                   .Repeat = !Shortcuts || IsSmall,
                   .Symbolize = false,
                   .Inputs = Options.FoundByFuzzer ? Effort::Normal : Effort::Thorough};
  LF_TRY(Seen, Judge.judge(Suspect, How));
  Examination Result{{Suspect, std::move(Seen)}};
  if (!Options.FoundByFuzzer)
    LF_CHECK(adaptToRelease(Judge, Result.Start.Subject, Result.Start.Failure, How)
                 .moveInto(Result.Changes));
  if (!isBug(Result.Start.Failure.Result))
    return Result;
  if (Options.Confirmed)
    Options.Confirmed(Result.Start.Failure);
  Result.Reduced = {.Best = Result.Start, .Confirmed = true};
  if (!Options.Reduce)
    return Result;

  ReduceOptions Reducing = Options.Reducing;
  if (Options.Jobs > 1)
    Reducing.Proposed = [this](const FailingCase &Proposed) {
      PreparedFor = Proposed.Subject.file();
      Prepared = std::async(std::launch::async, [this, Proposed] {
        return llvm::expectedToOptional(
            writeTest(Proposed, *Writer->with(Writer->toolchain(), nullptr)));
      });
    };
  std::vector<Oracle *> Oracles;
  Oracles.reserve(Testers.size());
  for (const std::unique_ptr<Oracle> &Tester : Testers)
    Oracles.push_back(Tester.get());
  LF_CHECK(reduceCase(Result.Start, Oracles, Reducing).moveInto(Result.Reduced));
  return Result;
}

Expected<Examination> Pipeline::examine(const Case &Suspect) {
  LF_TRY(Result, confirmAndReduce(Suspect, /*Shortcuts=*/Options.Reduce));
  // The shortcuts may have misled us: a slow compile looks like a hang under the short limit.
  if (Result.Reduced.Flaky)
    LF_CHECK(confirmAndReduce(Suspect, /*Shortcuts=*/false).moveInto(Result));
  // Once the case is small, it often no longer needs the emulator that it was found under.
  const FailingCase &Best = Result.Reduced.Best;
  if (Result.Reduced.Flaky ||
      (Options.FoundByFuzzer && isEmulator(Best.Failure.RanOn) && runsRightOnThisCPU(Best))) {
    Result.Start.Failure.Result = Verdict::Inconclusive;
    Result.Start.Failure.Flaky = true;
  }
  if (!isBug(Result.Start.Failure.Result))
    return Examination{std::move(Result.Start)};

  Finding &F = Result.Found.emplace(findingFor(Best, Writer->toolchain()));
  // What is left by a reduction that was cut short says little, so it is no key.
  F.Reduced = Result.Reduced.Complete;
  llvm::LLVMContext Context;
  if (auto M =
          F.Reduced ? llvm::expectedToOptional(parseIR(Best.Subject, Context)) : std::nullopt) {
    F.Key = findingKey(**M, F.Tgt);
    F.OrdinaryIR = isOrdinaryIR(**M);
  }
  if (F.Reduced)
    F.Sig.Title = titleOfReduced(Best);
  return std::move(Result);
}

Expected<Examination> Pipeline::examineFirstFailing(ArrayRef<Case> Cases) {
  constexpr int Retries = 4;
  std::optional<Examination> Reason;
  for (auto [Index, C] : llvm::enumerate(Cases)) {
    LF_TRY(Result, examine(C));
    Result.CaseIndex = Index;
    if (Result.Found)
      return std::move(Result);
    // One quick pass does not show that the case always passes.
    Outcome &Seen = Result.Start.Failure;
    for (int Again = 0; Again < Retries && Seen.Result == Verdict::Ok && Seen.Seconds < 1;
         ++Again) {
      LF_CHECK(Testers.front()
                   ->judge(Result.Start.Subject, {.ExpectExit = Options.Reducing.ExpectExit})
                   .moveInto(Seen));
      Seen.Flaky |= isBug(Seen.Result);
    }
    if (!Reason || Seen.Flaky)
      Reason = std::move(Result);
  }
  return std::move(*Reason);
}

Expected<LitTest> Pipeline::writeTest(FailingCase Failing, Oracle &Bad) const {
  if (Options.Reduce)
    Failing.Failure.Sig.Title = titleOfReduced(Failing);
  return writeLitTest(Failing, Bad,
                      stopRequested(Options.Reducing.Stop) ? ArrayRef<Toolchain>()
                                                           : ArrayRef(Options.Releases),
                      {Options.Reducing.ExpectExit, Options.Jobs});
}

Expected<FindingFiles> Pipeline::writeUp(Examination &Examined) {
  FailingCase &Best = Examined.Reduced.Best;
  Finding &F = *Examined.Found;
  if (Best.Failure.Input)
    Best.Subject.Input = Best.Failure.Input;
  std::optional<LitTest> Test = Prepared.valid() ? Prepared.get() : std::nullopt;
  if (!Test || PreparedFor != Best.Subject.file())
    LF_CHECK(writeTest(Best, *Writer).moveInto(Test));
  if (!stopRequested(Options.Reducing.Stop))
    LF_CHECK(
        Writer->blame(Best.Subject, Best.Failure, {.ExpectExit = Options.Reducing.ExpectExit}));
  F.Sig.Pass = Best.Failure.Sig.Pass;
  F.Releases = std::move(Test->Releases);
  // Looking for C takes up to ten runs of clang, which a campaign spends only where it may pay.
  bool LookForC =
      !Options.FoundByFuzzer || (F.OrdinaryIR.value_or(false) && !F.Sig.isDivergence(F.Result));
  if (Options.Reduce && !stopRequested(Options.Reducing.Stop))
    gatherEvidence(F, Best, *Writer, Options.Releases, LookForC);
  std::string Draft = issueDraft(F, Test->Text, Best.Failure.Log, Options.FoundByFuzzer);
  return FindingFiles{Examined.Start.Subject.file(), std::move(Test->Text), Best.Failure.Log,
                      std::move(Draft)};
}

} // namespace lanefuzz
