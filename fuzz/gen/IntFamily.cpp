// Integer arithmetic, and the idioms that vector units have single instructions for.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

Value *clampTo(Builder &B, Value *V, unsigned Bits) {
  auto Bound = [&](const APInt &Limit, bool Signed) {
    APInt Wide = Signed ? Limit.sext(elementBits(V)) : Limit.zext(elementBits(V));
    return ConstantInt::get(V->getType(), Wide + B.R.oneIn(20));
  };
  if (B.R.oneIn(4))
    return B.call(Intrinsic::umin, {V, Bound(APInt::getMaxValue(Bits), false)});
  bool Signed = B.R.percent(65);
  Value *Low = Bound(Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits), Signed);
  Value *High = Bound(Signed ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits), Signed);
  if (B.R.oneIn(2))
    return B.call(Intrinsic::smin, {B.call(Intrinsic::smax, {V, Low}), High});
  return B.call(Intrinsic::smax, {B.call(Intrinsic::smin, {V, High}), Low});
}

/// The variant is the opcode.
static Value *binary(Builder &B) {
  Value *V = B.operand(Ints);
  Value *Other = B.like(V);
  if (B.R.oneIn(4))
    std::swap(V, Other);
  return B.maybeMasked(B.IR.CreateBinOp(Instruction::BinaryOps(B.variant()), V, Other));
}

/// A constant whose lanes, most often all the same, come from Draw.
static Constant *constantOf(Builder &B, Type *T, function_ref<Constant *()> Draw) {
  if (!T->isVectorTy())
    return Draw();
  SmallVector<Constant *, 64> Lanes(lanesOf(T), Draw());
  if (B.R.oneIn(3))
    for (auto [I, Lane] : enumerate(Lanes))
      Lane = I < 16 ? Draw() : Lanes[I - 16];
  return ConstantVector::get(Lanes);
}

static Value *shiftAmount(Builder &B, Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  if (B.R.percent(55))
    return constantOf(B, T, [&] {
      return number(T->getScalarType(),
                    B.R.oneIn(2) ? B.R.below(Bits) : B.R.pick({1U, Bits / 2, Bits - 1}));
    });
  if (T->isVectorTy() && B.R.oneIn(3))
    return splat(B, below(B, T->getScalarType(), Bits), lanesOf(T));
  return B.makesPoison() && B.R.oneIn(2) ? B.get(T) : below(B, T, Bits);
}

static Instruction::BinaryOps drawShift(Builder &B) {
  return B.R.pick({Instruction::Shl, Instruction::LShr, Instruction::AShr});
}

static Value *shift(Builder &B) {
  Value *V = B.operand(Ints);
  for (unsigned Left = B.R.pick({1, 1, 1, 2}); Left; --Left) {
    Value *Amount = shiftAmount(B, V->getType());
    V = B.IR.CreateBinOp(drawShift(B), V, Amount);
  }
  return B.maybeMasked(V);
}

/// A shift by any amount, with what the instructions give for one that is too large.
static Value *unboundedShift(Builder &B) {
  Value *V = B.vector(Ints);
  Value *Amount = B.deterministic(V->getType());
  Value *Limit = number(V->getType(), elementBits(V) - B.R.oneIn(8));
  Value *Fits = B.IR.CreateICmpULT(Amount, Limit);
  return B.IR.CreateSelect(Fits, B.IR.CreateBinOp(drawShift(B), V, Amount), zeroLike(V));
}

static Value *funnelShift(Builder &B) {
  Value *V = B.operand(Ints);
  Value *Args[] = {V, B.R.oneIn(2) ? V : B.like(V),
                   B.R.oneIn(3) ? B.like(V) : shiftAmount(B, V->getType())};
  return B.maybeMasked(B.call(B.R.pick({Intrinsic::fshl, Intrinsic::fshr}), Args));
}

static Value *saturatingShift(Builder &B) {
  Value *V = B.operand(Ints);
  Value *Amount = shiftAmount(B, V->getType());
  return B.call(B.R.pick({Intrinsic::sshl_sat, Intrinsic::ushl_sat}), {V, Amount});
}

