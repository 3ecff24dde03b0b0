#include "harness/ir/Rules.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

using namespace llvm;

static bool hasOneLaneCount(const Function &F) {
  SmallVector<Type *> Types(F.getFunctionType()->subtypes());
  if (F.getReturnType()->isStructTy())
    append_range(Types, F.getReturnType()->subtypes());
  SmallVector<ElementCount> Counts;
  for (Type *Each : Types)
    if (auto *Vector = dyn_cast<VectorType>(Each))
      Counts.push_back(Vector->getElementCount());
  return all_equal(Counts);
}

/// Reductions and predicated operations are declared for any vector, whatever they compute.
static bool computesFloats(const Function &F) {
  if (F.getName().contains(".reduce.f"))
    return true;
  if (std::optional<Intrinsic::ID> Plain =
          VPIntrinsic::getFunctionalIntrinsicIDForVP(F.getIntrinsicID())) {
    SmallVector<Intrinsic::IITDescriptor> Types;
    Intrinsic::getIntrinsicInfoTableEntries(*Plain, Types);
    return Types[0].Kind == Intrinsic::IITDescriptor::Argument &&
           Types[0].getArgumentKind() == Intrinsic::IITDescriptor::AK_AnyFloat;
  }
  return is_contained<unsigned>(
      {Instruction::FNeg, Instruction::FAdd, Instruction::FSub, Instruction::FMul,
       Instruction::FDiv, Instruction::FRem},
      VPIntrinsic::getFunctionalOpcodeForVP(F.getIntrinsicID()).value_or(0));
}

std::optional<std::string> findBrokenRule(const Module &M) {
  for (const Function &F : M) {
    if (F.use_empty() || !F.getIntrinsicID())
      continue;
    bool IsLaneWise =
        isTriviallyScalarizable(F.getIntrinsicID(), nullptr) || F.isConstrainedFPIntrinsic();
    if (IsLaneWise && !hasOneLaneCount(F))
      return (F.getName() + " needs vectors of one length").str();
    if (computesFloats(F) && !F.getReturnType()->isFPOrFPVectorTy())
      return (F.getName() + " needs floating-point elements").str();
  }
  return std::nullopt;
}

} // namespace lanefuzz
