// Instructions and constant expressions, other than calls and terminators.
#include "harness/interp/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

namespace lanefuzz::interp {

using llvm::CmpInst;
using llvm::dyn_cast;
using llvm::Instruction;

Lanes Machine::binary(unsigned Opcode, llvm::Type *Ty, LanesRef A, LanesRef B, Promises Flags) {
  if (Ty->isFPOrFPVectorTy()) {
    const FloatOperation &Op = *findFloatInstruction(Opcode);
    const fltSemantics &Format = formatOf(Ty);
    return generate(A.size(), [&](size_t I) { return Floats.apply(Op, Format, {&A[I], &B[I]}); });
  }
  return generate(A.size(), [&](size_t I) {
    return A[I].Block || B[I].Block ? addressArithmetic(Opcode, A[I], B[I], Flags)
                                    : integerBinary(Opcode, A[I], B[I], Flags);
  });
}

Lanes Machine::compare(CmpInst::Predicate How, llvm::Type *Ty, LanesRef A, LanesRef B,
                       Promises Flags) {
  return generate(A.size(), [&](size_t I) {
    if (CmpInst::isFPPredicate(How))
      return Floats.compare(How, formatOf(Ty), A[I], B[I]);
    if ((A[I].Block || B[I].Block) && !A[I].tainted() && !B[I].tainted())
      return compareAddresses(How, A[I], B[I]);
    return integerCompare(How, A[I], B[I], Flags);
  });
}

Lanes Machine::cast(unsigned Opcode, llvm::Type *From, llvm::Type *To, LanesRef A, Promises Flags) {
  if (!llvm::CastInst::castIsValid(Instruction::CastOps(Opcode), From, To))
    notModelled("an invalid cast"); // The verifier lets some pass that the parser refuses.
  unsigned Width = laneWidth(To);
  if (Opcode == Instruction::BitCast) {
    Lanes Value = regroup(A, Width, laneCount(To));
    for (Lane &Each : Value)
      Each.Unrounded = 0;
    return Value;
  }
  laneCount(To); // An extension may make a value too large.
  return generate(A.size(), [&](size_t I) {
    switch (Opcode) {
    case Instruction::FPTrunc:
    case Instruction::FPExt:
      return Floats.convert(A[I], formatOf(From), formatOf(To));
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return Floats.toInteger(A[I], formatOf(From), Width, Opcode == Instruction::FPToSI,
                              FloatUnit::GivesPoison);
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      if (Flags.NonNegative && !A[I].knownZeros().isNegative())
        return Lane::unknown(Width, A[I].known() ? Poison::Yes : Poison::Maybe);
      return Floats.fromInteger(A[I], Opcode == Instruction::SIToFP, formatOf(To));
    default:
      return integerCast(Opcode, A[I].Block && Width != 64 ? asInteger(A[I]) : A[I], Width, Flags);
    }
  });
}

/// The position of a member's first lane among those of its aggregate.
static size_t firstLane(llvm::Type *Ty, ArrayRef<unsigned> Path) {
  size_t First = 0;
  for (unsigned Index : Path) {
    llvm::Type *Member = llvm::ExtractValueInst::getIndexedType(Ty, Index);
    if (Ty->isArrayTy())
      First += Index * laneCount(Member);
    else
      for (llvm::Type *Before : Ty->subtypes().take_front(Index))
        First += laneCount(Before);
    Ty = Member;
  }
  return First;
}

/// How surely an access to a vector of Count lanes at Index is poison.
static Poison indexTaint(const Lane &Index, size_t Count) {
  if (Index.tainted())
    return Index.Taint;
  if (!Index.known() && Index.Undefined != Undef::No) // LLVM folds an undef index to poison.
    return Poison::Maybe;
  if ((~Index.knownZeros()).ult(Count))
    return Poison::No;
  return Index.known() ? Poison::Yes : Poison::Maybe;
}

static Lane extractElement(LanesRef Vector, const Lane &Index) {
  Poison Taint = indexTaint(Index, Vector.size());
  if (Taint != Poison::No)
    return Lane::unknown(Vector[0].width(), Taint);
  if (Index.known())
    return Vector[Index.Bits.getZExtValue()];
  Lane Any = Vector[0];
  for (const Lane &Each : Vector)
    Any = either(Any, Each);
  return Any;
}

static Lanes insertElement(LanesRef Vector, const Lane &Element, const Lane &Index) {
  Poison Taint = indexTaint(Index, Vector.size());
  return generate(Vector.size(), [&](size_t I) {
    if (Taint != Poison::No)
      return Lane::unknown(Element.width(), Taint);
    if (!Index.known())
      return either(Vector[I], Element);
    return Index.Bits == I ? Element : Vector[I];
  });
}

static Lanes shuffle(LanesRef A, LanesRef B, ArrayRef<int> Mask) {
  return generate(Mask.size(), [&](size_t I) {
    if (Mask[I] < 0)
      return Lane::poison(A[0].width());
    size_t From = Mask[I];
    return From < A.size() ? A[From] : B[From - A.size()];
  });
}

void Machine::claimAlignment(const Lane &Pointer, llvm::Align Align) {
  if (!Pointer.Block)
    return;
  std::optional<bool> Aligned = Mem.isAligned(Pointer, Align.value());
  if (!Aligned)
    cannotJudge("a pointer may not be aligned to " + Twine(Align.value()) + " bytes");
  if (!*Aligned)
    undefined("a pointer is not aligned to " + Twine(Align.value()) + " bytes");
}

Lanes Machine::load(const llvm::LoadInst &Load, const Lane &Pointer) {
  claimAlignment(Pointer, Load.getAlign());
  const llvm::MDNode *Range = Load.getMetadata(llvm::LLVMContext::MD_range);
  if (!Range)
    return Mem.load(Pointer, Load.getType());
  llvm::SaveAndRestore Within(Mem.InputRange, {llvm::getConstantRangeFromMetadata(*Range)});
  return Mem.load(Pointer, Load.getType());
}

static Lane updated(Machine &M, const llvm::AtomicRMWInst &Update, const Lane &Old,
                    const Lane &Operand) {
  using Kind = llvm::AtomicRMWInst;
  static constexpr std::pair<Kind::BinOp, unsigned> Instructions[] = {
      {Kind::Add, Instruction::Add},  {Kind::Sub, Instruction::Sub},
      {Kind::And, Instruction::And},  {Kind::Or, Instruction::Or},
      {Kind::Xor, Instruction::Xor},  {Kind::FAdd, Instruction::FAdd},
      {Kind::FSub, Instruction::FSub}};
  static constexpr std::pair<Kind::BinOp, llvm::Intrinsic::ID> Intrinsics[] = {
      {Kind::Max, llvm::Intrinsic::smax},
      {Kind::Min, llvm::Intrinsic::smin},
      {Kind::UMax, llvm::Intrinsic::umax},
      {Kind::UMin, llvm::Intrinsic::umin}};
  Kind::BinOp How = Update.getOperation();
  if (How == Kind::Xchg)
    return Operand;
  if (How == Kind::Nand)
    return integerBinary(Instruction::Xor, integerBinary(Instruction::And, Old, Operand),
                         Lane::of(APInt::getAllOnes(Old.width())));
  for (auto [Name, Opcode] : Instructions)
    if (Name == How)
      return M.binary(Opcode, Update.getType(), Old, Operand)[0];
  for (auto [Name, ID] : Intrinsics)
    if (Name == How)
      return findIntegerIntrinsic(ID)->apply(Old, Operand, Operand);
  notModelled("atomicrmw " + Kind::getOperationName(How));
}

/// atomicrmw and cmpxchg. A run has one thread.
Lanes Machine::updateMemory(const Instruction &I, Operands Args) {
  const Lane &Pointer = Args[0][0];
  llvm::Type *Ty = I.getOperand(1)->getType();
  if (const auto *Update = dyn_cast<llvm::AtomicRMWInst>(&I)) {
    claimAlignment(Pointer, Update->getAlign());
    Lanes Old = Mem.load(Pointer, Ty);
    Mem.store(Pointer, Ty, generate(Old.size(), [&](size_t Index) {
                return updated(*this, *Update, Old[Index], Args[1][Index]);
              }));
    return Old;
  }
  const auto &Exchange = llvm::cast<llvm::AtomicCmpXchgInst>(I);
  if (Exchange.isWeak())
    cannotJudge("a weak cmpxchg may fail for no reason");
  claimAlignment(Pointer, Exchange.getAlign());
  Lanes Old = Mem.load(Pointer, Ty), Equal = compare(CmpInst::ICMP_EQ, Ty, Old, Args[1]);
  Mem.store(Pointer, Ty, decisive(Equal[0], "a cmpxchg").isOne() ? Args[2] : LanesRef(Old));
  return {Old[0], Equal[0]};
}

Lanes Machine::evaluate(const llvm::Operator &Op, Operands Args) {
  unsigned Opcode = Op.getOpcode();
  auto Operand = [&](unsigned I) { return Args[I]; };
  auto OperandType = [&] { return Op.getOperand(0)->getType(); };
  if (Instruction::isBinaryOp(Opcode))
    return binary(Opcode, Op.getType(), Operand(0), Operand(1), Promises::of(Op));
  if (Instruction::isCast(Opcode))
    return cast(Opcode, OperandType(), Op.getType(), Operand(0), Promises::of(Op));

  switch (Opcode) {
  case Instruction::Load:
    return load(llvm::cast<llvm::LoadInst>(Op), Operand(0)[0]);
  case Instruction::Store:
    claimAlignment(Operand(1)[0], llvm::cast<llvm::StoreInst>(Op).getAlign());
    if (OperandType()->isAggregateType()) // Its padding may be much larger than its lanes.
      charge(Layout.getTypeStoreSize(OperandType()) / 8);
    Mem.store(Operand(1)[0], OperandType(), Operand(0));
    return {};
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return updateMemory(llvm::cast<Instruction>(Op), Args);
  case Instruction::GetElementPtr:
    return elementPointer(llvm::cast<llvm::GEPOperator>(Op), Args);
  case Instruction::Alloca: {
    const auto &Alloca = llvm::cast<llvm::AllocaInst>(Op);
    uint64_t Count = decisive(Operand(0)[0], "the size of an alloca").getLimitedValue();
    uint64_t Size = Layout.getTypeAllocSize(Alloca.getAllocatedType()).getKnownMinValue();
    Lane Address = allocateStack(llvm::SaturatingMultiply(Count, Size), Alloca.getAlign());
    Mem.block(Address.Block).Live = !Top->Facts.MarkedAllocas.contains(&Alloca);
    return {Address};
  }
  case Instruction::ICmp:
  case Instruction::FCmp:
    return compare(llvm::cast<CmpInst>(Op).getPredicate(), OperandType(), Operand(0), Operand(1),
                   Promises::of(Op));
  case Instruction::Select: {
    LanesRef If = Operand(0), Then = Operand(1), Else = Operand(2);
    return generate(Then.size(), [&](size_t I) { return select(laneOf(If, I), Then[I], Else[I]); });
  }
  case Instruction::FNeg:
  case Instruction::Freeze: {
    Lanes Value = Operand(0).vec();
    for (Lane &Each : Value) {
      if (Opcode == Instruction::FNeg) {
        Each = integerBinary(Instruction::Xor, Each, Lane::of(APInt::getSignMask(Each.width())));
      } else {
        Each.Taint = Poison::No;
        Each.Undefined = Undef::No;
      }
    }
    return Value;
  }
  case Instruction::ExtractElement:
    return {extractElement(Operand(0), Operand(1)[0])};
  case Instruction::InsertElement:
    return insertElement(Operand(0), Operand(1)[0], Operand(2)[0]);
  case Instruction::ShuffleVector: {
    const auto *Shuffle = dyn_cast<llvm::ShuffleVectorInst>(&Op);
    laneCount(Op.getType()); // The result may be larger than the operands.
    return shuffle(Operand(0), Operand(1),
                   Shuffle ? Shuffle->getShuffleMask()
                           : llvm::cast<llvm::ConstantExpr>(Op).getShuffleMask());
  }
  case Instruction::ExtractValue: {
    size_t First = firstLane(OperandType(), llvm::cast<llvm::ExtractValueInst>(Op).getIndices());
    return Operand(0).slice(First, laneCount(Op.getType())).vec();
  }
  case Instruction::InsertValue: {
    Lanes Value = Operand(0).vec();
    size_t First = firstLane(OperandType(), llvm::cast<llvm::InsertValueInst>(Op).getIndices());
    llvm::copy(Operand(1), Value.begin() + First);
    return Value;
  }
  case Instruction::Fence:
    return {};
  default:
    notModelled(Instruction::getOpcodeName(Opcode));
  }
}

} // namespace lanefuzz::interp
