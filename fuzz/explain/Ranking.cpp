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

static double scoreOf(const CandidateFunction &F, const LibraryIndex &Library, double Lateness) {
  auto Nearness = [](std::optional<unsigned> Depth) { return Depth ? 1.0 / (1 + *Depth) : 0; };
  double Score = std::log(F.Suspicion) + Nearness(F.CreationDepth) + Nearness(F.CrashDepth) +
                 F.MakesNodesInLoop +
                 1.5 * isCombineOrLowering(*Library.functions().at(F.Block.Address));
  return F.bestCure() ? Score + 3 + F.Fixes - F.Breaks + 2 * Lateness : Score;
}

void rankCandidates(std::vector<CandidateFunction> &Candidates, const LibraryIndex &Library,
                    bool OnlyMachinePasses) {
  dropDoubtfulCures(Candidates, Library, OnlyMachinePasses);
  std::vector<uint32_t> Entries;
  for (const CandidateFunction &F : Candidates)
    if (F.bestCure())
      Entries.push_back(F.Entered);
  for (CandidateFunction &F : Candidates) {
    double Earlier = llvm::count_if(Entries, [&](uint32_t Other) { return Other < F.Entered; });
    F.Score = scoreOf(F, Library, Earlier / (Entries.size() + 1));
  }
  llvm::sort(Candidates, [](const CandidateFunction &A, const CandidateFunction &B) {
    return std::pair(A.Score, A.Entered) > std::pair(B.Score, B.Entered);
  });
}

} // namespace lanefuzz
