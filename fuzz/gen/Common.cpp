// The helpers of Common.h, and the operations that suit every element.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

Constant *number(Type *T, int64_t Number) {
  return ConstantInt::get(T, APInt(64, Number, true).sextOrTrunc(T->getScalarSizeInBits()));
}

Constant *steps(Type *T, int64_t Step) {
  SmallVector<Constant *, 64> Lanes;
  for (int64_t I = 0; I < lanesOf(T); ++I)
    Lanes.push_back(number(T->getScalarType(), I * Step));
  return ConstantVector::get(Lanes);
}

CmpInst::Predicate drawPredicate(Random &R, Type *T) {
  if (T->isFPOrFPVectorTy())
    return CmpInst::Predicate(R.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE));
  return CmpInst::Predicate(R.between(CmpInst::ICMP_EQ, CmpInst::ICMP_SLE));
}

Value *splat(Builder &B, Value *Scalar, unsigned Lanes) {
  Value *First = B.IR.CreateInsertElement(vectorOf(Scalar->getType(), Lanes), Scalar, uint64_t(0));
  return B.IR.CreateShuffleVector(First, SmallVector<int, 64>(Lanes, 0));
}

Value *takeLanes(Builder &B, Value *V, unsigned First, unsigned Count, unsigned Stride) {
  if (Count == lanesOf(V))
    return V;
  SmallVector<int, 64> Order;
  for (unsigned I = 0; I < Count; ++I)
    Order.push_back(First + I * Stride);
  return B.IR.CreateShuffleVector(V, Order);
}

Value *asIntegers(Builder &B, Value *V) {
  return B.IR.CreateBitCast(V, withElement(V, B.IR.getIntNTy(elementBits(V))));
}

Value *asBits(Builder &B, Value *V) {
  return B.IR.CreateBitCast(V, B.IR.getIntNTy(totalBits(V->getType())));
}

Value *below(Builder &B, Type *T, uint64_t Bound) {
  Value *V = B.deterministic(T);
  if (!isUIntN(T->getScalarSizeInBits(), Bound))
    return V;
  // A vector remainder would outweigh the operation that it guards.
  if (isPowerOf2_64(Bound) || T->isVectorTy())
    return B.IR.CreateAnd(V, number(T, bit_floor(Bound) - 1));
  return B.IR.CreateURem(V, number(T, Bound));
}

Value *masked(Builder &B, Value *V) {
  Value *Other = B.R.percent(40) ? zeroLike(V) : nullptr;
  if (auto *I = dyn_cast<Instruction>(V); !Other && isa_and_nonnull<CallInst, BinaryOperator>(I)) {
    Value *Operand = I->getOperand(B.R.below(I->getNumOperands() - isa<CallInst>(I)));
    if (Operand->getType() == V->getType() && !isa<UndefValue>(Operand) && B.R.percent(75))
      Other = Operand;
  }
  if (!Other)
    Other = B.like(V);
  Value *Mask = B.get(withElement(V, B.IR.getInt1Ty()));
  return B.R.oneIn(8) ? B.IR.CreateSelect(Mask, Other, V) : B.IR.CreateSelect(Mask, V, Other);
}

Value *mix(Builder &B, Value *Left, Value *Right) {
  using enum Instruction::BinaryOps;
  if (kindOf(Left->getType()) & Floats)
    return B.IR.CreateBinOp(B.R.pick({FAdd, FSub, FMul}), Left, Right);
  return B.IR.CreateBinOp(B.R.pick({Add, Sub, Mul, And, Or, Xor, Add, Xor}), Left, Right);
}

Value *addLanes(Builder &B, Value *V) {
  if (lanesOf(V) <= 16 && elementBits(V) <= 64 && B.R.oneIn(8))
    V = B.IR.CreateZExt(V, V->getType()->getWithNewBitWidth(B.R.pick({96, 128, 256, 256})));
  return B.IR.CreateAddReduce(V);
}

