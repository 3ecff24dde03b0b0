// Which of the basic blocks that a failing compile reaches are suspicious: those that its failing
// variants reach too, and that passing variants and ordinary programs do not.
#pragma once

#include "fuzz/explain/CureTester.h"
#include "fuzz/explain/Deadline.h"
#include "fuzz/explain/LibraryIndex.h"

namespace lanefuzz {

/// A set of the other compiles that were traced, one bit for each.
using RunSet = uint64_t;

struct ReachedBlock {
  uint32_t Address = 0;
  /// Its place in the order in which the failing compile first reached its blocks.
  uint32_t Order = 0;
  RunSet Runs = 0;
};

struct OrdinaryProgram {
  Case Source;
  /// Its functions only pass on an argument.
  bool IsTrivial = false;
  /// What the unpatched compiler makes of it.
  std::string Object;
};

struct Spectrum {
  /// In the order reached. They start where the passes do, and end where LLVM starts to report an
  /// error.
  std::vector<ReachedBlock> Blocks;
  llvm::DenseMap<uint32_t, uint32_t> OrderOf;
  /// For a compile that does not finish: the blocks that it goes on reaching.
  llvm::DenseSet<uint32_t> Loop;
  RunSet FailingVariants = 0, PassingVariants = 0, Ordinary = 0;
  /// The variants that fail as the case does, and those that pass.
  std::vector<CureTester> Failing, Passing;
  std::vector<OrdinaryProgram> OrdinaryCode;

  const ReachedBlock *find(uint32_t Address) const;
  /// From 0 to 1, for code that the failing case and these runs reach.
  double suspicion(RunSet Runs) const;
  /// Whether at most one ordinary program is among these runs.
  bool isRare(RunSet Runs) const { return llvm::popcount(Runs & Ordinary) <= 1; }
};

/// Also sets Subject.Seconds from the time that the variants take.
Expected<Spectrum> measureSpectrum(CureTester &Subject, const LibraryIndex &Library,
                                   const Deadline &Until);

} // namespace lanefuzz
