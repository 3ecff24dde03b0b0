// Arithmetic and comparisons on addresses. An address is a block and an offset. It becomes a number
// only where the program needs one.
#include "harness/interp/Machine.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

namespace lanefuzz::interp {

using llvm::CmpInst;
using llvm::Instruction;

/// A buffer's real address if the options give it. For any other block, a made-up one that puts the
/// blocks in this run's order.
Lane Machine::numberOf(const Lane &Address) {
  if (!Address.Block)
    return Address;
  const Block &In = Mem.block(Address.Block);
  bool IsBuffer = In.What == Block::Buffer;
  (IsBuffer ? Result.UsedAddresses : UsedOrder) = true;
  uint64_t Number = Address.Block, Base = (uint64_t(1) << 46) + (Number << 32);
  if (Order == BlockOrder::Falling)
    Base = (((1 << 20) - Number) << 33) + Number * In.Align + (uint64_t(IsBuffer) << 56);
  else if (IsBuffer) {
    auto Given = Options.Addresses.find(*In.Input);
    Base = Given != Options.Addresses.end() ? Given->second : (uint64_t(1) << 45) + (Number << 27);
  }
  return Lane::of(Address.Bits + Base);
}

/// What is known of a value's bits. A buffer is then placed at its full alignment, so that the low
/// bits do not change once its real address is known.
Lane Machine::asInteger(const Lane &Value) {
  if (!Value.Block)
    return Value;
  Block &In = Mem.block(Value.Block);
  In.Claimed = In.Align;
  if (In.What == Block::Buffer)
    return numberOf(Value);
  return {Value.Bits, APInt::getBitsSetFrom(64, llvm::Log2_64(In.Align))};
}

Lane Machine::addressArithmetic(unsigned Opcode, const Lane &A, const Lane &B, Promises Flags) {
  if (Opcode == Instruction::Sub && A.Block == B.Block)
    return Flags.NoUnsignedWrap && A.Bits.slt(B.Bits) ? Lane::poison(64)
                                                      : Lane::of(A.Bits - B.Bits);
  if (Opcode == Instruction::Sub && A.Block && B.Block)
    return integerBinary(Opcode, numberOf(A), numberOf(B), Flags);

  const Lane &Address = A.Block ? A : B, &Other = A.Block ? B : A;
  if (Other.known()) {
    int64_t Amount = Other.Bits.getSExtValue();
    Block &In = Mem.block(Address.Block);
    // No block lies near either end of the address space, so a short move does not wrap.
    bool MayWrap =
        Flags.any() && !(llvm::isInt<32>(Amount) && (Amount >= 0 || !Flags.NoUnsignedWrap));
    if (!MayWrap && (Opcode == Instruction::Add || (Opcode == Instruction::Sub && A.Block)))
      return advanced(Address, Opcode == Instruction::Add ? Amount : -uint64_t(Amount));
    if (Opcode == Instruction::And && ~uint64_t(Amount) < In.Align) { // It is aligned down.
      In.Claimed = In.Align;
      return Lane::address(Address.Block, offsetOf(Address) & Amount);
    }
  }
  return integerBinary(Opcode, asInteger(A), asInteger(B), Flags);
}

Lane Machine::compareAddresses(CmpInst::Predicate How, const Lane &A, const Lane &B) {
  // No block lies near either end of the address space, so offsets compare as signed numbers.
  if (A.Block == B.Block &&
      (CmpInst::isEquality(How) || (A.Bits.isSignedIntN(32) && B.Bits.isSignedIntN(32))))
    return integerCompare(llvm::ICmpInst::getSignedPredicate(How), Lane::of(A.Bits),
                          Lane::of(B.Bits));
  // Equal constants may share their memory, and so may blocks that are not alive together.
  auto IsDistinct = [&](const Lane &P) {
    if (!P.Block)
      return P.known() && P.Bits.isZero();
    const Block &In = Mem.block(P.Block);
    bool BesideNull = !A.Block || !B.Block;
    return BesideNull ? Mem.holds(P, 0) : Mem.holds(P, 1) && In.Live && In.Writable;
  };
  if (CmpInst::isEquality(How) && IsDistinct(A) && IsDistinct(B))
    return Lane::of(1, How == CmpInst::ICMP_NE);
  if (!CmpInst::isEquality(How) && A.Block && B.Block)
    return integerCompare(How, numberOf(A), numberOf(B));
  return integerCompare(How, asInteger(A), asInteger(B));
}

Lanes Machine::elementPointer(const llvm::GEPOperator &GEP, Operands Args) {
  if (GEP.getSourceElementType()->isScalableTy())
    notModelled("scalable vectors");
  laneWidth(GEP.getType());
  Lanes Pointers = generate(laneCount(GEP.getType()), [&](size_t I) { return laneOf(Args[0], I); });
  bool Signed = GEP.hasNoUnsignedSignedWrap(), Unsigned = GEP.hasNoUnsignedWrap();
  auto Step = llvm::gep_type_begin(GEP);
  for (LanesRef Indices : Args.drop_front()) {
    charge(Pointers.size() / 2);
    for (auto [I, Pointer] : llvm::enumerate(Pointers)) {
      Lane Offset = integerCast(Instruction::SExt, laneOf(Indices, I), 64, {Unsigned, Signed});
      if (llvm::StructType *Struct = Step.getStructTypeOrNull())
        Offset.Bits = Layout.getStructLayout(Struct)->getElementOffset(Offset.Bits.getZExtValue());
      else if (uint64_t Stride = Step.getSequentialElementStride(Layout); Stride != 1)
        Offset = integerBinary(Instruction::Mul, Offset, Lane::of(64, Stride), {Unsigned, Signed});
      if (!Offset.known() || (!Pointer.Block && !Pointer.known())) {
        Poison Least = Signed || Unsigned ? Poison::Maybe : Poison::No;
        Pointer = Lane::unknown(64, std::max({Offset.Taint, Pointer.Taint, Least}));
        continue;
      }
      Lane Moved = advanced(Pointer, Offset.Bits.getZExtValue());
      bool Escapes = GEP.isInBounds() && !(Mem.holds(Pointer, 0) && Mem.holds(Moved, 0));
      bool Wraps = (Unsigned && Offset.Bits.isNegative()) ||
                   (Signed && !Offset.Bits.isSignedIntN(32) && !GEP.isInBounds());
      Pointer = !Offset.Bits.isZero() && (Escapes || Wraps) ? Lane::poison(64) : Moved;
    }
    ++Step;
  }
  return Pointers;
}

} // namespace lanefuzz::interp
