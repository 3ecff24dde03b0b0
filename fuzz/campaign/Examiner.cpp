#include "fuzz/campaign/Examiner.h"

#include "fuzz/campaign/Isolate.h"
#include "harness/ir/Key.h"
#include "harness/runner/CompilerError.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

static constexpr double MaxReduceSeconds = 30;

Examiner::Examiner(const JobPlan &Plan, const Oracle &Like, SupervisorLink &Link,
                   const Stopwatch &Age)
    : Options(Plan.Options), Link(Link), Age(Age), Stop(Like.stopFlag()), Failures(Options.Reduce),
      Isolator(Like.with(Like.toolchain(), Stop)),
      Path(Like,
           {.Execute = Options.Execute, .Reduce = Options.Reduce, .Reducing = {.Stop = Stop}}) {
  for (const Finding &Known : Plan.Known)
    Failures.learn(Known);
}

Error Examiner::add(Suspect Failed, const llvm::Module &M) {
  const Outcome &Seen = Failed.Failing.Failure;
  if (!Options.Reduce || Seen.Result != Verdict::WrongCode || Seen.Sig.isDivergence(Seen.Result)) {
    Failed.Key = findingKey(M, Failed.Failing.Subject.Tgt);
    Failures.add(std::move(Failed));
    return Error::success();
  }
  Stopwatch Cost;
  LF_TRY(Parts, isolateMiscompiles(Failed.Failing, M, *Isolator));
  Link.tally().Activities["isolate"] += Cost.seconds();
  Link.tally().Counters["wrong-code-extra"] += Parts.size() - 1;
  for (FailingCase &Part : Parts)
    Failures.add({Part, findingKey(Part.Subject), Failed.Operations, Failed.Origin});
  return Error::success();
}

Expected<bool> Examiner::examine(const Suspect &Next, double Budget) {
  const Outcome &Seen = Next.Failing.Failure;
  Stopwatch Step;
  auto Spent = [&](const char *Activity) {
    Link.tally().Activities[Activity] += std::exchange(Step, {}).seconds();
  };
  Case Subject = Next.Failing.Subject;
  Subject.Input = Seen.Input;
  Path.Options.Reducing.Budget = Budget;
  Path.Options.Confirmed = [&](const Outcome &) { Spent("confirm"); };
  LF_TRY(Result, Path.examine(Subject));
  Spent(Result.Found && Options.Reduce ? "reduce" : "confirm");
  const Outcome &Fresh = Result.Start.Failure;
  if (!Result.Found) {
    // A slow compile only looked like a hang under the scheduler's short limit.
    if (Fresh.Flaky || (Fresh.Result == Verdict::Ok && Seen.Result != Verdict::Hang))
      Link.send(FlakyCase{Seen.Sig, Subject.file(), Seen.Log});
    return false;
  }
  for (FailingCase &Other : Result.Reduced.Others)
    if (Failures.timesMet(Other.Failure.Sig) == 0 && Other.Failure.Result != Verdict::Hang)
      Failures.add({.Failing = Other, .Key = findingKey(Other.Subject), .Origin = Next.Origin});

  Finding &F = *Result.Found;
  F.Origin = Next.Origin;
  if (F.Result == Verdict::Hang && !Result.Reduced.Confirmed)
    return false;
  // To allow for a known divergence leaves bits unchecked, and another bug can hide in those. That
  // bug is among the reduction's other failures.
  if (Result.Reduced.HidesWrongCode && F.Sig.isDivergence(F.Result))
    return false;

  FindingFiles Files;
  if (!Failures.isSurelyKnown(F)) {
    if (Options.Reduce && Path.Options.Releases.empty())
      Path.Options.Releases =
          Options.Gate ? std::vector{Options.Gate->Baseline} : installedToolchains();
    LF_CHECK(Path.writeUp(Result).moveInto(Files));
    Spent("write");
  }
  bool IsNew = !Failures.isKnown(F);
  Link.send(Discovery{F, IsNew ? std::move(Files) : FindingFiles(), titleOfHit(Fresh.Sig)});
  if (!IsNew) {
    Failures.learnAlias(F);
    return false;
  }
  Link.credit(Next.Operations, {.Findings = 1});
  // The supervisor answers at once, and the next suspect may be a case of this very finding.
  Link.exchange(Failures, Age.seconds());
  if (!Failures.isKnown(F))
    Link.waitForReply();
  return true;
}

Error Examiner::examineDue() {
  while (!stopRequested(Stop)) {
    double Left = Options.Seconds > 0 ? Options.Seconds - Age.seconds() : 1e9;
    // A gate must not pass because its time ran out while a suspect was waiting.
    if (Options.Gate && !HasFinding)
      Left = std::max(Left, 2 * Options.Bounds.Seconds + 1);
    // To confirm a hang takes the whole limit on a compile, and nothing can cut that short.
    std::optional<Suspect> Next = Failures.next(Age.seconds(), Left > 2 * Options.Bounds.Seconds);
    if (!Next || Left < -1)
      break;
    const Outcome &Seen = Next->Failing.Failure;
    Stopwatch Cost;
    Link.send(Claim{Seen.Sig.id(), MaxReduceSeconds + 2 * Options.Bounds.Seconds});
    Expected<bool> IsNew = examine(*Next, std::clamp(Left + 3, 1.0, MaxReduceSeconds));
    // This follows the finding, or the other jobs would take their own cases of it for new.
    Link.send(Claim{Seen.Sig.id()});
    ++Link.tally().Counters[("examined-" + verdictName(Seen.Result)).str()];
    HasFinding |= IsNew && *IsNew;
    Failures.examined(Cost.seconds(), IsNew && *IsNew);
    if (IsNew.errorIsA<CompilerError>())
      return IsNew.takeError();
    // One case that cannot be written up is no reason to end a night's campaign.
    if (std::string Why = llvm::toString(IsNew.takeError()); !Why.empty() && !stopRequested(Stop)) {
      Link.tally().Notes.push_back("could not write up '" + headlineOf(Seen) + "': " + Why);
      Link.send(FlakyCase{Seen.Sig, Next->Failing.Subject.file(), Seen.Log});
    }
    Link.exchange(Failures, Age.seconds());
  }
  return Error::success();
}

} // namespace lanefuzz
