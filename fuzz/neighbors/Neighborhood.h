// The programs that differ from a given one in a single small step.
//
// Most miscompiles are a combine that fires on something one step away from its idiom, because a
// check is missing. No new code is reached on the way there, so coverage cannot lead to it. But
// given a program on which the combine rightly fires, its neighbors can simply all be tried:
//
//   Neighborhood Near(M, Tgt, Major);
//   for (size_t I = 0; I < Near.size(); ++I)
//     if (std::unique_ptr<llvm::Module> Neighbor = Near.make(I))
//       check(*Neighbor);
//
// A neighbor verifies and misuses no intrinsic. It may be poison or undefined on some inputs, which
// the interpreter leaves out of the comparison.
#pragma once

#include "harness/model/Target.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// The kinds of step, in the order in which they are taken.
enum class StepKind {
  /// A constant, a shift amount, an immediate or a lane of a shuffle mask.
  Constant,
  /// The element widths or the lane counts of the whole program.
  Width,
  /// A predicate, or a related opcode such as lshr for ashr.
  Operation,
  /// Two operands are swapped, or one is replaced by another value.
  Operand,
  /// An extension or a truncation is put in.
  Conversion,
  SecondUse,
  /// An operand comes from a load or a spill slot, which the backend may fold.
  Memory,
  /// A lane of a constant or of a shuffle mask becomes poison or undef.
  PoisonLane,
};

/// One step, as a change to a copy of the instruction that it was listed for.
struct NeighborStep {
  StepKind Kind;
  const llvm::Instruction *At;
  std::function<void(llvm::Instruction &)> Apply;
};

class Neighborhood {
public:
  /// M may have any functions. It must outlive this object and stay unchanged. Major is the release
  /// that the neighbors are for.
  Neighborhood(const llvm::Module &M, Target Tgt, unsigned Major);

  /// About twenty for each instruction that computes something.
  size_t size() const { return Steps.size() + TypeMaps.size(); }
  StepKind kind(size_t Index) const;
  /// A changed copy of M, in M's context. Null if the step gives no valid program.
  std::unique_ptr<llvm::Module> make(size_t Index) const;

private:
  /// Null for an index that stands for one of TypeMaps.
  const NeighborStep *step(size_t Index) const;

  const llvm::Module &M;
  Target Tgt;
  unsigned Major;
  /// By kind. TypeMaps take their place in the order, after the first ConstantSteps.
  std::vector<NeighborStep> Steps;
  size_t ConstantSteps = 0;
  std::vector<std::function<llvm::Type *(llvm::Type *)>> TypeMaps;
};

/// Whether I does part of a program's work, unlike its plain loads, stores, addresses and branches.
bool isComputation(const llvm::Instruction &I);

} // namespace lanefuzz
