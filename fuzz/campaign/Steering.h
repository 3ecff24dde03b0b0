// Keeps a frequent failure from eating the budget. It learns which traits of a program go with
// failures that are already known, and turns most such programs away before they are compiled. It
// knows no bug by name, so nothing outlives a fix.
#pragma once

#include "harness/model/Target.h"

#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

class Steering {
public:
  using Traits = std::vector<uint32_t>;

  /// Each operation with its exact types and with its element types, alone and with the target.
  static Traits traitsOf(const llvm::Module &M, const Target &Tgt);

  /// The chance with which such a program should be compiled. Never zero, since a known bug may
  /// stand in front of a new one.
  double admission(const Traits &Program) const;

  /// Seconds is what the compile took, and Wasted whether it only showed a known failure.
  void record(const Traits &Program, double Seconds, bool Wasted);
  /// What a compile takes that is not wasted.
  double usualSeconds() const { return UsualSeconds; }

private:
  struct Record {
    float Programs = 0, Failures = 0, LostSeconds = 0;
  };
  static constexpr uint32_t TableSize = 1 << 20;
  /// By a trait's hash. A collision only blurs an estimate.
  std::vector<Record> Table{TableSize};
  double UsualSeconds = 0.005;
};

} // namespace lanefuzz
