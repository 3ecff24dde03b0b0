#include "fuzz/gen/PoisonFlags.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/KnownBits.h"

namespace lanefuzz {

using namespace llvm;

static void addProvableFlags(Instruction &I, const DataLayout &Layout) {
  if (I.hasPoisonGeneratingFlags())
    return;
  auto Known = [&](unsigned Operand) { return computeKnownBits(I.getOperand(Operand), Layout); };
  auto Active = [&](unsigned Operand) { return Known(Operand).countMaxActiveBits(); };
  auto Significant = [&](unsigned Operand) {
    return ComputeMaxSignificantBits(I.getOperand(Operand), Layout);
  };
  unsigned Bits = I.getType()->getScalarSizeInBits();
  switch (I.getOpcode()) {
  case Instruction::Add:
    I.setHasNoUnsignedWrap(std::max(Active(0), Active(1)) < Bits);
    [[fallthrough]];
  case Instruction::Sub:
    return I.setHasNoSignedWrap(std::max(Significant(0), Significant(1)) < Bits);
  case Instruction::Mul:
    I.setHasNoUnsignedWrap(Active(0) + Active(1) <= Bits);
    return I.setHasNoSignedWrap(Significant(0) + Significant(1) <= Bits);
  case Instruction::Trunc:
    I.setHasNoUnsignedWrap(Active(0) <= Bits);
    return I.setHasNoSignedWrap(Significant(0) <= Bits);
  case Instruction::Shl:
    return I.setHasNoUnsignedWrap(Known(1).getMaxValue().ule(Bits - Active(0)));
  case Instruction::LShr:
  case Instruction::AShr:
    return I.setIsExact(Known(1).getMaxValue().ule(Known(0).countMinTrailingZeros()));
  case Instruction::Or:
    return cast<PossiblyDisjointInst>(I).setIsDisjoint(
        KnownBits::haveNoCommonBitsSet(Known(0), Known(1)));
  case Instruction::ZExt:
  case Instruction::UIToFP:
    return I.setNonNeg(Known(0).isNonNegative());
  default:
    return;
  }
}

void addUnprovedFlags(Value &V, Random &R) {
  auto *I = dyn_cast<Instruction>(&V);
  if (!I)
    return;
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    unsigned Which = R.between(1, 3);
    I->setHasNoUnsignedWrap(Which & 1);
    I->setHasNoSignedWrap(Which & 2);
  } else if (isa<PossiblyExactOperator>(I)) {
    I->setIsExact();
  } else if (isa<PossiblyNonNegInst>(I)) {
    I->setNonNeg();
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I)) {
    Or->setIsDisjoint(true);
  } else if (auto *Compare = dyn_cast<ICmpInst>(I)) {
    Compare->setSameSign();
  } else if (unsigned Bits = I->getType()->getScalarSizeInBits();
             isa<LoadInst>(I) && I->getType()->isIntegerTy() && Bits > 1) {
    // The range of a bool, of a small enumeration, or of a size.
    APInt End = APInt::getOneBitSet(
        Bits, R.pick<unsigned>({1, unsigned(R.between(1, Bits - 1)), Bits - 1}));
    I->setMetadata(LLVMContext::MD_range, MDBuilder(I->getContext()).createRange({Bits, 0}, End));
  }
}

void addProvableFlags(Function &F) {
  for (Instruction &I : instructions(F))
    addProvableFlags(I, F.getDataLayout());
}

} // namespace lanefuzz
