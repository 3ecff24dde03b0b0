// Vectors of i1: how they are made, combined, moved and consumed.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

static Value *logicOf(Builder &B, Value *Left, Value *Right) {
  if (B.R.oneIn(4))
    Left = B.IR.CreateNot(Left);
  auto Opcode = B.R.pick({Instruction::And, Instruction::Or, Instruction::Xor});
  Value *V = B.IR.CreateBinOp(Opcode, Left, Right);
  return B.R.oneIn(8) ? B.IR.CreateNot(V) : V;
}

static Value *logic(Builder &B) {
  Value *Mask = B.vector(Masks);
  return logicOf(B, Mask, B.like(Mask));
}

/// Logic that goes back and forth between a few masks and the integers with the same bits.
static Value *mixedLogic(Builder &B) {
  unsigned Lanes = B.R.oneIn(2) ? B.lanes() : B.R.pick({8, 16, 32, 64, 64});
  Type *T = B.intType(1, Lanes), *Bits = B.IR.getIntNTy(Lanes);
  SmallVector<std::array<Value *, 2>, 8> Pairs;
  auto Add = [&](Value *V) {
    Pairs.push_back({B.IR.CreateBitCast(V, Bits), B.IR.CreateBitCast(V, T)});
  };
  Add(B.variable(B.R.oneIn(3) ? T : Bits));
  Add(B.variable(Bits));
  for (unsigned Left = B.R.between(2, 4); Left; --Left) {
    unsigned Side = B.R.below(2);
    Value *Operands[] = {Pairs[Pairs.size() - 1 - B.R.below(2)][Side], B.R.pick(Pairs)[Side]};
    Add(logicOf(B, Operands[0], Operands[1]));
    // Only a use as a mask draws the logic into the mask registers.
    Value *Mask = Pairs.back()[1];
    if (Lanes <= 64 && B.R.oneIn(2))
      B.keep(B.IR.CreateSelect(Mask, B.variable(B.intType(8, Lanes)),
                               Constant::getNullValue(B.intType(8, Lanes))));
  }
  return Pairs.back()[1];
}

static Value *arithmetic(Builder &B) {
  Value *Mask = B.vector(Masks);
  Value *Other = B.like(Mask);
  if (B.R.oneIn(2))
    return B.IR.CreateBinOp(B.R.pick({Instruction::Add, Instruction::Sub, Instruction::Mul}), Mask,
                            Other);
  return B.call(B.R.pick({Intrinsic::smin, Intrinsic::umax, Intrinsic::sadd_sat,
                          Intrinsic::usub_sat, Intrinsic::ssub_sat}),
                {Mask, Other});
}

/// Shifts and sums of a mask's bits, which have mask-register instructions.
static Value *bitArithmetic(Builder &B) {
  Value *Mask = B.vector(Masks);
  Value *Bits = asBits(B, Mask);
  if (B.R.percent(60)) {
    auto Opcode = B.R.pick({Instruction::Shl, Instruction::LShr, Instruction::AShr});
    Bits = B.IR.CreateBinOp(Opcode, Bits, number(Bits->getType(), B.R.below(lanesOf(Mask))));
  } else {
    auto Opcode = B.R.pick({Instruction::Add, Instruction::Sub, Instruction::And, Instruction::Or});
    Bits = B.IR.CreateBinOp(Opcode, Bits, B.like(Bits));
  }
  return B.IR.CreateBitCast(Bits, Mask->getType());
}

static Value *toInteger(Builder &B) {
  Value *Bits = asBits(B, B.vector(Masks));
  if (B.R.oneIn(2))
    return Bits;
  Type *To = B.IR.getIntNTy(B.R.pick({8, 16, 32, 64}));
  return B.IR.CreateIntCast(Bits, To, B.R.oneIn(4));
}

static Value *maskFromBits(Builder &B) {
  Type *T = B.vectorType(Masks), *Element = B.element(Numbers);
  unsigned Bits = Element->getScalarSizeInBits();
  if (lanesOf(T) % Bits == 0 && lanesOf(T) > Bits)
    return B.IR.CreateBitCast(B.variable(vectorOf(Element, lanesOf(T) / Bits)), T);
  return B.convert(B.variable(Element), T);
}

static Value *extendMask(Builder &B) {
  Value *Mask = B.vector(Masks);
  return B.convert(Mask, withElement(Mask, B.element(B.R.oneIn(4) ? Floats : Ints)));
}