static Value *divide(Builder &B) {
  Value *V = B.operand(Ints);
  Type *T = V->getType();
  // Release 15 has no division beyond the runtime library's.
  if (elementBits(V) > (B.compileOnly() && B.has("16+") ? 256 : 64))
    return nullptr;
  Value *Divisor = nullptr;
  if (B.R.oneIn(4) && affordable(B, 2 * lanesOf(V))) {
    Value *Positive = B.IR.CreateLShr(B.deterministic(T), 1);
    Divisor = B.IR.CreateOr(Positive, 1);
  } else {
    Divisor = constantOf(B, T, [&] {
      Constant *C = B.constant(T->getScalarType());
      return C->isNullValue() || C->isAllOnesValue() ? number(C->getType(), 1) : C;
    });
  }
  V = B.IR.CreateBinOp(
      B.R.pick({Instruction::UDiv, Instruction::SDiv, Instruction::URem, Instruction::SRem}), V,
      Divisor);
  return B.R.oneIn(4) ? B.IR.CreateIsNull(V) : V;
}

static Value *callBinary(Builder &B, std::initializer_list<Intrinsic::ID> Choices) {
  Value *V = B.operand(Ints);
  Value *Other = B.like(V);
  return B.maybeMasked(B.call(B.R.pick(Choices), {V, Other}));
}

static Value *minMax(Builder &B) {
  return callBinary(B, {Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax});
}

static Value *saturating(Builder &B) {
  return callBinary(
      B, {Intrinsic::sadd_sat, Intrinsic::uadd_sat, Intrinsic::ssub_sat, Intrinsic::usub_sat});
}

static Value *absolute(Builder &B) {
  Value *V = B.operand(Ints);
  if (B.R.oneIn(3))
    return B.maybeMasked(B.IR.CreateNeg(V));
  return B.maybeMasked(B.call(Intrinsic::abs, {V, B.IR.getInt1(B.makesPoison())}));
}

static Value *countBits(Builder &B) {
  Value *V = B.operand(Ints);
  if (B.R.oneIn(3))
    return B.maybeMasked(B.call(Intrinsic::ctpop, {V}));
  return B.maybeMasked(
      B.call(B.R.pick({Intrinsic::ctlz, Intrinsic::cttz}), {V, B.IR.getInt1(B.makesPoison())}));
}

static Value *reverseBits(Builder &B) {
  Value *V = B.operand(Ints);
  bool Bytes = elementBits(V) % 16 == 0 && B.R.oneIn(2);
  return B.call(Bytes ? Intrinsic::bswap : Intrinsic::bitreverse, {V});
}

static Value *resize(Builder &B) {
  Value *V = B.operand(Ints);
  Type *To = B.R.oneIn(2) ? B.element(Ints) : B.IR.getIntNTy(B.R.pick({8, 16, 32, 64}));
  if (To == V->getType()->getScalarType())
    return nullptr;
  return B.maybeMasked(B.IR.CreateIntCast(V, withElement(V, To), B.R.oneIn(2)));
}

static Value *extendInPlace(Builder &B) {
  Value *V = B.operand(Ints);
  unsigned Bits = B.R.oneIn(2) ? elementBits(V) / 2 : B.R.between(1, elementBits(V) - 1);
  Value *Narrow = B.IR.CreateTrunc(V, V->getType()->getWithNewBitWidth(Bits));
  return B.IR.CreateIntCast(Narrow, V->getType(), B.R.percent(70));
}

static Value *saturatingTruncate(Builder &B) {
  Value *V = B.vector(Ints);
  unsigned Bits = std::max(elementBits(V) >> B.R.pick({1, 1, 2, 3}), 8U);
  if (Bits >= elementBits(V))
    return nullptr;
  return B.maybeMasked(B.IR.CreateTrunc(clampTo(B, V, Bits), B.intType(Bits, lanesOf(V))));
}

/// Combine(a, b) on operands of twice the width, truncated again.
static Value *inWideType(Builder &B, function_ref<Value *(Value *, Value *)> Combine) {
  Value *V = B.operand(Ints);
  if (elementBits(V) > 64 || (elementBits(V) > 32 && !affordable(B, 2 * lanesOf(V))))
    return nullptr;
  Type *Wide = V->getType()->getWithNewBitWidth(std::max(2 * elementBits(V), B.R.pick({0U, 32U})));
  bool Signed = B.R.oneIn(2);
  Value *Left = B.IR.CreateIntCast(V, Wide, Signed);
  Value *Other = B.like(V);
  Value *Result = Combine(Left, B.IR.CreateIntCast(Other, Wide, Signed ^ B.R.oneIn(10)));
  return B.R.oneIn(6) ? Result : B.maybeMasked(B.IR.CreateTrunc(Result, V->getType()));
}

