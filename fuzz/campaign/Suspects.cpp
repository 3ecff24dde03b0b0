#include "fuzz/campaign/Suspects.h"

#include "harness/bugs/Bug.h"
#include "harness/ir/Key.h"
#include "reports/OutcomeText.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace lanefuzz {

/// Examining failures that turn out to be known may take this many seconds, plus this share of the
/// job's time.
static constexpr double AllowanceSeconds = 3, AllowanceShare = 0.06;
/// Miscompiles are examined until the share is this large.
static constexpr double MiscompileShare = 0.15;
/// A miscompile has been shrunk before it gets here, so it is quick to examine, and many may wait.
static constexpr size_t MaxWaiting = 4, MaxWaitingMiscompiles = 200;

static bool isMiscompile(const Suspect &S) {
  const Outcome &Seen = S.Failing.Failure;
  return Seen.Result == Verdict::WrongCode && !Seen.Sig.isDivergence(Seen.Result);
}

/// What a second spent on a signature counts for. A new bug is likeliest behind a wrong value, and
/// in a program that no known finding explains.
static double costFactor(const Outcome &Failure, bool Explained) {
  return (Failure.Result == Verdict::WrongCode ? 0.3 : 1) * (Explained ? 3 : 1);
}

void Suspects::learn(const Finding &Known) {
  std::vector<Finding> &Findings = Groups[Known.Sig.id()].Known;
  llvm::erase_if(Findings, [&](const Finding &Old) { return Old.ID == Known.ID; });
  Findings.push_back(Known);
}

uint64_t Suspects::timesMet(const Signature &Sig) const {
  auto Found = Groups.find(Sig.id());
  return Found == Groups.end()
             ? 0
             : std::max<uint64_t>(Found->second.Met, !Found->second.Known.empty());
}

bool Suspects::isKnown(const Finding &F) const {
  auto Found = Groups.find(F.Sig.id());
  return Found != Groups.end() && llvm::any_of(Found->second.Known, [&](const Finding &Known) {
           return isDuplicate(F, Known) && (Known.Reduced || !F.Reduced);
         });
}

bool Suspects::isSurelyKnown(const Finding &F) const {
  return isKnown(F) && (F.Sig.isDivergence(F.Result) || F.Sig.Broad ||
                        llvm::any_of(Groups.at(F.Sig.id()).Known, [&](const Finding &Known) {
                          return keyCovers(F.Key, Known.Key);
                        }));
}

void Suspects::learnAlias(const Finding &F) {
  std::vector<Finding> &Findings = Groups[F.Sig.id()].Known;
  auto Same = llvm::find_if(Findings, [&](const Finding &Known) { return isDuplicate(F, Known); });
  if (Same == Findings.end() || F.Sig.Broad || keyCovers(F.Key, Same->Key))
    return;
  Finding Alias = *Same;
  Alias.Key = F.Key;
  Findings.push_back(std::move(Alias));
}

const Finding *Suspects::explain(const Group &G, const Suspect &S) {
  const Signature &Sig = S.Failing.Failure.Sig;
  const Finding *Best = nullptr;
  for (const Finding &Known : G.Known)
    if (Sig.isDivergence(S.Failing.Failure.Result) ||
        (Known.Sig.sameKind(Sig) && keyCovers(S.Key, Known.Key)))
      if (!Best || Known.Key.size() > Best->Key.size())
        Best = &Known;
  return Best;
}

void Suspects::dismiss(const Group &G, const Suspect &S, StringRef Why) {
  const Signature &Sig = S.Failing.Failure.Sig;
  if (S.Failing.Failure.Result == Verdict::WrongCode)
    ++Counters[("wrong-code-" + (isMiscompile(S) ? Why : "divergence")).str()];
  if (const Finding *Known = explain(G, S))
    ++Hits[Known->ID][titleOfHit(Sig)];
  else if (!G.Known.empty())
    ++Hits[G.Known.front().ID][""];
}

void Suspects::add(Suspect S) {
  Group &G = Groups[S.Failing.Failure.Sig.id()];
  ++G.Met;
  if (Reducing && isMiscompile(S)) {
    if (!MiscompileKeys.insert(S.Key).second)
      return dismiss(G, S, "repeat");
  } else if (const Finding *Known = explain(G, S)) {
    // The 4th, 16th, 64th... is examined all the same, as is one that could reduce its finding.
    ++G.Explained;
    bool Sampled = Known->Sig.Broad && llvm::isPowerOf2_64(G.Explained) &&
                   llvm::countr_zero(G.Explained) % 2 == 0 && G.Explained > 1;
    if (!Reducing || (Known->Reduced && !Sampled))
      return dismiss(G, S);
  }
  G.Waiting.push_back(std::move(S));
  ++WaitingCount;
  if (G.Waiting.size() > (isMiscompile(G.Waiting.back()) ? MaxWaitingMiscompiles : MaxWaiting)) {
    Suspect Worst = takeWaiting(G, /*Best=*/false);
    MiscompileKeys.erase(Worst.Key);
    dismiss(G, Worst);
  }
}

Suspect Suspects::takeWaiting(Group &G, bool Best) {
  auto Rank = [&](const Suspect &Each) {
    return std::pair(explain(G, Each) != nullptr, Each.Failing.Subject.IR.size());
  };
  auto Ranks = llvm::map_to_vector(G.Waiting, Rank);
  auto Place = G.Waiting.begin() +
               ((Best ? llvm::min_element(Ranks) : llvm::max_element(Ranks)) - Ranks.begin());
  Suspect Taken = std::move(*Place);
  G.Waiting.erase(Place);
  --WaitingCount;
  return Taken;
}

std::optional<Suspect> Suspects::next(double Elapsed, bool HangsToo) {
  if (WaitingCount == 0)
    return std::nullopt;
  Current = nullptr;
  for (auto &[Text, G] : Groups) {
    if (G.Waiting.empty() || Elapsed < G.Taken ||
        (!HangsToo && G.Waiting.front().Failing.Failure.Result == Verdict::Hang))
      continue;
    bool IsFirst = G.Known.empty() && G.Examined == 0;
    double Share = isMiscompile(G.Waiting.front()) ? MiscompileShare : AllowanceShare;
    bool Affordable = FruitlessSeconds < AllowanceSeconds + Share * Elapsed;
    if ((IsFirst || Affordable) && (!Current || G.Seconds < Current->Seconds))
      Current = &G;
  }
  if (!Current)
    return std::nullopt;
  Suspect S = takeWaiting(*Current, /*Best=*/true);
  // Its finding may have arrived while it waited.
  const Finding *Known = explain(*Current, S);
  Current->CostFactor = costFactor(S.Failing.Failure, Known != nullptr);
  if (Known && (!Reducing || (Known->Reduced && !Known->Sig.Broad))) {
    dismiss(*Current, S);
    return next(Elapsed, HangsToo);
  }
  return S;
}

void Suspects::examined(double Seconds, bool WasNew) {
  ++Current->Examined;
  Current->Seconds = WasNew ? 0 : Current->Seconds + Seconds * Current->CostFactor;
  FruitlessSeconds += WasNew ? 0 : Seconds;
}

void Suspects::dismissAll() {
  for (auto &[Text, G] : Groups)
    for (const Suspect &S : std::exchange(G.Waiting, {}))
      dismiss(G, S);
  WaitingCount = 0;
}

} // namespace lanefuzz
