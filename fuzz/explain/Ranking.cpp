#include "fuzz/explain/Ranking.h"

namespace lanefuzz {

/// A cure that only compiles may have dropped the code, so it does not count if another was run. A
/// cure in an IR pass that makes right IR only hides the bug from a later pass.
static void dropDoubtfulCures(std::vector<CandidateFunction> &Candidates,
                              const LibraryIndex &Library, bool OnlyMachinePasses) {
  bool SomeRan = llvm::any_of(Candidates, [](const CandidateFunction &F) {
    return F.bestCure() && F.bestCure()->Result == Trial::RunsRight;
  });
  auto IsInIRPass = [&](const Stack &Frames) {
    auto Has = [&](StringRef Name) {
      return llvm::any_of(Frames, [&](uint32_t Frame) { return Library.nameAt(Frame) == Name; });
    };
    return Has("FPPassManager::runOnFunction") && !Has("MachineFunctionPass::runOnFunction");
  };
  for (CandidateFunction &F : Candidates)
    for (Attempt &Each : F.Attempts)
      if ((SomeRan && Each.Result == Trial::Compiles) ||
          (OnlyMachinePasses && IsInIRPass(Each.Frames)))
        Each.Result = Trial::Unknown;
}

/// Whether F cures only by keeping the compile from the cure in a combine or a lowering, as
/// PerformDAGCombine does for every combine.
static bool onlyLeadsToCure(const CandidateFunction &F, ArrayRef<CandidateFunction> Candidates,
                            const LibraryIndex &Library) {
  auto IsBlunt = [&](const Attempt &Each) {
    return Each.Patch.How == Cure::DoesNothing && Each.Specificity < F.Suspicion;
  };
  auto IsCalledByF = [&](const Attempt &Each) {
    return llvm::any_of(Each.Frames,
                        [&](uint32_t Frame) { return Library.nameAt(Frame) == F.Name; });
  };
  return F.bestCure() && llvm::all_of(F.cures(), IsBlunt) &&
         llvm::any_of(Candidates, [&](const CandidateFunction &Other) {
           return &Other != &F &&
                  isCombineOrLowering(*Library.functions().at(Other.Block.Address)) &&
                  llvm::any_of(Other.cures(), IsCalledByF);
         });
}

/// Most bugs are in combines and lowerings. Of the other code, a backend's own has had less use
/// than what all backends share.
static double priorOf(const CandidateFunction &F, const LibraryIndex &Library, StringRef Backend) {
  const LibraryFunction &Code = *Library.functions().at(F.Block.Address);
  if (isCombineOrLowering(Code))
    return 1.5;
  bool IsOwn = F.Name.starts_with(Backend) || StringRef(Code.Source).starts_with(Backend);
  return IsOwn && !Backend.empty() ? 0.75 : 0;
}

/// A bug is mostly in the last code that can cure it: what ran earlier only built its input.
/// Lateness is the share of the curing functions that were entered before this one.
static double scoreOf(const CandidateFunction &F, double Lateness) {
  auto Nearness = [](std::optional<unsigned> Depth) { return Depth ? 1.0 / (1 + *Depth) : 0; };
  double Score = std::log(F.Suspicion) + Nearness(F.CreationDepth) + Nearness(F.CrashDepth) +
                 F.MakesNodesInLoop;
  return F.bestCure() ? Score + 3 + F.Fixes - F.Breaks + 2 * Lateness : Score;
}

void rankCandidates(std::vector<CandidateFunction> &Candidates, const LibraryIndex &Library,
                    StringRef Backend, bool OnlyMachinePasses) {
  dropDoubtfulCures(Candidates, Library, OnlyMachinePasses);
  std::vector<uint32_t> Entries;
  for (const CandidateFunction &F : Candidates)
    if (F.bestCure())
      Entries.push_back(F.Entered);
  for (CandidateFunction &F : Candidates) {
    double Earlier = llvm::count_if(Entries, [&](uint32_t Other) { return Other < F.Entered; });
    F.Score = priorOf(F, Library, Backend) + scoreOf(F, Earlier / (Entries.size() + 1)) -
              2 * onlyLeadsToCure(F, Candidates, Library);
  }
  llvm::sort(Candidates, [](const CandidateFunction &A, const CandidateFunction &B) {
    return std::pair(A.Score, A.Entered) > std::pair(B.Score, B.Entered);
  });
}

} // namespace lanefuzz
