// Floating-point arithmetic and conversions. The bf16 family uses these on 16-bit elements.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"

namespace lanefuzz {

using namespace llvm;

/// One of the intrinsics that the release has. The first is in every release.
static Intrinsic::ID drawKnown(Builder &B, std::initializer_list<Intrinsic::ID> Choices) {
  Intrinsic::ID ID = B.R.pick(Choices);
  return B.canCall(ID) ? ID : *Choices.begin();
}

Value *floatArithmetic(Builder &B) {
  Value *V = B.operand(B.variant());
  if (B.R.oneIn(8))
    return B.maybeMasked(B.call(Intrinsic::sqrt, {V}));
  Value *Other = B.like(V);
  if (B.R.oneIn(4))
    std::swap(V, Other);
  auto Opcode = B.R.pick({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                          Instruction::FAdd, Instruction::FMul, Instruction::FDiv});
  return B.maybeMasked(B.IR.CreateBinOp(Opcode, V, Other));
}

Value *floatSign(Builder &B) {
  Value *V = B.operand(B.variant());
  if (B.R.oneIn(3))
    return B.call(Intrinsic::copysign, {V, B.like(V)});
  return B.maybeMasked(B.R.oneIn(2) ? B.IR.CreateFNeg(V) : B.call(Intrinsic::fabs, {V}));
}

Value *floatMinMax(Builder &B) {
  Value *V = B.operand(B.variant());
  Value *Other = B.like(V);
  if (B.R.oneIn(3))
    return B.IR.CreateSelect(B.IR.CreateFCmp(drawPredicate(B.R, V->getType()), V, Other), V, Other);
  Intrinsic::ID ID =
      drawKnown(B, {Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum, Intrinsic::maximum,
                    Intrinsic::minimumnum, Intrinsic::maximumnum});
  // Release 16 had no lowering at all for these two.
  if ((ID == Intrinsic::minimum || ID == Intrinsic::maximum) && !B.has("17+"))
    ID = Intrinsic::maxnum;
  return B.maybeMasked(B.call(ID, {V, Other}));
}

Value *floatRound(Builder &B) {
  Value *V = B.operand(B.variant());
  return B.maybeMasked(
      B.call(B.R.pick({Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc, Intrinsic::rint,
                       Intrinsic::nearbyint, Intrinsic::round, Intrinsic::roundeven}),
             {V}));
}

Value *floatMultiplyAdd(Builder &B) {
  Value *V = B.operand(B.variant());
  if (!B.has("fused-multiply-add") && !affordable(B, lanesOf(V) * 2))
    return nullptr;
  Value *Args[] = {V, B.like(V), B.like(V)};
  std::swap(Args[0], Args[B.R.below(3)]);
  for (Value *&Arg : Args)
    if (B.R.oneIn(5))
      Arg = B.IR.CreateFNeg(Arg);
  V = B.call(B.R.oneIn(5) ? Intrinsic::fmuladd : Intrinsic::fma, Args);
  return B.maybeMasked(B.R.oneIn(8) ? B.IR.CreateFNeg(V) : V);
}

Value *floatReduce(Builder &B) {
  Value *V = B.vector(B.variant());
  Type *Element = V->getType()->getScalarType();
  if (!affordable(B, lanesOf(V)))
    return nullptr;
  if (B.R.oneIn(2)) {
    auto ID = B.R.pick({Intrinsic::vector_reduce_fadd, Intrinsic::vector_reduce_fmul});
    return B.call(ID, {B.get(Element), V});
  }
  return B.call(
      drawKnown(B, {Intrinsic::vector_reduce_fmax, Intrinsic::vector_reduce_fmin,
                    Intrinsic::vector_reduce_fmaximum, Intrinsic::vector_reduce_fminimum}),
      Element, {V});
}

Value *floatClass(Builder &B) {
  Value *V = B.operand(B.variant());
  unsigned Classes = B.R.oneIn(2)
                         ? B.R.below(fcAllFlags + 1)
                         : B.R.pick({fcNan, fcInf, fcFinite, fcZero, fcSubnormal, fcNormal});
  return B.IR.createIsFPClass(V, Classes);
}

/// Keeps the first of the two results of frexp, modf or sincos, and returns the second.
static Value *callForPair(Builder &B, Intrinsic::ID ID, Value *V, Type *Second) {
  Value *Both = B.call(ID, StructType::get(V->getType(), Second), {V});
  B.keep(B.IR.CreateExtractValue(Both, 0));
  return B.IR.CreateExtractValue(Both, 1);
}

/// The functions of the maths library whose results are exactly specified, and so can be compared.
static Value *exactLibrary(Builder &B) {
  Value *V = B.operand(Floats);
  if (!affordable(B, lanesOf(V) * 2))
    return nullptr;
  Type *Integers = withElement(V, B.IR.getInt32Ty());
  Intrinsic::ID ID = drawKnown(B, {Intrinsic::arithmetic_fence, Intrinsic::ldexp, Intrinsic::frexp,
                                   Intrinsic::modf, Intrinsic::canonicalize});
  switch (ID) {
  case Intrinsic::ldexp:
    return B.call(ID, {V, B.get(Integers)});
  case Intrinsic::frexp:
  case Intrinsic::modf:
    return callForPair(B, ID, V, ID == Intrinsic::frexp ? Integers : V->getType());
  case Intrinsic::canonicalize: // Release 19 had no lowering at all for it.
    return B.has("20+") ? B.call(ID, {V}) : nullptr;
  default:
    return B.R.oneIn(4) ? B.call(ID, {V}) : B.IR.CreateFRem(V, B.like(V));
  }
}

/// What mostly becomes a call into the maths library, whose results are not exactly specified.
Value *floatLibrary(Builder &B) {
  Value *V = B.operand(B.variant());
  if (!affordable(B, lanesOf(V) * 2))
    return nullptr;
  Intrinsic::ID ID = drawKnown(
      B, {Intrinsic::sin, Intrinsic::pow, Intrinsic::powi, Intrinsic::exp2, Intrinsic::sincos});
  switch (ID) {
  case Intrinsic::pow:
    return B.call(ID, {V, B.like(V)});
  case Intrinsic::powi:
    return B.call(ID, {V, B.get(B.IR.getInt32Ty())});
  case Intrinsic::sincos:
    return callForPair(B, ID, V, V->getType());
  default:
    return B.call(ID, {V});
  }
}

/// The runtime library converts no wider integer.
static Type *convertibleInteger(Builder &B) {
  Type *Element = B.element(B.R.oneIn(10) ? Masks : Ints);
  bool Fits = Element->getIntegerBitWidth() <= 64 || (B.compileOnly() && B.has("16+"));
  return Fits ? Element : B.IR.getInt64Ty();
}

Value *floatFromInteger(Builder &B) {
  Value *V = B.operand(Ints);
  if (elementBits(V) > 64)
    V = B.convert(V, withElement(V, convertibleInteger(B)));
  Type *To = withElement(V, B.element(B.variant()));
  return B.maybeMasked(B.R.oneIn(2) ? B.IR.CreateSIToFP(V, To) : B.IR.CreateUIToFP(V, To));
}

Value *floatToInteger(Builder &B) {
  Value *V = B.operand(B.variant());
  Type *From = V->getType(), *To = withElement(V, convertibleInteger(B));
  bool Signed = B.R.oneIn(2);
  auto Opcode = Signed ? Instruction::FPToSI : Instruction::FPToUI;
  if (B.makesPoison())
    return B.maybeMasked(B.IR.CreateCast(Opcode, V, To));
  if (!isDeterministicNumber(V))
    V = B.load(From);
  Value *Limit = ConstantFP::get(From, std::ldexp(1, To->getScalarSizeInBits() - Signed));
  Value *Size = B.call(Intrinsic::fabs, {V});
  Value *Fits = B.IR.CreateFCmpOLT(Size, Limit);
  if (!Signed)
    V = Size;
  if (B.R.oneIn(2))
    return B.IR.CreateCast(Opcode, B.IR.CreateSelect(Fits, V, zeroLike(V)), To);
  Value *Converted = B.IR.CreateCast(Opcode, V, To);
  return B.IR.CreateSelect(Fits, Converted, B.get(To));
}

Value *floatToIntegerSaturated(Builder &B) {
  Value *V = B.operand(B.variant());
  if (!affordable(B, lanesOf(V)))
    return nullptr;
  if (B.compileOnly() && B.has("20+") && B.R.oneIn(2)) {
    Type *To = withElement(V, B.IR.getIntNTy(B.R.pick({32, 64})));
    return B.call(B.R.pick({Intrinsic::lrint, Intrinsic::llrint, Intrinsic::lround}), To, {V});
  }
  Type *To = withElement(V, convertibleInteger(B));
  return B.call(B.R.pick({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}), To, {V});
}

static Value *changePrecision(Builder &B) {
  Value *V = B.operand(Floats);
  Type *To = B.R.pick({B.IR.getHalfTy(), B.IR.getFloatTy(), B.IR.getDoubleTy(), B.element(Floats)});
  if (To->getScalarSizeInBits() == elementBits(V))
    return nullptr;
  return B.maybeMasked(B.IR.CreateFPCast(V, withElement(V, To)));
}

/// Even lanes subtract and odd lanes add, or the reverse.
static Value *addSubtract(Builder &B) {
  Value *V = B.vector(Floats);
  Value *Other = B.like(V);
  if (B.R.oneIn(2))
    V = B.IR.CreateFMul(V, B.like(V));
  Value *Sum = B.IR.CreateFAdd(V, Other), *Difference = B.IR.CreateFSub(V, Other);
  int Size = lanesOf(V), Phase = B.R.oneIn(4);
  auto Source = [&](int I) { return I + (I + Phase) % 2 * Size; };
  return B.IR.CreateShuffleVector(Difference, Sum, to_vector(map_range(seq(Size), Source)));
}

/// Arithmetic on the lowest lane alone, as the scalar instructions do it.
static Value *lowestLane(Builder &B) {
  Value *V = B.vector(Floats);
  Value *Lane = B.IR.CreateExtractElement(V, uint64_t(0));
  auto Opcode =
      B.R.pick({Instruction::FAdd, Instruction::FSub, Instruction::FMul, Instruction::FDiv});
  Value *Result = B.IR.CreateBinOp(Opcode, Lane, B.like(Lane));
  if (B.R.oneIn(2)) {
    Value *Active = B.IR.CreateExtractElement(B.variable(B.intType(1, 8)), uint64_t(0));
    Result = B.IR.CreateSelect(Active, Result, B.R.oneIn(2) ? zeroLike(Lane) : B.like(Lane));
  }
  return B.IR.CreateInsertElement(V, Result, uint64_t(0));
}

static Value *bitLogic(Builder &B) {
  Value *V = B.operand(Floats);
  Value *Bits = asIntegers(B, V);
  auto Opcode = B.R.pick({Instruction::And, Instruction::Or, Instruction::Xor});
  Value *Other = B.R.oneIn(2) ? asIntegers(B, B.like(V)) : B.constant(Bits->getType());
  return B.maybeMasked(B.IR.CreateBitCast(B.IR.CreateBinOp(Opcode, Bits, Other), V->getType()));
}

std::vector<Operation> floatOperations() {
  return {
      {"arithmetic", 16, floatArithmetic, "", Floats},
      {"sign", 7, floatSign, "", Floats},
      {"min-max", 8, floatMinMax, "", Floats},
      {"round", 4, floatRound, "", Floats},
      {"multiply-add", 10, floatMultiplyAdd, "", Floats},
      {"reduce", 3, floatReduce, "", Floats},
      {"class", 3, floatClass, "", Floats},
      {"compare", 6, compareLanes, "", Floats},
      {"select-whole", 2, selectWhole, "", Floats},
      {"precision", 10, changePrecision},
      {"from-integer", 9, floatFromInteger, "", Floats},
      {"to-integer", 7, floatToInteger, "", Floats},
      {"to-integer-saturated", 4, floatToIntegerSaturated, "", Floats},
      {"add-subtract", 2, addSubtract},
      {"lowest-lane", 3, lowestLane},
      {"bit-logic", 3, bitLogic},
      {"exact-library", 4, exactLibrary},
      {"library", 8, floatLibrary, "compile-only", Floats},
  };
}

} // namespace lanefuzz