Value *testMask(Builder &B, Value *Mask) {
  if (B.R.oneIn(4))
    return B.IR.CreateExtractElement(Mask, B.R.oneIn(2) ? 0 : B.R.below(lanesOf(Mask)));
  if (B.R.oneIn(3))
    return B.call(B.R.pick({Intrinsic::vector_reduce_or, Intrinsic::vector_reduce_and,
                            Intrinsic::vector_reduce_xor}),
                  B.IR.getInt1Ty(), {Mask});
  Value *Bits = asBits(B, Mask);
  if (B.R.oneIn(4))
    Bits = B.IR.CreateAnd(Bits, B.constant(Bits->getType()));
  auto Predicate = B.R.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE, CmpInst::ICMP_EQ, CmpInst::ICMP_NE,
                             CmpInst::ICMP_SLT, CmpInst::ICMP_SGT});
  return B.IR.CreateICmp(Predicate, Bits, number(Bits->getType(), B.R.pick({0, 0, -1})));
}

Value *tailMask(Builder &B, unsigned Lanes) {
  Value *Size = below(B, B.IR.getInt64Ty(), PowerOf2Ceil(Lanes) * 2);
  Value *Left = B.IR.CreateSub(Size, B.IR.getInt64(B.R.below(Lanes / 2 + 1)));
  Left = B.IR.CreateTrunc(Left, B.IR.getIntNTy(B.R.pick({16, 32, 32, 32, 64})));
  Value *Limit = splat(B, Left, Lanes);
  return B.keep(B.IR.CreateICmpSGT(Limit, steps(Limit->getType())));
}

bool affordable(Builder &B, unsigned Lanes) { return B.R.below(Lanes * Lanes) < 200; }

Value *callOneOf(Builder &B, ArrayRef<Intrinsic::ID> Choices) {
  const Intrinsic::ID *ID = B.R.pickWeighted(Choices, [&](auto One) { return B.canCall(One); });
  if (!ID)
    return nullptr;
  FunctionType *Signature = Intrinsic::getType(B.IR.getContext(), *ID);
  SmallVector<Value *, 4> Args;
  for (Type *T : Signature->params())
    if (T->isPointerTy())
      Args.push_back(B.reserve(Input, 32, 32).Pointer);
    else if (T->isVectorTy() && Args.size() + 1 == Signature->getNumParams() && B.R.oneIn(2))
      Args.push_back(B.R.oneIn(2) ? B.load(T) : B.broadcast(T));
    else
      Args.push_back(T->isVectorTy() ? B.get(T) : number(T, B.R.below(256)));
  Value *Result = B.call(*ID, Signature->getReturnType(), Args);
  return B.R.percent(55) ? masked(B, Result) : Result;
}

Value *compareLanes(Builder &B) {
  Value *Mask = B.compare(B.operand(B.variant()));
  return B.R.oneIn(5) ? B.IR.CreateAnd(Mask, B.like(Mask)) : Mask;
}

Value *selectLanes(Builder &B) { return masked(B, B.vector(B.variant())); }

Value *selectWhole(Builder &B) {
  Value *V = B.operand(B.variant());
  Value *Other = B.like(V);
  return B.IR.CreateSelect(B.condition(), V, Other);
}

Value *reinterpret(Builder &B) {
  Value *V = B.operand(B.variant());
  unsigned Bits = totalBits(V->getType());
  Type *Element = B.element(AnyElement);
  unsigned Lanes = Bits / Element->getScalarSizeInBits();
  if (Bits % Element->getScalarSizeInBits() || Lanes > 128 || B.R.oneIn(8))
    return Bits <= 512 ? asBits(B, V) : asIntegers(B, V);
  return B.IR.CreateBitCast(V, Lanes == 1 && B.R.percent(70) ? Element : vectorOf(Element, Lanes));
}

Value *veryWide(Builder &B) {
  Type *From = B.element(B.variant()), *To = B.element(B.R.oneIn(2) ? Floats : AnyElement);
  if (B.R.oneIn(2))
    std::swap(From, To);
  unsigned Lanes = B.R.pick({256, 1024});
  auto Slow = [&](Type *T) { return T->isBFloatTy() || T->getScalarSizeInBits() * Lanes > 32768; };
  if (!B.has("wide-registers") || Slow(From) || Slow(To) ||
      !B.R.oneIn(kindOf(From) == kindOf(To) ? 8 : 2))
    return nullptr;
  Value *V = B.load(vectorOf(From, Lanes));
  return B.store(From == To ? mix(B, V, B.load(V->getType())) : B.convert(V, vectorOf(To, Lanes)));
}

} // namespace lanefuzz
