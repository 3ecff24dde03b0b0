#include "fuzz/gen/Defined.h"

#include "fuzz/gen/Builder.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace lanefuzz {

using namespace llvm;

static bool pointsToInput(const Value *Pointer) {
  while (const auto *Step = dyn_cast<GetElementPtrInst>(Pointer))
    Pointer = Step->getPointerOperand();
  const auto *Base = dyn_cast<Argument>(Pointer);
  return Base && (Base->getArgNo() == Input || Base->getArgNo() == EdgeInput);
}

bool isInputRead(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Reads = Call ? is_contained({Intrinsic::masked_load, Intrinsic::masked_gather,
                                    Intrinsic::masked_expandload},
                                   Call->getIntrinsicID())
                    : isa<LoadInst>(I);
  return Reads && kindOf(I.getType()) && pointsToInput(I.getOperand(0));
}

namespace {

class ExactnessWalk {
public:
  /// Bits says whether the bits of a NaN matter.
  bool exact(const Value *V, bool Bits) {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return isa<Constant>(V);
    return !Seen[Bits].insert(I).second || exactResult(*I, Bits);
  }

private:
  bool all(iterator_range<const Use *> Operands, bool Bits) {
    return all_of(Operands, [&](const Use &U) { return exact(U, Bits); });
  }

  bool exactCall(const IntrinsicInst &Call) {
    if (Call.getCalledFunction()->isTargetIntrinsic())
      return false;
    if (Call.mayReadFromMemory())
      return isInputRead(Call) && all(drop_begin(Call.args()), true);
    return Call.getType()->isIntOrIntVectorTy() && all(Call.args(), true);
  }

  bool exactResult(const Instruction &I, bool Bits) {
    switch (I.getOpcode()) {
    case Instruction::Load:
      return pointsToInput(I.getOperand(0));
    case Instruction::Call:
      return isa<IntrinsicInst>(I) && exactCall(cast<IntrinsicInst>(I));
    case Instruction::PHI: // One that is still being built may yet take anything.
      return I.getNumOperands() > 1 && all(I.operands(), Bits);
    case Instruction::FCmp:
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return all(I.operands(), false);
    case Instruction::Freeze:
      return !isPartial(I.getOperand(0)) && all(I.operands(), Bits);
    case Instruction::FNeg:
    case Instruction::Select:
    case Instruction::ShuffleVector:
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

bool isExact(const Value *V) { return ExactnessWalk().exact(V, true); }
bool isExactNumber(const Value *V) { return ExactnessWalk().exact(V, false); }

static bool isBounded(const Value *Amount) {
  using namespace PatternMatch;
  unsigned Bits = Amount->getType()->getScalarSizeInBits();
  auto Small = m_SpecificInt_ICMP(CmpInst::ICMP_ULT, APInt(Bits, Bits));
  return match(Amount, Small) || match(Amount, m_And(m_Value(), Small));
}

static bool convertsToInteger(const Value *V) {
  const auto *Call = dyn_cast<ConstrainedFPIntrinsic>(V);
  return isa<FPToSIInst, FPToUIInst>(V) ||
         (Call && kindOf(V->getType()) & (Ints | Masks) && !isa<ConstrainedFPCmpIntrinsic>(V));
}

bool isPartial(const Value *V) {
  if (convertsToInteger(V))
    return true;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(V))
    return is_contained(Shuffle->getShuffleMask(), PoisonMaskElem);
  if (const auto *Call = dyn_cast<CallInst>(V))
    return any_of(Call->args(), IsaPred<UndefValue>);
  if (isa<InsertElementInst, InsertValueInst>(V))
    return isPartial(cast<User>(V)->getOperand(0));
  if (const auto *I = dyn_cast<Instruction>(V); I && I->isShift())
    return !isBounded(I->getOperand(1));
  return isa<UndefValue>(V);
}

static bool isFragileArgument(const CallBase &Call, const Use &Operand) {
  if (!Call.isArgOperand(&Operand) || Call.isInlineAsm() ||
      Call.paramHasAttr(Operand.getOperandNo(), Attribute::ImmArg))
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

bool isFragile(const Use &Operand) {
  const auto &I = *cast<Instruction>(Operand.getUser());
  unsigned Position = Operand.getOperandNo();
  auto IsPartial = [](const Value *V) { return isa<Instruction>(V) && isPartial(V); };
  if (!kindOf(Operand->getType()) || convertsToInteger(&I) ||
      (isa<SelectInst>(I) && Position == 0 && any_of(I.operand_values(), IsPartial)))
    return true;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isFragileArgument(*Call, Operand);
  if (isa<StoreInst>(I)) // An input may be read again, and is taken to be exact.
    return pointsToInput(I.getOperand(1));
  if (I.isShift() || I.isIntDivRem() || isa<ExtractElementInst>(I))
    return Position == 1;
  if (isa<InsertElementInst>(I))
    return Position == 2;
  return !isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, ShuffleVectorInst,
              PHINode, ReturnInst, FreezeInst, InsertValueInst>(I);
}

} // namespace lanefuzz
