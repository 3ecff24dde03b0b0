#include "fuzz/explain/Locator.h"

#include "fuzz/explain/CureSearch.h"
#include "fuzz/explain/Ranking.h"
#include "harness/arch/Architecture.h"

namespace lanefuzz {

static constexpr size_t MaxSuspects = 3;

Expected<std::unique_ptr<Locator>> Locator::create(const Toolchain &TC) {
  LF_TRY(Library, LibraryIndex::load(TC));
  return std::unique_ptr<Locator>(new Locator(std::move(Library), TC));
}

CodeLocation Locator::locationOf(uint32_t Address) const {
  if (std::optional<CodeLocation> Exact = Lines.at(Address))
    return *Exact;
  const LibraryFunction *F = Library->functions().at(Address);
  return {Library->nameAt(Address).str(), F ? F->Source : ""};
}

/// The frames that only run the passes are left out.
std::vector<CodeLocation> Locator::locationsOf(ArrayRef<uint32_t> Addresses) const {
  std::vector<CodeLocation> Locations;
  static constexpr StringRef Drivers[] = {"SelectionDAGISel::CodeGenAndEmitDAG",
                                          "MachineFunctionPass::runOnFunction",
                                          "FPPassManager::runOnFunction"};
  for (uint32_t Address : Addresses.take_until(
           [&](uint32_t Each) { return llvm::is_contained(Drivers, Library->nameAt(Each)); }))
    Locations.push_back(locationOf(Address));
  return Locations;
}

SuspectFunction Locator::describe(const CandidateFunction &F, const Spectrum &Coverage) const {
  const Attempt *Best = F.bestCure();
  auto [Name, Source, Line] = locationOf(Best ? Best->Patch.Address : F.Block.Address);
  auto IsFlip = [](const Attempt &Each) { return Each.Patch.How != Cure::DoesNothing; };
  RunSet Passing = Coverage.PassingVariants | Coverage.Ordinary;
  return {.Function = Name,
          .Source = Source,
          .Line = Line,
          .CuresByDoingNothing = !llvm::all_of(F.cures(), IsFlip),
          .CuringBranches = uint64_t(llvm::count_if(F.cures(), IsFlip)),
          .MadeNode = F.CreationDepth == 0U,
          .InLoop = F.MakesNodesInLoop,
          .OnStack = F.CrashDepth.has_value(),
          .PassingRuns = uint64_t(llvm::popcount(Passing)),
          .PassingRunsReaching = uint64_t(llvm::popcount(Passing & F.Block.Runs))};
}

Error Locator::locate(CureTester &Subject, bool OnlyMachinePasses, const Deadline &Until,
                      FullExplanation &Into) const {
  Explanation &Evidence = Into.Evidence;
  LF_TRY(Stacks, examineStacks(Subject, *Library));
  Into.CrashFrames = locationsOf(Stacks.Crash);
  Into.NodeFrames = locationsOf(Stacks.NodeCreation);
  Into.Loop = locationsOf(Stacks.LoopCreators);
  if (!Into.NodeFrames.empty())
    Evidence.NodeCreator = Into.NodeFrames.front().Function;

  LF_TRY(Coverage, measureSpectrum(Subject, *Library, Until.share(0.3)));
  std::vector<CandidateFunction> Candidates =
      findCandidates(Coverage, Stacks, *Library, Subject.toolchain().Build);
  LF_CHECK(searchForCures(Subject, Coverage, Candidates, *Library, Until).moveInto(Into.Trials));
  rankCandidates(Candidates, *Library,
                 architectureOf(Subject.subject().Tgt, Subject.module()).name(), OnlyMachinePasses);

  for (const CandidateFunction &F : ArrayRef(Candidates).take_front(MaxSuspects)) {
    Evidence.Suspects.push_back(describe(F, Coverage));
    if (const Attempt *Best = F.bestCure(); Best && !Evidence.BestCure) {
      Evidence.BestCure = Best->Patch;
      LF_CHECK(isNarrow(*Best, Subject.probe(), Coverage, *Library).moveInto(Into.CureIsNarrow));
      Evidence.CureWasRun = Best->Result == Trial::RunsRight;
    }
  }
  if (!Library->functions().namesLocalFunctions())
    Into.Gaps.push_back({ExplanationGap::NoSymbols, std::to_string(Subject.toolchain().Major)});
  else if (!Evidence.Suspects.empty() && Evidence.Suspects.front().Line == 0)
    Into.Gaps.push_back({ExplanationGap::NoLines});
  return Error::success();
}

} // namespace lanefuzz