static unsigned narrowBits(Value *Extended) {
  return elementBits(cast<Instruction>(Extended)->getOperand(0));
}

static Value *average(Builder &B) {
  return inWideType(B, [&](Value *Left, Value *Right) {
    Value *Sum = B.IR.CreateAdd(Left, Right);
    if (B.R.percent(70))
      Sum = B.IR.CreateAdd(Sum, number(Sum->getType(), 1));
    return B.R.oneIn(3) ? B.IR.CreateAShr(Sum, 1) : B.IR.CreateLShr(Sum, 1);
  });
}

static Value *multiplyHigh(Builder &B) {
  return inWideType(B, [&](Value *Left, Value *Right) {
    Value *Product = B.IR.CreateMul(Left, Right);
    if (B.R.oneIn(4)) { // Rounded, as pmulhrsw does.
      Value *Halves = B.IR.CreateLShr(Product, narrowBits(Left) - 2);
      return B.IR.CreateLShr(B.IR.CreateAdd(Halves, number(Halves->getType(), 1)), 1);
    }
    unsigned Amount = narrowBits(Left) + B.R.pick({0, 0, 0, -1, 1});
    return B.R.oneIn(3) ? B.IR.CreateAShr(Product, Amount) : B.IR.CreateLShr(Product, Amount);
  });
}

static Value *absoluteDifference(Builder &B) {
  return inWideType(B, [&](Value *Left, Value *Right) {
    return B.call(Intrinsic::abs, {B.IR.CreateSub(Left, Right), B.IR.getFalse()});
  });
}

static Value *wideSaturate(Builder &B) {
  return inWideType(B, [&](Value *Left, Value *Right) {
    auto Opcode = B.R.pick({Instruction::Add, Instruction::Sub, Instruction::Mul});
    return clampTo(B, B.IR.CreateBinOp(Opcode, Left, Right), narrowBits(Left));
  });
}

/// A select on a comparison of its own arms or their difference: min, max, abd, saturation.
static Value *compareAndSelect(Builder &B) {
  Value *Left = B.operand(Ints);
  Value *Right = B.like(Left);
  Value *Mask = B.IR.CreateICmp(drawPredicate(B.R, Left->getType()), Left, Right);
  auto Arm = [&]() -> Value * {
    if (B.R.oneIn(2))
      return B.R.pick<Value *>({Left, Right, zeroLike(Left), number(Left->getType(), -1)});
    auto Opcode =
        B.R.pick({Instruction::Sub, Instruction::Sub, Instruction::Add, Instruction::Xor});
    return B.R.oneIn(2) ? B.IR.CreateBinOp(Opcode, Left, Right)
                        : B.IR.CreateBinOp(Opcode, Right, Left);
  };
  Value *Arms[] = {Arm(), Arm()};
  return B.IR.CreateSelect(Mask, Arms[0], Arms[1]);
}

/// Products of the low bits of 64-bit lanes: pmuludq, and the 52-bit multiply-add.
static Value *multiplyLowBits(Builder &B) {
  Type *T = B.intType(64, B.lanes());
  Constant *Low = number(T, maskTrailingOnes<uint64_t>(B.R.pick({25, 26, 27, 32, 32, 33, 52})));
  Value *Left = B.IR.CreateAnd(B.variable(T), Low);
  Value *Product = B.IR.CreateMul(Left, B.IR.CreateAnd(B.get(T), Low));
  return B.maybeMasked(B.R.oneIn(2) ? Product : B.IR.CreateAdd(Product, B.get(T)));
}

static Value *overflow(Builder &B) {
  Value *V = B.operand(Ints);
  auto ID = B.R.pick({Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow,
                      Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow,
                      Intrinsic::smul_with_overflow, Intrinsic::umul_with_overflow});
  Type *Pair = StructType::get(V->getType(), withElement(V, B.IR.getInt1Ty()));
  Value *Both = B.call(ID, Pair, {V, B.like(V)});
  if (B.R.percent(70))
    B.keep(B.IR.CreateExtractValue(Both, 0));
  return B.IR.CreateExtractValue(Both, 1);
}

