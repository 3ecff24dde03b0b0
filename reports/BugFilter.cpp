#include "reports/BugFilter.h"

#include "harness/model/Ranges.h"
#include "reports/ReleaseText.h"

namespace lanefuzz {

static constexpr const char *NotReported = "not-reported", *NeedsALook = "needs-a-look";

bool needsALook(const Bug &Of) {
  return llvm::is_contained({Status::Open, Status::Changed, Status::BackAgain}, Of.State) &&
         !Of.has(Reason::FixedInNewest);
}

bool isNotReported(const Bug &Of) {
  return Of.Marked.State == Status::Open && Of.Marked.Link.empty();
}

std::vector<std::string> failingCPUs(const Finding &F) {
  std::vector<std::string> CPUs =
      F.Explained ? F.Explained->FailingCPUs : std::vector<std::string>();
  if (!F.Tgt.CPU.empty() && !llvm::is_contained(CPUs, F.Tgt.CPU))
    CPUs.insert(CPUs.begin(), F.Tgt.CPU);
  return CPUs;
}

std::vector<std::string> BugFilter::statusWords() {
  std::vector<std::string> Words = {NeedsALook, NotReported};
  for (Status Each : StatusByUrgency)
    Words.push_back(statusName(Each).str());
  return Words;
}

static bool shows(const StoredFinding &F, StringRef Release, Evidence Wanted) {
  return Release.empty() || llvm::any_of(F.releases(), [&](const ReleaseResult &R) {
           bool Named =
               Release == "main"
                   ? isMain(R)
                   : R.name() == Release || (R.Version + '.').starts_with((Release + ".").str());
           return Named && evidenceOf(R) == Wanted;
         });
}

std::vector<const StoredFinding *> BugFilter::select(const Bug &Of) const {
  bool AnyState = State.empty() || (State == NeedsALook && needsALook(Of)) ||
                  (State == NotReported && isNotReported(Of));
  std::vector<const StoredFinding *> Kept;
  for (const StoredFinding *F : Of.Findings)
    if ((!Result || F->Result == *Result) && (AnyState || statusName(Of.statusOf(*F)) == State) &&
        (CPU.empty() || llvm::is_contained(failingCPUs(*F), CPU)) &&
        (!Ordinary || F->OrdinaryIR.value_or(false)) && shows(*F, PassesOn, Evidence::Good) &&
        shows(*F, FailsOn, Evidence::Bad))
      Kept.push_back(F);
  return Kept;
}

} // namespace lanefuzz
