// The mlir family's programs for a job, lowered a batch at a time.
#pragma once

#include "fuzz/campaign/Messages.h"
#include "harness/mlir/Lower.h"

namespace lanefuzz {

/// Takes the mlir family out of Programs, and returns the share of programs that it is to get.
double takeMLIRShare(GeneratorOptions &Programs);

class MLIRSource {
public:
  MLIRSource(MLIRLowerer Lowerer, Toolchain Tested)
      : Lowerer(std::move(Lowerer)), Tested(std::move(Tested)) {}

  /// The next program as LLVM IR. Unset if MLIR did not lower it, which Counts then shows.
  Expected<std::optional<Case>> next(const Generator &Gen, Random &R, Tally &Counts);

  /// Crashes and hangs of MLIR itself since the last call. Each one's test is its MLIR.
  std::vector<Discovery> takeBugs() { return std::exchange(Bugs, {}); }

private:
  MLIRLowerer Lowerer;
  Toolchain Tested;
  std::vector<Case> Programs;
  std::vector<Lowering> Lowered;
  std::vector<Discovery> Bugs;
};

} // namespace lanefuzz
