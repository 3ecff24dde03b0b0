// The functions that may hold the bug, and the evidence on each.
#pragma once

#include "fuzz/explain/Spectrum.h"
#include "fuzz/explain/Stacks.h"

namespace lanefuzz {

/// A patch that may cure the case.
struct Attempt {
  Cure Patch;
  /// Of the code that the patch keeps from running.
  double Suspicion = 0;
  /// When the failing compile first ran that code, as ReachedBlock::Order.
  uint32_t Order = 0;
  /// The suspicion of the commonest code that the patch keeps from running, and whether ordinary
  /// programs do without that code. A patch that changes many compiles may cure other bugs too.
  double Specificity = 0;
  bool IsRare = false;
  std::optional<Trial> Result;
  /// For a cure: the stack when the patched instruction is first reached.
  Stack Frames;

  bool cures() const { return Result && passes(*Result); }
};

/// A function, together with its lambdas, overloads and cold parts.
struct CandidateFunction {
  StringRef Name;
  /// Its most suspicious block.
  ReachedBlock Block;
  double Suspicion = 0;
  /// When it was first entered, as ReachedBlock::Order.
  uint32_t Entered = 0;
  /// The most suspicious first.
  std::vector<Attempt> Attempts;

  /// Its depth on the stack of the crash, and on that of the bad node's creation.
  std::optional<unsigned> CrashDepth, CreationDepth;
  bool MakesNodesInLoop = false;
  /// Of the variants that fail, the share that its best cure fixes; of those that pass, the share
  /// that it breaks.
  double Fixes = 0, Breaks = 0;
  /// All this evidence, weighed. Higher is likelier.
  double Score = 0;

  auto cures() const { return llvm::make_filter_range(Attempts, std::mem_fn(&Attempt::cures)); }
  /// The cure that is likeliest to fix other cases of this bug and no other bug, or null.
  const Attempt *bestCure() const;
};

/// The functions that the failing compile runs, apart from containers and the like. The most
/// suspicious come first. No attempt has been tried.
std::vector<CandidateFunction> findCandidates(const Spectrum &Coverage, const StackEvidence &Stacks,
                                              const LibraryIndex &Library, StringRef Build);

} // namespace lanefuzz
