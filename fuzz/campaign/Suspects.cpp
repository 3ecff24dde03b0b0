#include "fuzz/campaign/Suspects.h"

#include "harness/bugs/Bug.h"
#include "harness/ir/Key.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

/// Examining failures that turn out to be known may take this many seconds, plus a share of the
/// job's time. Those that resemble a known finding may use only half of that, so that the rest is
/// there for a stranger.
static constexpr double AllowanceSeconds = 3, CrashShare = 0.06, MiscompileShare = 0.15;
/// For one signature. A miscompile has been shrunk, so it is quick to examine, and many may wait.
static constexpr size_t MaxWaitingCrashes = 16, MaxWaitingMiscompiles = 200;

bool isMiscompile(const Outcome &Seen) {
  return Seen.Result == Verdict::WrongCode && !Seen.Sig.isDivergence(Seen.Result);
}

void Suspects::learn(const Finding &Known) {
  Group &G = Groups[Known.Sig.id()];
  auto Old = std::ranges::find(G.Known, Known.ID, &Finding::ID);
  (Old == G.Known.end() ? G.Known.emplace_back() : *Old) = Known;
  requeue(G);
}

ArrayRef<Finding> Suspects::knownWith(const Signature &Sig) const {
  auto Found = Groups.find(Sig.id());
  return Found == Groups.end() ? ArrayRef<Finding>() : ArrayRef(Found->second.Known);
}

bool Suspects::isKnown(const Finding &F) const {
  return llvm::any_of(knownWith(F.Sig), [&](const Finding &Known) {
    return isDuplicate(F, Known) && (Known.Reduced || !F.Reduced);
  });
}

uint64_t Suspects::timesMet(const Signature &Sig) const {
  auto Found = Groups.find(Sig.id());
  return Found == Groups.end()
             ? 0
             : std::max<uint64_t>(Found->second.Met, !Found->second.Known.empty());
}

Suspects::Novelty Suspects::noveltyOf(const Group &G, const Suspect &S) {
  const Signature &Sig = S.Failing.Failure.Sig;
  if (llvm::any_of(G.DuplicateKeys, [&](auto &Key) { return keyCovers(S.Key, Key); }))
    return Novelty::ResemblesKnown;
  Novelty Rank = Novelty::ResemblesNothing;
  for (const Finding &Known : G.Known)
    if (Known.Reduced && Known.Sig.sameKind(Sig) && keyCovers(S.Key, Known.Key))
      Rank = std::max(Rank, llvm::is_contained(S.NotCuredBy, Known.ID) ? Novelty::ResistsTheCures
                                                                       : Novelty::ResemblesKnown);
  return Rank;
}

void Suspects::count(const Outcome &Seen, StringRef Fate) {
  ++Counters[(verdictName(Seen.Result) + "-" + Fate).str()];
}

void Suspects::dismiss(const Group &G, const Outcome &Seen) {
  // A broad signature does not say which finding this is, unless findings are told apart by nothing
  // else.
  if (G.Known.empty() || Seen.Sig.Broad) {
    count(Seen, "not-examined");
    if (!G.Known.empty() && !Reducing)
      ++Hits[G.Known.front().ID][""];
    return;
  }
  count(Seen, Seen.Sig.isDivergence(Seen.Result) ? "divergence" : "same-message");
  ++Hits[G.Known.front().ID][titleOfHit(Seen.Sig)];
}

void Suspects::enqueue(Group &G, Suspect S) {
  const Outcome &Seen = S.Failing.Failure;
  Novelty Rank = noveltyOf(G, S);
  // A specific message is reduced again only for a program that is unlike its findings. That can be
  // a second bug, which other releases have.
  bool NeedsNoLook = Seen.Sig.isDivergence(Seen.Result)
                         ? llvm::any_of(G.Known, std::mem_fn(&Finding::Reduced))
                         : !Seen.Sig.Broad && Rank == Novelty::ResemblesKnown;
  if (!G.Known.empty() && (!Reducing || NeedsNoLook))
    return dismiss(G, Seen);

  size_t Limit = isMiscompile(Seen) ? MaxWaitingMiscompiles : MaxWaitingCrashes;
  Queued New{std::move(S), Rank};
  auto Place = std::ranges::upper_bound(G.Waiting, New.order(), {}, &Queued::order);
  G.Waiting.insert(Place, std::move(New));
  if (G.Waiting.size() > Limit) {
    dismiss(G, G.Waiting.back().Case.Failing.Failure);
    G.Waiting.pop_back();
  }
}

void Suspects::requeue(Group &G) {
  for (Queued &Each : std::exchange(G.Waiting, {}))
    enqueue(G, std::move(Each.Case));
}

void Suspects::add(Suspect S) {
  Group &G = Groups[S.Failing.Failure.Sig.id()];
  ++G.Met;
  enqueue(G, std::move(S));
}

void Suspects::addCured(const Outcome &Seen, const Finding &By) {
  ++Groups[Seen.Sig.id()].Met;
  count(Seen, "cured");
  ++Hits[By.ID][""];
}

std::optional<Suspect> Suspects::next(double Elapsed, bool HangsToo) {
  auto Order = [](const Group &G) { return std::pair(G.Waiting.front().Rank, G.Seconds); };
  Current = nullptr;
  for (auto &[Text, G] : Groups) {
    if (G.Waiting.empty() || Elapsed < G.Taken)
      continue;
    const auto &[First, Rank] = G.Waiting.front();
    const Outcome &Seen = First.Failing.Failure;
    double Allowance =
        (AllowanceSeconds + Elapsed * (isMiscompile(Seen) ? MiscompileShare : CrashShare)) /
        (Rank == Novelty::ResemblesKnown ? 2 : 1);
    bool IsDue = (G.Known.empty() && G.Examined == 0) || FruitlessSeconds < Allowance;
    if (IsDue && (HangsToo || Seen.Result != Verdict::Hang) &&
        (!Current || Order(G) < Order(*Current)))
      Current = &G;
  }
  if (!Current)
    return std::nullopt;
  Suspect Taken = std::move(Current->Waiting.front().Case);
  Current->Waiting.erase(Current->Waiting.begin());
  return Taken;
}

void Suspects::examined(double Seconds, bool WasNew) {
  ++Current->Examined;
  Current->Seconds = WasNew ? 0 : Current->Seconds + Seconds;
  FruitlessSeconds += WasNew ? 0 : Seconds;
}

void Suspects::noteDuplicate(const Finding &F) {
  Group &G = Groups[F.Sig.id()];
  // An empty key would cover every program.
  if (F.Key.empty() || llvm::is_contained(G.DuplicateKeys, F.Key))
    return;
  G.DuplicateKeys.push_back(F.Key);
  requeue(G);
}

void Suspects::dismissAll() {
  for (auto &[Text, G] : Groups)
    for (const Queued &Each : std::exchange(G.Waiting, {}))
      dismiss(G, Each.Case.Failing.Failure);
}

} // namespace lanefuzz
