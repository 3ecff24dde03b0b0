#include "fuzz/gen/Defined.h"

#include "fuzz/gen/Builder.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace lanefuzz {

using namespace llvm;

static bool pointsToInput(const Value *Pointer) {
  while (const auto *Step = dyn_cast<GetElementPtrInst>(Pointer))
    Pointer = Step->getPointerOperand();
  const auto *Base = dyn_cast<Argument>(Pointer);
  return Base &&
         (Base->getName() == BufferNames[Input] || Base->getName() == BufferNames[EdgeInput]);
}

bool isInputRead(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Reads = Call ? is_contained({Intrinsic::masked_load, Intrinsic::masked_gather,
                                    Intrinsic::masked_expandload},
                                   Call->getIntrinsicID())
                    : isa<LoadInst>(I);
  return Reads && kindOf(I.getType()) && pointsToInput(I.getOperand(0));
}

/// Whether Number is a constant below Bound, or is masked or reduced to be below it.
static bool isBelow(const Value *Number, unsigned Bound) {
  using namespace PatternMatch;
  unsigned Bits = Number->getType()->getScalarSizeInBits();
  if (!isUIntN(Bits, Bound))
    return true;
  APInt Limit(Bits, Bound); // The matcher keeps a pointer to it.
  auto Small = m_SpecificInt_ICMP(CmpInst::ICMP_ULT, Limit);
  return match(Number, Small) || match(Number, m_And(m_Value(), Small)) ||
         match(Number, m_URem(m_Value(), m_SpecificInt(Bound)));
}

static bool convertsToInteger(const Value *V) {
  const auto *Call = dyn_cast<ConstrainedFPIntrinsic>(V);
  return isa<FPToSIInst, FPToUIInst>(V) ||
         (Call && kindOf(V->getType()) & (Ints | Masks) && !isa<ConstrainedFPCmpIntrinsic>(V));
}

/// Whether I can give poison when none of its operands is poison.
static bool createsPoison(const Instruction &I) {
  if (I.hasPoisonGeneratingMetadata())
    return true;
  if (I.isShift() && !isBelow(I.getOperand(1), I.getType()->getScalarSizeInBits()))
    return true;
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return !isBelow(I.getOperand(I.getNumOperands() - 1), lanesOf(I.getOperand(0)));
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return is_contained(Shuffle->getShuffleMask(), PoisonMaskElem);
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    if (any_of(Call->args(), IsaPred<UndefValue>) ||
        (isa<VPIntrinsic>(Call) && Call->getType()->isVectorTy() &&
         Call->getIntrinsicID() != Intrinsic::vp_merge))
      return true;
    switch (Call->getIntrinsicID()) {
    case Intrinsic::abs:
    case Intrinsic::ctlz:
    case Intrinsic::cttz:
      return cast<ConstantInt>(Call->getArgOperand(1))->isOne();
    case Intrinsic::sshl_sat:
    case Intrinsic::ushl_sat:
      return !isBelow(I.getOperand(1), I.getType()->getScalarSizeInBits());
    default:
      break;
    }
  }
  return convertsToInteger(&I);
}

static bool hasPoisonLane(const Value *V) {
  const auto *Fixed = dyn_cast<Constant>(V);
  return Fixed && (isa<UndefValue>(V) || Fixed->containsUndefOrPoisonElement());
}

namespace {

class DeterminismWalk {
public:
  /// Bits says whether the bits of a NaN matter.
  bool deterministic(const Value *V, bool Bits) {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return isa<Constant>(V) && !hasPoisonLane(V);
    if (createsPoison(*I) || (!isa<GetElementPtrInst>(I) && I->hasPoisonGeneratingFlags()))
      return false;
    return !Seen[Bits].insert(I).second || deterministicResult(*I, Bits);
  }

private:
  bool all(iterator_range<const Use *> Operands, bool Bits) {
    return all_of(Operands, [&](const Use &U) { return deterministic(U, Bits); });
  }

  bool deterministicCall(const IntrinsicInst &Call) {
    if (Call.getCalledFunction()->isTargetIntrinsic())
      return false;
    if (Call.mayReadFromMemory())
      return isInputRead(Call) && all(drop_begin(Call.args()), true);
    return Call.getType()->isIntOrIntVectorTy() && all(Call.args(), true);
  }