/// An extended mask as an operand, which the backend turns back into a masked operation.
static Value *extendInto(Builder &B) {
  Value *V = B.vector(Ints);
  Value *Mask = B.variable(B.intType(1, lanesOf(V)));
  Value *Wide = B.IR.CreateIntCast(Mask, V->getType(), B.R.percent(65));
  return mix(B, V, Wide);
}

static Value *truncateToMask(Builder &B) {
  Value *V = B.vector(Ints);
  return B.IR.CreateTrunc(V, withElement(V, B.IR.getInt1Ty()));
}

static Value *signBits(Builder &B) {
  Value *V = asIntegers(B, B.vector(Numbers));
  Value *Mask = B.R.oneIn(3) ? B.IR.CreateIsNotNeg(V) : B.IR.CreateIsNeg(V);
  return B.R.oneIn(3) ? asBits(B, Mask) : Mask;
}

static Value *testBits(Builder &B) {
  Value *V = B.vector(Ints);
  Value *Bits = B.like(V);
  Value *Both = B.IR.CreateAnd(V, Bits);
  Value *Against = B.R.oneIn(4) ? Bits : zeroLike(V);
  return B.IR.CreateICmp(B.R.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE}), Both, Against);
}

static Value *test(Builder &B) { return testMask(B, B.vector(Masks)); }

static Value *reduceMask(Builder &B) {
  Value *Mask = B.vector(Masks);
  return B.call(B.R.pick({Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_mul,
                          Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_umin}),
                B.IR.getInt1Ty(), {Mask});
}

static Value *count(Builder &B) {
  Value *Mask = B.vector(Masks);
  if (B.R.oneIn(2)) {
    Type *Element = B.element(Ints);
    Value *Ones = B.IR.CreateIntCast(Mask, withElement(Mask, Element), B.R.oneIn(4));
    return addLanes(B, Ones);
  }
  Value *Bits = asBits(B, Mask);
  if (B.R.oneIn(2))
    return B.call(Intrinsic::ctpop, {Bits});
  return B.call(B.R.pick({Intrinsic::cttz, Intrinsic::ctlz}), {Bits, B.IR.getFalse()});
}

static Value *firstActive(Builder &B) {
  Value *Mask = B.vector(Masks);
  return B.call(Intrinsic::experimental_cttz_elts, B.IR.getIntNTy(B.R.pick({16, 32, 64})),
                {Mask, B.IR.getFalse()});
}

static Value *lastActive(Builder &B) {
  Value *V = B.vector(Numbers);
  Type *Element = V->getType()->getScalarType();
  return B.call(Intrinsic::experimental_vector_extract_last_active, Element,
                {V, B.mask(lanesOf(V)), B.get(Element)});
}

static Value *tail(Builder &B) { return tailMask(B, B.lanes()); }

static Value *activeLanes(Builder &B) {
  Type *T = B.vectorType(Masks), *Index = B.IR.getIntNTy(B.R.pick({32, 64}));
  Value *Base = below(B, Index, 16);
  Value *Count = B.IR.CreateAdd(below(B, Index, 64), number(Index, 1));
  return B.call(Intrinsic::get_active_lane_mask, T, {Base, Count});
}

/// (1 << n) - 1, as intrinsics code makes a tail mask.
static Value *lowBits(Builder &B) {
  Type *T = B.vectorType(Masks), *Bits = B.IR.getIntNTy(std::max(lanesOf(T), 8U));
  Value *Bit = B.IR.CreateShl(number(Bits, 1), below(B, Bits, lanesOf(T)));
  return B.convert(B.IR.CreateAdd(Bit, number(Bits, -1)), T);
}

static Value *maskedArithmetic(Builder &B) {
  Value *V = B.vector(Numbers);
  return masked(B, mix(B, V, B.like(V)));
}

