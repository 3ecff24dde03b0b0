#include "fuzz/campaign/Examiner.h"

#include "fuzz/campaign/Isolate.h"
#include "harness/ir/Key.h"
#include "harness/runner/CompilerError.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

static constexpr double MaxReduceSeconds = 30;
/// A crash is tried with the cures at once while that has taken less than this share of the time,
/// and otherwise when its turn comes. A miscompile always is, since that saves taking it apart.
static constexpr double CureShare = 0.04;

Examiner::Examiner(const JobPlan &Plan, const Oracle &Like, SupervisorLink &Link,
                   const Stopwatch &Age)
    : Options(Plan.Options), Link(Link), Age(Age), Stop(Like.stopFlag()), Failures(Options.Reduce),
      Isolator(Like.with(Like.toolchain(), Stop)), Patcher(*Isolator),
      Path(Like,
           {.Execute = Options.Execute, .Reduce = Options.Reduce, .Reducing = {.Stop = Stop}}),
      Explaining(Plan, *Isolator, Link) {
  for (const Finding &Known : Plan.Known)
    Failures.learn(Known);
}

bool Examiner::isCured(Suspect &S) {
  const auto &[Subject, Seen] = S.Failing;
  std::vector<const Finding *> Holders;
  std::vector<Cure> Cures;
  for (const Finding &Known : Failures.knownWith(Seen.Sig))
    if (const Cure *Best = cureOf(Known); Best && Best->Build == Options.Tested.Build &&
                                          !llvm::is_contained(S.NotCuredBy, Known.ID)) {
      Holders.push_back(&Known);
      Cures.push_back(*Best);
    }
  if (!Seen.Sig.Broad || Cures.empty())
    return false;

  Stopwatch Cost;
  CureTester Tester(Patcher, *Isolator, Subject, Seen, {.Execute = Options.Execute});
  // If the cures cannot be tried, the suspect is left to be reduced.
  std::optional<std::vector<size_t>> Curing =
      llvm::expectedToOptional(Tester.whichCure(Cures, /*Limit=*/1)).value_or(std::nullopt);
  CureSeconds += Cost.seconds();
  Link.tally().Activities["cure"] += Cost.seconds();
  if (!Curing)
    return false;
  if (!Curing->empty()) {
    Failures.addCured(Seen, *Holders[Curing->front()]);
    return true;
  }
  for (const Finding *Known : Holders)
    S.NotCuredBy.push_back(Known->ID);
  return false;
}

Error Examiner::add(Suspect Failed, const llvm::Module &M) {
  bool IsMiscompile = isMiscompile(Failed.Failing.Failure);
  if ((IsMiscompile || CureSeconds < CureShare * Age.seconds()) && isCured(Failed))
    return Error::success();
  if (!Options.Reduce || !IsMiscompile) {
    Failed.Key = findingKey(M, Failed.Failing.Subject.Tgt);
    Failures.add(std::move(Failed));
    return Error::success();
  }
  Stopwatch Cost;
  LF_TRY(Parts, isolateMiscompiles(Failed.Failing, M, *Isolator));
  Link.tally().Activities["isolate"] += Cost.seconds();
  Link.tally().Counters["wrong-code-extra"] += Parts.size() - 1;
  // No one cure fixes a program that has two known bugs, but one fixes each part.
  for (FailingCase &Part : Parts)
    if (Suspect S{Part, findingKey(Part.Subject), Failed.Operations, Failed.Origin}; !isCured(S))
      Failures.add(std::move(S));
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
    if (Failures.timesMet(Other.Failure.Sig) == 0 && Other.Failure.Result != Verdict::Hang) {
      ++Link.tally().Counters[(verdictName(Other.Failure.Result) + "-extra").str()];
      Failures.add({.Failing = Other, .Key = findingKey(Other.Subject), .Origin = Next.Origin});
    }

  Finding &F = *Result.Found;
  F.Origin = Next.Origin;
  if (F.Result == Verdict::Hang && !Result.Reduced.Confirmed)
    return false;
  // To allow for a known divergence leaves bits unchecked, and another bug can hide in those. That
  // bug is among the reduction's other failures.
  if (Result.Reduced.HidesWrongCode && F.Sig.isDivergence(F.Result))
    return false;

  // The reducer may have slipped to a known bug. If not, the cures that fail set it apart from
  // findings that look like it.
  Suspect Reduced{Result.Reduced.Best};
  if (isCured(Reduced)) {
    ++Link.tally().Counters[(verdictName(F.Result) + "-extra").str()];
    return false;
  }
  if (!Reduced.NotCuredBy.empty())
    F.Explained = Explanation{.Build = Options.Tested.Build, .NotCuredBy = Reduced.NotCuredBy};
  Step = {};

  // Two crashes with one message are two bugs if other releases tell them apart.
  FindingFiles Files;
  if (!Failures.isKnown(F) || (!F.Sig.Broad && F.Result != Verdict::WrongCode)) {
    if (Options.Reduce && Path.Options.Releases.empty())
      Path.Options.Releases =
          Options.Gate ? std::vector{Options.Gate->Baseline} : installedToolchains();
    LF_CHECK(Path.writeUp(Result).moveInto(Files));
    Spent("write");
  }
  bool IsNew = !Failures.isKnown(F);
  Link.send(Discovery{F, IsNew ? std::move(Files) : FindingFiles(), titleOfHit(Fresh.Sig)});
  if (!IsNew) {
    Failures.noteDuplicate(F);
    return false;
  }
  Link.credit(Next.Operations, {.Findings = 1});
  // The supervisor answers at once, and the next suspect may be a case of this very finding.
  Link.exchange(Failures, Age.seconds());
  if (!Failures.isKnown(F))
    Link.waitForReply();
  return true;
}

double Examiner::secondsLeft() const {
  return Options.Seconds > 0 ? Options.Seconds - Age.seconds() : 1e9;
}

Error Examiner::examineDue() {
  while (!stopRequested(Stop)) {
    double Left = secondsLeft();
    // A gate must not pass because its time ran out while a suspect was waiting.
    if (Options.Gate && !HasFinding)
      Left = std::max(Left, 2 * Options.Bounds.Seconds + 1);
    // To confirm a hang takes the whole limit on a compile, and nothing can cut that short.
    std::optional<Suspect> Next =
        Left < -1 ? std::nullopt : Failures.next(Age.seconds(), Left > 2 * Options.Bounds.Seconds);
    if (!Next)
      break;
    const Outcome &Seen = Next->Failing.Failure;
    Stopwatch Cost;
    if (isCured(*Next)) { // The cure was found while it waited.
      Failures.examined(Cost.seconds(), /*WasNew=*/false);
      continue;
    }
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
  return stopRequested(Stop) ? Error::success()
                             : Explaining.workIfDue(Age.seconds(), secondsLeft());
}

} // namespace lanefuzz