  /// Ignores an operand that the mask does not read, and the poison lanes around a splat's scalar.
  bool deterministicShuffle(const ShuffleVectorInst &Shuffle, bool Bits) {
    if (const Value *Scalar = getSplatValue(&Shuffle))
      return deterministic(Scalar, Bits);
    int Size = lanesOf(Shuffle.getOperand(0));
    bool ReadsSecond = any_of(Shuffle.getShuffleMask(), [&](int Lane) { return Lane >= Size; });
    return all(drop_end(Shuffle.operands(), ReadsSecond ? 0 : 1), Bits);
  }

  bool deterministicResult(const Instruction &I, bool Bits) {
    switch (I.getOpcode()) {
    case Instruction::Load:
      return pointsToInput(I.getOperand(0));
    case Instruction::Call:
      return isa<IntrinsicInst>(I) && deterministicCall(cast<IntrinsicInst>(I));
    case Instruction::PHI: // A phi with one operand is still being built, and may get any other.
      return I.getNumOperands() > 1 && all(I.operands(), Bits);
    case Instruction::FCmp:
      return all(I.operands(), false);
    case Instruction::ShuffleVector:
      return deterministicShuffle(cast<ShuffleVectorInst>(I), Bits);
    case Instruction::Freeze:
    case Instruction::FNeg:
    case Instruction::Select:
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
      return all(I.operands(), Bits);
    case Instruction::BitCast:
      return all(I.operands(), true);
    default:
      if (!I.getType()->isFPOrFPVectorTy())
        return all(I.operands(), true);
      // Targets disagree on subnormal bfloat results.
      return !Bits && !I.getType()->getScalarType()->isBFloatTy() && all(I.operands(), false);
    }
  }

  SmallPtrSet<const Value *, 16> Seen[2];
};

} // namespace

bool isDeterministic(const Value *V) { return DeterminismWalk().deterministic(V, true); }
bool isDeterministicNumber(const Value *V) { return DeterminismWalk().deterministic(V, false); }

bool mayHavePoison(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return hasPoisonLane(V);
  return createsPoison(*I) ||
         (isa<InsertElementInst, InsertValueInst>(I) && mayHavePoison(I->getOperand(0)));
}

static bool argumentCanCauseUB(const CallBase &Call, const Use &Operand) {
  if (!Call.isArgOperand(&Operand) || Call.isInlineAsm() ||
      Call.paramHasAttr(Operand.getOperandNo(), Attribute::ImmArg))
    return true;
  // Masks and lengths say which lanes are poison, and any operand may be a divisor or an amount.
  if (isa<VPIntrinsic>(Call))
    return Operand.getOperandNo() != (Call.getIntrinsicID() == Intrinsic::vp_merge ? 2 : 0) ||
           Operand->getType()->isPtrOrPtrVectorTy();
  // A vector length above that of the vector gives no one result.
  if (Call.getCalledFunction() && Call.getType()->isScalableTy() &&
      !Operand->getType()->isVectorTy())
    return true;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    return false;
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
  case Intrinsic::masked_expandload:
    return Operand.getOperandNo() != 2;
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
  case Intrinsic::masked_compressstore:
    return Operand.getOperandNo() != 0 || pointsToInput(Call.getArgOperand(1));
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return Operand.getOperandNo() != 0;
  case Intrinsic::get_active_lane_mask:
    return true;
  default:
    return any_of(Call.args(), [](const Use &Arg) { return Arg->getType()->isPtrOrPtrVectorTy(); });
  }
}

bool canCauseUB(const Use &Operand) {
  const auto &I = *cast<Instruction>(Operand.getUser());
  unsigned Position = Operand.getOperandNo();
  auto MayBePoison = [](const Value *V) { return isa<Instruction>(V) && mayHavePoison(V); };
  if (!kindOf(Operand->getType()) || convertsToInteger(&I) ||
      (isa<SelectInst>(I) && Position == 0 && any_of(I.operand_values(), MayBePoison)))
    return true;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return argumentCanCauseUB(*Call, Operand);
  if (isa<StoreInst>(I)) // An input may be read again, and is taken to be deterministic.
    return pointsToInput(I.getOperand(1));
  if (I.isShift() || I.isIntDivRem() || isa<ExtractElementInst>(I))
    return Position == 1;
  if (isa<InsertElementInst>(I))
    return Position == 2;
  return !isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, ShuffleVectorInst,
              PHINode, ReturnInst, FreezeInst, InsertValueInst>(I);
}

} // namespace lanefuzz
