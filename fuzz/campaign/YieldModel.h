// Spends a job's time where new code is still being reached. It learns what a second has lately
// yielded with each of the generator's operations, with each flag of a target, and with mutants
// against new programs.
#pragma once

#include "harness/model/Target.h"

#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

class YieldModel {
public:
  explicit YieldModel(size_t Operations) : ByOperation(Operations) {}

  struct Trial {
    /// Those that the generator drew. A mutant's count for nothing: most of it is its parent.
    ArrayRef<unsigned> Operations;
    const Target &Tgt;
    bool IsMutant = false;
    /// Those that were new.
    size_t Blocks = 0, Opcodes = 0;
    /// If it failed: how often its signature has now been met.
    uint64_t Failures = 0;
    double Seconds = 0;
  };
  /// Returns whether emphasis() has changed enough to be asked again.
  bool record(const Trial &Done);

  /// For Generator::emphasize(). No operation is starved.
  std::vector<double> emphasis() const;
  /// The chance with which programs should be made for a target that was drawn. Never zero.
  double admission(const Target &Tgt) const;
  /// The share of programs that should be mutants.
  double mutationShare() const;

private:
  struct Yield {
    double Reward = 0, Seconds = 0;
    /// Against Whole's. With little time of its own it is near 1.
    double relativeTo(const Yield &Whole) const;
  };

  std::vector<Yield> ByOperation;
  llvm::StringMap<Yield> ByFlag;
  Yield Generated, Mutants;
  double UsualReward = 1;
  uint64_t Trials = 0;
};

} // namespace lanefuzz
