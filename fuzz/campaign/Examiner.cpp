#include "fuzz/campaign/Examiner.h"

#include "harness/ir/Key.h"
#include "harness/support/Clock.h"
#include "reducers/LitWriter.h"
#include "reports/IssueDraft.h"

namespace lanefuzz {

static constexpr double BriefSeconds = 2;

Examiner::Examiner(const CampaignOptions &Options, const StopFlag &Stop)
    : Options(Options), Stop(Stop), Judge(Options.Tested, Options.Bounds) {}

Expected<FindingFiles> Examiner::writeUp(const Case &Original, FailingCase &Best, Finding &F) {
  if (!OtherReleases) {
    OtherReleases = Options.Reduce ? installedToolchains() : std::vector<Toolchain>();
    llvm::erase_if(*OtherReleases, [&](const Toolchain &TC) { return TC.Version == F.LLVM; });
  }
  if (!Stop)
    LF_CHECK(Judge.blame(Best.Subject, Best.Failure));
  F.Sig.Pass = Best.Failure.Sig.Pass;
  LF_TRY(Test, writeLitTest(Best, Judge, Stop ? ArrayRef<Toolchain>() : ArrayRef(*OtherReleases)));
  F.Releases = std::move(Test.Releases);
  std::string Report = issueDraft(F, Test.Text, Best.Failure.Log);
  return FindingFiles{Original.file(), std::move(Test.Text), Best.Failure.Log, std::move(Report)};
}

Expected<Examiner::Result> Examiner::examine(const FailingCase &Seen, const Suspects &Known,
                                             double Budget,
                                             std::map<std::string, double> &Activities) {
  Stopwatch Step;
  auto Spent = [&](const char *Activity) {
    Activities[Activity] += std::exchange(Step, {}).seconds();
  };
  Result Answer;
  FailingCase Best = Seen;
  Best.Subject.Input = Seen.Failure.Input;
  // The reducer holds its result to the full limit, so a hang need not sit that out twice.
  bool Brief = Options.Reduce && Seen.Failure.Result == Verdict::Hang;
  LF_CHECK(Judge
               .judge(Best.Subject,
                      {.Execute = Options.Execute,
                       .Timeout = Brief ? std::min(BriefSeconds, Options.Bounds.Seconds) : 0,
                       .Symbolize = false})
               .moveInto(Best.Failure));
  Spent("confirm");
  if (!isBug(Best.Failure.Result)) {
    // A slow compile only looked like a hang under the short limit of the first look.
    bool Vanished = Best.Failure.Result == Verdict::Ok && Seen.Failure.Result != Verdict::Hang;
    if (Vanished || Best.Failure.Flaky)
      Answer.Flaky = {Seen.Failure.Sig, Seen.Subject.file(), Seen.Failure.Log};
    return Answer;
  }

  Finding F;
  std::string FirstTitle = Best.Failure.Sig.Broad ? "" : Best.Failure.Sig.Title;
  if (Options.Reduce) {
    LF_TRY(Reduced, reduceCase(Best, {&Judge}, {.Budget = Budget, .Stop = &Stop}));
    Spent("reduce");
    if (Brief && !Reduced.Confirmed)
      return Answer;
    if (Reduced.Flaky) {
      Answer.Flaky = {Best.Failure.Sig, Best.Subject.file(), Best.Failure.Log};
      return Answer;
    }
    Best = std::move(Reduced.Best);
    Answer.Others = std::move(Reduced.Others);
    // To allow for a divergence leaves bits open, behind which another bug can pass for it.
    if (Reduced.HidesWrongCode && Best.Failure.Sig.isDivergence(Best.Failure.Result))
      return Answer;
    F.Reduced = Reduced.Complete;
    F.Key = findingKey(Best.Subject);
  }
  F.Result = Best.Failure.Result;
  F.Sig = Best.Failure.Sig;
  F.Hint = Best.Failure.Hint;
  F.LLVM = Options.Tested.Version;
  F.Tgt = Best.Subject.Tgt;
  // What a reduction that was cut short has left says little, so it cannot make a finding new.
  if (!F.Reduced)
    F.Key.clear();

  FindingFiles Files;
  if (!Known.isSurelyKnown(F))
    LF_CHECK(writeUp(Seen.Subject, Best, F).moveInto(Files));
  Answer.IsNew = !Known.isKnown(F);
  if (!Answer.IsNew)
    Files = {};
  Spent("write");
  Answer.Bug = {std::move(F), std::move(Files), std::move(FirstTitle)};
  return Answer;
}

} // namespace lanefuzz