/// The llvm.vp.* forms, which have both a mask and a length.
static Value *predicated(Builder &B) {
  Value *V = B.vector(AnyElement);
  Type *T = V->getType();
  if (!affordable(B, lanesOf(V)))
    return nullptr;
  Value *Mask = B.mask(lanesOf(V)), *Length = below(B, B.IR.getInt32Ty(), lanesOf(V));
  bool IsFloat = kindOf(T) & Floats;
  switch (B.R.below(isAddressable(T) ? 5 : 3)) {
  case 0:
    return B.call(Intrinsic::vp_merge, T, {Mask, V, B.like(V), Length});
  case 1:
    return B.call(IsFloat ? Intrinsic::vp_fmul : Intrinsic::vp_sub, {V, B.like(V), Mask, Length});
  case 2:
    return B.call(IsFloat ? Intrinsic::vp_reduce_fmax : Intrinsic::vp_reduce_umax,
                  {B.get(T->getScalarType()), V, Mask, Length});
  case 3:
    return B.call(Intrinsic::vp_load, T, {B.reserve(Input, bytesOf(T)).Pointer, Mask, Length});
  default:
    return B.call(Intrinsic::vp_store, B.IR.getVoidTy(),
                  {V, B.reserve(Output, bytesOf(T)).Pointer, Mask, Length});
  }
}

static Value *matchAny(Builder &B) {
  Value *V = B.vector(Ints);
  Value *Needles = B.get(B.intType(elementBits(V), B.R.between(1, 4)));
  Value *Mask = B.mask(lanesOf(V));
  return B.call(Intrinsic::experimental_vector_match, Mask->getType(), {V, Needles, Mask});
}

/// Logic of three values, which becomes one ternary instruction.
static Value *nestedLogic(Builder &B) {
  Value *V = B.vector(Ints);
  Value *Inputs[] = {V, B.like(V), B.like(V)};
  V = logicOf(B, logicOf(B, Inputs[0], Inputs[1]), Inputs[2]);
  if (B.R.oneIn(3))
    V = logicOf(B, V, B.R.pick(Inputs));
  if (B.R.oneIn(2))
    return B.maybeMasked(V);
  Value *Mask = B.get(withElement(V, B.IR.getInt1Ty()));
  return B.IR.CreateSelect(Mask, V, B.R.pick(Inputs));
}

std::vector<Operation> maskOperations() {
  return {
      {"compare", 16, compareLanes, "", Numbers},
      {"compare-masks", 2, compareLanes, "", Masks},
      {"test-bits", 4, testBits},
      {"sign-bits", 4, signBits},
      {"truncate", 3, truncateToMask},
      {"from-bits", 5, maskFromBits},
      {"tail", 3, tail},
      {"low-bits", 1, lowBits},
      {"active-lanes", 1, activeLanes},
      {"logic", 12, logic},
      {"mixed-logic", 4, mixedLogic},
      {"arithmetic", 2, arithmetic},
      {"bit-arithmetic", 4, bitArithmetic},
      {"select", 14, selectLanes, "", Numbers},
      {"select-masks", 4, selectLanes, "", Masks},
      {"select-whole", 3, selectWhole, "", Masks},
      {"masked-arithmetic", 5, maskedArithmetic},
      {"predicated", 10, predicated, "compile-only,18+"},
      {"match", 1, matchAny, "llvm.experimental.vector.match"},
      {"nested-logic", 4, nestedLogic},
      {"shuffle", 12, shuffleLanes, "", Masks},
      {"concat", 4, concatenate, "", Masks},
      {"extract-part", 4, extractPart, "", Masks},
      {"insert-part", 4, insertPart, "", Masks},
      {"extract-lane", 3, extractLane, "", Masks},
      {"insert-lane", 4, insertLane, "", Masks},
      {"build", 1, buildFromScalars, "", Masks},
      {"splat", 2, splatScalar, "", Masks},
      {"to-integer", 5, toInteger},
      {"bitcast", 4, reinterpret, "", Masks},
      {"extend", 8, extendMask},
      {"extend-into", 4, extendInto},
      {"test", 4, test},
      {"reduce", 1, reduceMask},
      {"count", 3, count},
      {"first-active", 1, firstActive, "llvm.experimental.cttz.elts"},
      {"last-active", 1, lastActive, "llvm.experimental.vector.extract.last.active"},
      {"vector-compress", 2, compressLanes, "", AnyElement},
      {"masked-load", 6, maskedLoad, "", Numbers},
      {"masked-store", 6, maskedStore, "", Numbers},
      {"truncating-store", 4, truncatingStore, "", Ints},
      {"gather", 3, gather, "", Numbers},
      {"scatter", 2, scatter, "", Numbers},
      {"expand-load", 2, expandLoad, "", Numbers},
      {"compress-store", 2, compressStore, "", Numbers},
      {"reload", 2, reload, "", Masks},
  };
}

} // namespace lanefuzz