static Value *reduce(Builder &B) {
  Value *V = B.vector(Ints);
  if (B.R.oneIn(4))
    V = B.IR.CreateAnd(V, number(V->getType(), B.R.pick({1, 1, 15, 255})));
  auto ID = B.R.pick(
      {Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_add,
       Intrinsic::vector_reduce_mul, Intrinsic::vector_reduce_and, Intrinsic::vector_reduce_or,
       Intrinsic::vector_reduce_xor, Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_smin,
       Intrinsic::vector_reduce_umax, Intrinsic::vector_reduce_umin});
  V = B.call(ID, V->getType()->getScalarType(), {V});
  return B.R.oneIn(5) ? B.compare(V) : V;
}

/// A whole vector as one wide integer, compared or with one bit tested.
static Value *wholeVector(Builder &B) {
  Value *V = B.vector(Ints);
  if (totalBits(V->getType()) > 1024)
    return nullptr;
  Value *Bits = asBits(B, V);
  if (B.R.oneIn(3)) {
    Value *Place = below(B, B.IR.getInt32Ty(), elementBits(Bits));
    Bits = B.IR.CreateLShr(Bits, B.IR.CreateZExtOrTrunc(Place, Bits->getType()));
    return B.IR.CreateTrunc(Bits,
                            B.IR.getIntNTy(std::min(elementBits(Bits), B.R.pick({1U, 8U, 32U}))));
  }
  Value *Other = B.R.oneIn(3) ? zeroLike(Bits) : asBits(B, B.variable(V->getType()));
  return B.IR.CreateICmp(B.R.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE}), Bits, Other);
}

static Value *threeWayCompare(Builder &B) {
  Value *V = B.operand(Ints);
  Value *Other = B.like(V);
  Type *Result = withElement(V, B.element(Ints));
  return B.call(B.R.pick({Intrinsic::scmp, Intrinsic::ucmp}), Result, {V, Other});
}

static Value *fixedPoint(Builder &B) {
  Value *V = B.operand(Ints);
  if (elementBits(V) > 32 || !affordable(B, 2 * lanesOf(V)))
    return nullptr;
  auto ID = B.R.pick({Intrinsic::smul_fix, Intrinsic::umul_fix, Intrinsic::smul_fix_sat,
                      Intrinsic::umul_fix_sat, Intrinsic::sdiv_fix, Intrinsic::udiv_fix_sat});
  return B.call(ID, {V, B.like(V), B.IR.getInt32(B.R.below(elementBits(V)))});
}

static Value *carrylessMultiply(Builder &B) {
  Value *V = B.operand(Ints);
  return totalBits(V->getType()) <= 256 ? B.call(Intrinsic::clmul, {V, B.like(V)}) : nullptr;
}

std::vector<Operation> intOperations() {
  return {
      {"add", 7, binary, "", Instruction::Add},
      {"sub", 6, binary, "", Instruction::Sub},
      {"mul", 7, binary, "", Instruction::Mul},
      {"and", 7, binary, "", Instruction::And},
      {"or", 5, binary, "", Instruction::Or},
      {"xor", 5, binary, "", Instruction::Xor},
      {"shift", 16, shift},
      {"unbounded-shift", 2, unboundedShift},
      {"funnel-shift", 7, funnelShift},
      {"saturating-shift", 1, saturatingShift},
      {"divide", 4, divide},
      {"min-max", 6, minMax},
      {"saturating", 5, saturating},
      {"absolute", 4, absolute},
      {"count-bits", 5, countBits},
      {"reverse-bits", 3, reverseBits},
      {"resize", 16, resize},
      {"extend-in-place", 3, extendInPlace},
      {"saturating-truncate", 5, saturatingTruncate},
      {"average", 3, average},
      {"multiply-high", 4, multiplyHigh},
      {"absolute-difference", 2, absoluteDifference},
      {"wide-saturate", 2, wideSaturate},
      {"compare", 5, compareLanes, "", Ints},
      {"compare-and-select", 6, compareAndSelect},
      {"select-whole", 2, selectWhole, "", Ints},
      {"multiply-low-bits", 2, multiplyLowBits},
      {"overflow", 3, overflow},
      {"reduce", 6, reduce},
      {"very-wide", 1, veryWide, "", Ints},
      {"whole-vector", 2, wholeVector},
      {"three-way-compare", 2, threeWayCompare, "llvm.scmp"},
      {"fixed-point", 4, fixedPoint, "compile-only"},
      {"carryless-multiply", 1, carrylessMultiply, "llvm.clmul"},
  };
}

} // namespace lanefuzz
