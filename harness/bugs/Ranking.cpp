#include "harness/bugs/Ranking.h"

#include "harness/model/Ranges.h"

namespace lanefuzz {

/// A regression is recent if it began at most this many major releases before the newest one tried.
static constexpr unsigned RecentReleases = 2;

static unsigned majorOf(StringRef Version) {
  unsigned Major = 0;
  Version.consumeInteger(10, Major);
  return Major;
}

static bool isRecentRegression(ArrayRef<ReleaseResult> Releases) {
  std::vector<BadRange> Ranges = badRanges(Releases);
  return !Ranges.empty() && Ranges.back().LastGood && !Ranges.back().FirstFixed &&
         majorOf(Releases[Ranges.back().FirstBad].Version) + RecentReleases >=
             majorOf(Releases.back().Version);
}

static bool failsForPlainCPU(const Finding &F) {
  // Only the machine verifier sees the failure, or it takes a flag that few people give.
  if (!F.Tgt.Flags.empty())
    return false;
  return F.Tgt.Features.empty() || (F.Explained && !F.Explained->FailingCPUs.empty());
}

/// LLVM's maintainers call constrained operations on bfloat unsupported (llvm-project 167694).
static bool isUnsupportedUpstream(ArrayRef<KeyEntry> Key) {
  auto IsStrict = [](const KeyEntry &E) {
    return E.Name.starts_with("llvm.experimental.constrained.");
  };
  auto HasBfloat = [](const KeyEntry &E) { return llvm::is_contained(E.Types, "bfloat"); };
  return llvm::any_of(Key, IsStrict) && llvm::any_of(Key, HasBfloat);
}

static std::vector<Reason> reasonsFor(const StoredFinding &F) {
  std::vector<ReleaseResult> Releases = F.releases();
  std::vector<BadRange> Ranges = badRanges(Releases);
  std::pair<Reason, bool> Tests[] = {
      {Reason::FailsOnNewest, evidenceOf(Releases.back()) == Evidence::Bad},
      {Reason::WrongCode, F.Result == Verdict::WrongCode},
      {Reason::RecentRegression, isRecentRegression(Releases)},
      {Reason::PlainCPU, failsForPlainCPU(F)},
      {Reason::OrdinaryIR, F.OrdinaryIR.value_or(false)},
      {Reason::SurvivesOpt, F.Explained && F.Explained->FailsAfterOpt},
      {Reason::FixedInNewest, Ranges.empty() ? evidenceOf(Releases.back()) == Evidence::Good
                                             : Ranges.back().FirstFixed.has_value()},
      {Reason::KnownDivergence, F.Sig.isDivergence(F.Result)},
      {Reason::UnsupportedUpstream, isUnsupportedUpstream(F.Key)}};
  std::vector<Reason> Reasons;
  for (auto [Why, Holds] : Tests)
    if (Holds)
      Reasons.push_back(Why);
  return Reasons;
}

/// The first and the last three outweigh all that follows them. The others add up, so that a crash
/// which any C program could hit comes before wrong code on types that no front end emits.
static int weightOf(Reason Why) {
  switch (Why) {
  case Reason::FailsOnNewest:
    return 100;
  case Reason::WrongCode:
    return 8;
  case Reason::RecentRegression:
    return 5;
  case Reason::PlainCPU:
  case Reason::OrdinaryIR:
    return 4;
  case Reason::SurvivesOpt:
    return 2;
  case Reason::FixedInNewest:
    return -100;
  case Reason::KnownDivergence:
  case Reason::UnsupportedUpstream:
    return -1000;
  }
  llvm_unreachable("a reason without a weight");
}

namespace {
struct Scored {
  Status State;
  std::vector<Reason> Reasons;
  /// Lower comes first.
  std::tuple<size_t, int, bool, size_t, StringRef> Order;
};
} // namespace

static Scored score(const Bug &Of, const StoredFinding &F) {
  Scored Result{Of.statusOf(F), reasonsFor(F)};
  int Weight = 0;
  for (Reason Why : Result.Reasons)
    Weight += weightOf(Why);
  Result.Order = {llvm::find(StatusByUrgency, Result.State) - StatusByUrgency, -Weight, !F.Reduced,
                  F.Key.size(), F.ID};
  return Result;
}

void rank(std::vector<Bug> &Bugs) {
  llvm::DenseMap<const StoredFinding *, Scored> Scores;
  auto Precedes = [&](const StoredFinding *A, const StoredFinding *B) {
    return Scores.at(A).Order < Scores.at(B).Order;
  };
  for (Bug &Each : Bugs) {
    for (const StoredFinding *F : Each.Findings)
      Scores[F] = score(Each, *F);
    llvm::sort(Each.Findings, Precedes);
    Each.State = Scores.at(Each.Findings.front()).State;
    Each.Reasons = Scores.at(Each.Findings.front()).Reasons;
  }
  llvm::sort(Bugs,
             [&](const Bug &A, const Bug &B) { return Precedes(A.Findings[0], B.Findings[0]); });
}

} // namespace lanefuzz
