#include "fuzz/explain/Candidates.h"

namespace lanefuzz {

/// Data structures, and code that only checks or prints. A patch in one can change the outcome by
/// accident, but the bug is in its caller.
static constexpr StringRef Infrastructure[] = {"std::",
                                               "__",
                                               "operator",
                                               "detail::",
                                               "hashing::",
                                               "hash_",
                                               "cl::",
                                               "sys::",
                                               "raw_",
                                               "Twine",
                                               "StringRef",
                                               "StringMap",
                                               "Small",
                                               "DenseMap",
                                               "SetVector",
                                               "FoldingSet",
                                               "BumpPtr",
                                               "BitVector",
                                               "APInt",
                                               "APFloat",
                                               "KnownBits::",
                                               "EVT::",
                                               "MVT::",
                                               "LLT::",
                                               "Type::",
                                               "IntegerType::",
                                               "VectorType::",
                                               "FixedVectorType::",
                                               "DataLayout::",
                                               "Value::",
                                               "User::",
                                               "Use::",
                                               "Attribute",
                                               "Metadata",
                                               "ReplaceableMetadata",
                                               "DebugLoc::",
                                               "SDNode::",
                                               "SDValue::",
                                               "SDPatternMatch::",
                                               "PatternMatch::",
                                               "MachineVerifier",
                                               "Verifier",
                                               "PMDataManager::",
                                               "PMTopLevelManager::"};

static bool isInfrastructure(StringRef Name) {
  return llvm::any_of(Infrastructure, [&](StringRef Start) { return Name.starts_with(Start); });
}

const Attempt *CandidateFunction::bestCure() const {
  auto Rank = [](const Attempt &A) {
    return std::tuple(A.Result, A.IsRare, A.Specificity, A.Patch.How == Cure::DoesNothing, A.Order);
  };
  auto Found = cures();
  return Found.empty()
             ? nullptr
             : &*llvm::max_element(Found, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
}

/// Each way out of the block that the compile took can be closed by forcing the other.
static void addFlips(CandidateFunction &F, const ReachedBlock &Block, const Spectrum &Coverage,
                     const LibraryIndex &Library, StringRef Build) {
  std::optional<Branch> Jump = Library.branchEnding(Block.Address);
  if (!Jump || Jump->Target == Jump->Next)
    return;
  for (auto [Avoided, How] :
       {std::pair(Jump->Next, Cure::AlwaysTaken), std::pair(Jump->Target, Cure::NeverTaken)})
    if (const ReachedBlock *To = Coverage.find(Avoided)) {
      double Suspicion = Coverage.suspicion(Block.Runs & To->Runs);
      F.Attempts.push_back({{F.Name.str(), Build.str(), Jump->Address, How},
                            Suspicion,
                            std::max(Block.Order, To->Order),
                            Suspicion,
                            Coverage.isRare(Block.Runs & To->Runs)});
    }
}

static std::optional<unsigned> depthIn(const Stack &Frames, StringRef Name,
                                       const LibraryIndex &Library) {
  unsigned Depth = 0;
  for (uint32_t Frame : Frames) {
    if (Library.nameAt(Frame) == Name)
      return Depth;
    Depth += !isInfrastructure(Library.nameAt(Frame));
  }
  return std::nullopt;
}

std::vector<CandidateFunction> findCandidates(const Spectrum &Coverage, const StackEvidence &Stacks,
                                              const LibraryIndex &Library, StringRef Build) {
  // To end a loop, a patch has to be in it.
  llvm::MapVector<const LibraryFunction *, std::vector<const ReachedBlock *>> Reached;
  for (const ReachedBlock &Block : Coverage.Blocks)
    if (const LibraryFunction *Part = Library.functions().at(Block.Address);
        Part && (Coverage.Loop.empty() || Coverage.Loop.contains(Block.Address)))
      Reached[Part].push_back(&Block);

  llvm::MapVector<StringRef, CandidateFunction> ByName;
  for (const auto &[Part, Blocks] : Reached) {
    StringRef Name = Library.nameAt(Part->Address);
    if (isInfrastructure(Name))
      continue;
    auto Rank = [&](const ReachedBlock *Block) {
      return std::pair(Coverage.suspicion(Block->Runs), Block->Order);
    };
    const ReachedBlock &Worst = **std::ranges::max_element(Blocks, {}, Rank);
    double Suspicion = Coverage.suspicion(Worst.Runs);
    CandidateFunction &F =
        ByName.try_emplace(Name, CandidateFunction{.Name = Name, .Entered = Blocks.front()->Order})
            .first->second;
    if (Suspicion > F.Suspicion) {
      F.Suspicion = Suspicion;
      F.Block = Worst;
    }
    if (Worst.Runs == ~RunSet(0))
      continue;
    if (!Part->isPart() && Part->Size >= sizeof(probe::ReturnZero))
      F.Attempts.push_back({{Name.str(), Build.str(), Part->Address},
                            Suspicion,
                            Worst.Order,
                            Coverage.suspicion(Blocks.front()->Runs),
                            Coverage.isRare(Blocks.front()->Runs)});
    for (const ReachedBlock *Block : Blocks)
      addFlips(F, *Block, Coverage, Library, Build);
  }

  std::vector<CandidateFunction> Candidates;
  for (auto &[Name, F] : ByName) {
    F.CrashDepth = depthIn(Stacks.Crash, Name, Library);
    F.CreationDepth = depthIn(Stacks.NodeCreation, Name, Library);
    F.MakesNodesInLoop = depthIn(Stacks.LoopCreators, Name, Library).has_value();
    llvm::sort(F.Attempts, [](const Attempt &A, const Attempt &B) {
      return std::pair(A.Suspicion, A.Order) > std::pair(B.Suspicion, B.Order);
    });
    Candidates.push_back(std::move(F));
  }
  llvm::sort(Candidates, [](auto &A, auto &B) {
    return std::pair(A.Suspicion, A.Entered) > std::pair(B.Suspicion, B.Entered);
  });
  return Candidates;
}

} // namespace lanefuzz
