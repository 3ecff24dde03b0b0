// Small graphs of single instructions, such as
//
//   %a = or i8 %x, -2       %b = xor i8 %a, -1       %c = add nuw i8 %b, %a
//
// Most of the DAG combiner is rules over two to five such nodes, and the analyses of known and
// demanded bits behind them. An idiom states one rule. These graphs are for what no list of rules
// has: a value that is used twice, a flag that one user has and another lacks, and the state in
// which one rule leaves the graph for the next.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/Idiom.h"
#include "fuzz/gen/PoisonFlags.h"
#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

using namespace llvm;

/// A value that the backend knows nothing of, like an argument. It cannot narrow a volatile load,
/// and a truncated one leaves other bits in the rest of the register.
static Value *opaqueInput(Builder &B, Type *T) {
  if (T->isIntegerTy() && totalBits(T) < 64 && B.R.oneIn(3))
    return B.IR.CreateTrunc(opaqueInput(B, B.IR.getInt64Ty()), T);
  Value *V = B.load(T);
  auto *Load = dyn_cast<LoadInst>(V);
  if (Load && B.R.percent(70))
    Load->setVolatile(true);
  if (Load && B.makesPoison() && B.R.oneIn(5))
    addUnprovedFlags(*Load, B.R);
  return V;
}

static Type *drawNodeType(Builder &B, unsigned Kinds) {
  return B.R.percent(B.Shared.Config.ScalarShare) ? B.element(Kinds) : B.vectorType(Kinds);
}

/// A node that passes the test, or null. Bias is the chance, in percent, of the latest unused one.
static Value *findNode(Builder &B, unsigned Bias, function_ref<bool(Value *)> Fits) {
  SmallVector<Value *, 16> Found;
  copy_if(B.values(), std::back_inserter(Found), Fits);
  if (Found.empty())
    return nullptr;
  // A node that stays unused has to be stored, which takes compile time and combines with little.
  auto Unused = find_if(reverse(Found), [](Value *Each) { return Each->use_empty(); });
  return !B.R.percent(Bias) ? B.R.pick(Found) : Unused == Found.rend() ? Found.back() : *Unused;
}

/// The first operand of an instruction.
static Value *node(Builder &B, unsigned Kinds) {
  Value *V = findNode(B, 80, [&](Value *Each) { return kindOf(Each->getType()) & Kinds; });
  return V ? V : B.keep(opaqueInput(B, drawNodeType(B, Kinds)));
}

/// Another variable of V's type. Most often that is a node too, so that two paths meet.
static Value *partner(Builder &B, Value *V) {
  Type *T = V->getType();
  bool Converts = T->isIntOrIntVectorTy() && B.R.oneIn(4);
  Value *Other = findNode(B, 45, [&](Value *Each) {
    Type *Own = Each->getType();
    return Each != V && (Own == T || (Converts && Own->isIntOrIntVectorTy() &&
                                      Own->getWithNewType(T->getScalarType()) == T));
  });
  if (!Other || B.R.oneIn(5))
    return B.R.oneIn(8) ? V : B.keep(opaqueInput(B, T));
  return B.keep(B.IR.CreateIntCast(Other, T, B.R.oneIn(2)));
}

static Value *partnerOrConstant(Builder &B, Value *V) {
  return B.R.oneIn(2) ? B.withPoisonLanes(B.constant(V->getType())) : partner(B, V);
}

/// A constant whose lanes are mostly equal.
static Constant *constantOf(Builder &B, Type *T, function_ref<APInt()> Draw) {
  if (!T->isVectorTy() || !B.R.oneIn(3))
    return ConstantInt::get(T, Draw());
  SmallVector<Constant *, 16> Lanes;
  for (unsigned I = 0; I < lanesOf(T); ++I)
    Lanes.push_back(ConstantInt::get(T->getScalarType(), Draw()));
  return ConstantVector::get(Lanes);
}

static Value *shiftAmount(Builder &B, Value *V) {
  unsigned Bits = elementBits(V);
  if (!B.R.oneIn(5))
    return constantOf(B, V->getType(), [&] { return APInt(Bits, B.Integers.position(Bits)); });
  Value *Amount = partner(B, V);
  return B.makesPoison() && B.R.oneIn(3)
             ? Amount
             : B.IR.CreateAnd(Amount, number(V->getType(), bit_floor(Bits) - 1));
}

static Value *withPromises(Builder &B, Value *V) {
  if (B.makesPoison() && B.R.oneIn(3))
    addUnprovedFlags(*V, B.R);
  return V;
}

static Value *binaryNode(Builder &B) {
  auto Opcode = Instruction::BinaryOps(B.variant());
  Value *Left =
      node(B, Instruction::isBitwiseLogicOp(Opcode) || B.R.oneIn(8) ? Ints | Masks : Ints);
  Value *Right = partnerOrConstant(B, Left);
  if (B.R.oneIn(isa<Constant>(Right) && Opcode != Instruction::Sub ? 20 : 2))
    std::swap(Left, Right);
  return withPromises(B, B.IR.CreateBinOp(Opcode, Left, Right));
}

static Value *shiftNode(Builder &B) {
  Value *V = node(B, Ints), *Amount = shiftAmount(B, V);
  if (!isa<Constant>(Amount) && B.R.oneIn(3))
    V = B.R.oneIn(2) ? number(V->getType(), 1) : B.constant(V->getType());
  return withPromises(B, B.IR.CreateBinOp(Instruction::BinaryOps(B.variant()), V, Amount));
}

static Value *funnelShiftNode(Builder &B) {
  Value *High = node(B, Ints), *Low = B.R.percent(60) ? High : partnerOrConstant(B, High);
  Value *Amount = B.R.oneIn(4) ? partnerOrConstant(B, High) : shiftAmount(B, High);
  if (B.R.oneIn(4))
    std::swap(High, Low);
  return B.call(B.R.pick({Intrinsic::fshl, Intrinsic::fshr}), {High, Low, Amount});
}

static Value *divisionNode(Builder &B) {
  using enum Instruction::BinaryOps;
  Value *V = node(B, Ints);
  unsigned Bits = elementBits(V);
  if (Bits > (B.has("64-bit") ? 128 : 64))
    return nullptr;
  Instruction::BinaryOps Opcode = B.R.pick({UDiv, URem, SDiv, SRem});
  Constant *Divisor = constantOf(B, V->getType(), [&] {
    APInt Number =
        B.R.oneIn(2) ? APInt(64, B.R.between(1, 24)).zextOrTrunc(Bits) : B.Integers.number(Bits);
    return Number.isZero() || Number.isAllOnes() ? APInt(Bits, 1) : Number;
  });
  return withPromises(B, B.IR.CreateBinOp(Opcode, V, Divisor));
}

static Value *notNode(Builder &B) { return B.IR.CreateNot(node(B, Ints | Masks)); }
static Value *negationNode(Builder &B) { return withPromises(B, B.IR.CreateNeg(node(B, Ints))); }
static Value *freezeNode(Builder &B) { return B.IR.CreateFreeze(node(B, AnyElement)); }

static Value *unaryIntrinsicNode(Builder &B) {
  using namespace Intrinsic;
  Value *V = node(B, Ints);
  ID Chosen =
      B.R.pick<ID>({Intrinsic::abs, Intrinsic::abs, ctlz, cttz, ctpop, bswap, bswap, bitreverse});
  if (Chosen == bswap && elementBits(V) % 16)
    return nullptr;
  if (Chosen == Intrinsic::abs || Chosen == ctlz || Chosen == cttz)
    return B.call(Chosen, {V, B.IR.getInt1(B.makesPoison() && B.R.oneIn(2))});
  return B.call(Chosen, {V});
}

static Value *limitNode(Builder &B) {
  using namespace Intrinsic;
  Value *V = node(B, Ints);
  ID Chosen = B.variant() ? B.R.pick({uadd_sat, usub_sat, sadd_sat, ssub_sat})
                          : B.R.pick({smin, smax, umin, umax});
  return B.call(Chosen, {V, partnerOrConstant(B, V)});
}

static Value *overflowNode(Builder &B) {
  using namespace Intrinsic;
  Value *V = node(B, Ints);
  ID Chosen =
      B.R.pick({uadd_with_overflow, usub_with_overflow, uadd_with_overflow, usub_with_overflow,
                sadd_with_overflow, ssub_with_overflow, umul_with_overflow, smul_with_overflow});
  if (elementBits(V) > 64)
    return nullptr;
  Value *Both = B.call(Chosen, StructType::get(V->getType(), withElement(V, B.IR.getInt1Ty())),
                       {V, partnerOrConstant(B, V)});
  if (!B.R.oneIn(4))
    B.keep(B.IR.CreateExtractValue(Both, 0));
  return B.IR.CreateExtractValue(Both, 1);
}

static Value *threeWayNode(Builder &B) {
  Value *V = node(B, Ints);
  Intrinsic::ID Chosen = B.R.pick({Intrinsic::scmp, Intrinsic::ucmp});
  Type *Result = withElement(V, B.element(Ints));
  return B.call(Chosen, Result, {V, partnerOrConstant(B, V)});
}

static Value *compareWith(Builder &B, Value *V) {
  CmpInst::Predicate Predicate = kindOf(V->getType()) == Ints && B.R.oneIn(3)
                                     ? B.R.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE})
                                     : drawPredicate(B.R, V->getType());
  Value *Other = B.R.oneIn(4) ? zeroLike(V) : partnerOrConstant(B, V);
  return withPromises(B, B.IR.CreateCmp(Predicate, V, Other));
}

static Value *compareNode(Builder &B) { return compareWith(B, node(B, Numbers)); }

/// A condition that can choose between values like V.
static Value *conditionFor(Builder &B, Value *V) {
  Type *Mask = withElement(V, B.IR.getInt1Ty());
  Value *Known = findNode(B, 60, [&](Value *Each) {
    return Each != V && (Each->getType() == Mask || Each->getType()->isIntegerTy(1));
  });
  if (Known && !B.R.oneIn(4))
    return Known;
  Value *Tested = findNode(B, 40, [&](Value *Each) {
    return kindOf(Each->getType()) & Numbers && withElement(Each, B.IR.getInt1Ty()) == Mask;
  });
  return B.keep(compareWith(B, Tested ? Tested : V));
}

static Value *selectNode(Builder &B) {
  Value *V = node(B, B.R.oneIn(6) ? AnyElement : Numbers), *Condition = conditionFor(B, V);
  Value *Arms[] = {B.R.oneIn(3) ? B.constant(V->getType()) : V, partnerOrConstant(B, V)};
  bool Swapped = B.R.oneIn(2);
  return B.IR.CreateSelect(Condition, Arms[Swapped], Arms[!Swapped]);
}

static Value *resizeNode(Builder &B) {
  Value *V = node(B, Ints | Masks);
  Type *To = withElement(V, B.R.oneIn(12) ? B.IR.getInt1Ty() : B.element(Ints));
  return To == V->getType() ? nullptr : withPromises(B, B.IR.CreateIntCast(V, To, B.R.percent(40)));
}

static Value *toFloatNode(Builder &B) {
  Value *V = node(B, Ints | Masks);
  Type *To = withElement(V, B.element(Floats));
  // Runtime libraries convert 128 bits only to float and double. LLVM expands wider ones itself.
  if (elementBits(V) > 64 && !(kindOf(To) == LongFloats && B.has("16+,64-bit")))
    return nullptr;
  return withPromises(B, B.R.oneIn(2) ? B.IR.CreateSIToFP(V, To) : B.IR.CreateUIToFP(V, To));
}

static Value *fromFloatNode(Builder &B) {
  Value *V = node(B, Floats);
  Type *To = withElement(V, B.element(Ints));
  if (To->getScalarSizeInBits() > 64 &&
      !(kindOf(V->getType()) == LongFloats && B.has("16+,64-bit")))
    return nullptr;
  bool Signed = B.R.oneIn(2);
  if (B.makesPoison())
    return Signed ? B.IR.CreateFPToSI(V, To) : B.IR.CreateFPToUI(V, To);
  return To->getScalarSizeInBits() > 64
             ? nullptr
             : B.call(Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, To, {V});
}

static Value *floatNode(Builder &B) {
  using enum Instruction::BinaryOps;
  Value *V = node(B, Floats);
  if (B.R.oneIn(4))
    return B.R.oneIn(2) ? B.IR.CreateFNeg(V) : B.call(Intrinsic::fabs, {V});
  if (B.R.oneIn(8))
    return B.convert(V, withElement(V, B.element(Floats)));
  Value *Other = partnerOrConstant(B, V);
  if (B.R.oneIn(3))
    std::swap(V, Other);
  if (!B.R.oneIn(3))
    return B.IR.CreateBinOp(B.R.pick({FAdd, FSub, FMul, FDiv}), V, Other);
  if (B.has("17+") && B.R.oneIn(3))
    return B.call(B.R.pick({Intrinsic::minimum, Intrinsic::maximum}), {V, Other});
  return B.call(B.R.pick({Intrinsic::copysign, Intrinsic::minnum, Intrinsic::maxnum}), {V, Other});
}

/// A few instructions on long double or fp128. They are no nodes, since other operations would call
/// functions for them that the executors lack.
static Value *wideFloatNode(Builder &B) {
  using enum Instruction::BinaryOps;
  Value *Narrow = node(B, Ints | LongFloats);
  if (Narrow->getType()->isVectorTy() || elementBits(Narrow) > 64 || !B.has("64-bit"))
    return nullptr;
  Type *T =
      Type::getPrimitiveType(B.IR.getContext(), Type::TypeID(B.R.pick(B.Shared.Tables.WideFloats)));
  auto Other = [&] {
    return B.R.oneIn(2)   ? B.constant(T)
           : B.R.oneIn(2) ? B.load(T)
                          : B.convert(partner(B, Narrow), T);
  };
  Value *V = B.convert(Narrow, T);
  for (unsigned Left = B.R.between(1, 2); Left; --Left) {
    Value *Sides[] = {V, Other()};
    if (B.R.oneIn(3))
      std::swap(Sides[0], Sides[1]);
    if (B.R.oneIn(5))
      V = B.IR.CreateSelect(B.IR.CreateCmp(drawPredicate(B.R, T), V, zeroLike(V)), Sides[0],
                            Sides[1]);
    else if (B.R.oneIn(5))
      V = B.R.oneIn(2) ? B.IR.CreateFNeg(V) : B.call(Intrinsic::copysign, Sides);
    else
      V = B.IR.CreateBinOp(B.R.pick({FAdd, FSub, FMul, FDiv}), Sides[0], Sides[1]);
  }
  if (B.R.oneIn(2))
    return B.store(V);
  if (B.R.oneIn(3)) {
    Value *Bound = Other();
    return B.IR.CreateCmp(drawPredicate(B.R, T), V, Bound);
  }
  return B.convert(V, Narrow->getType());
}

/// An idiom on the nodes so far, so that one combine works on what another has left.
static Value *idiomNode(Builder &B) { return buildIdiomOn(B, node(B, Ints)); }

/// Gives a node one more use, which many combines must not overlook.
static Value *secondUse(Builder &B) {
  Value *V = findNode(B, 0, [](Value *Each) { return !isa<LoadInst>(Each); });
  return V ? B.store(V) : nullptr;
}

/// Instruction selection sees one block at a time, and only the known bits of what flows in.
static Value *phiNode(Builder &B) {
  Value *V = node(B, Numbers);
  auto Changed = [&](Value *From) { return mix(B, From, partnerOrConstant(B, From)); };
  if (B.R.oneIn(4))
    return loop(B, V, [&](Value *, Value *Carried) { return Changed(B.keep(Carried)); });
  Value *Condition = B.condition();
  return branch(
      B, Condition, [&] { return Changed(V); },
      [&] { return B.R.oneIn(2) ? V : B.constant(V->getType()); });
}

/// An instruction or two between a load and a store of the same bytes.
static Value *updateNode(Builder &B) {
  Type *T = drawNodeType(B, Ints);
  if (T->getScalarSizeInBits() % 8)
    T = T->getWithNewBitWidth(alignTo(T->getScalarSizeInBits(), 8));
  auto [Pointer, Alignment] = B.reserveEdge(Output, bytesOf(T), 1);
  Value *V = B.keep(B.IR.CreateAlignedLoad(T, Pointer, Alignment));
  for (unsigned Left = B.R.between(1, 2); Left; --Left)
    V = mix(B, V, partnerOrConstant(B, V));
  return B.IR.CreateAlignedStore(V, Pointer, Alignment);
}

/// Nodes, or parts of them, are stored side by side.
static Value *adjacentStores(Builder &B) {
  Value *V = node(B, Ints), *Last = nullptr;
  unsigned Part = B.R.pick({8, 8, 16, 32}), Count = B.R.pick({2, 2, 2, 3, 4});
  if (V->getType()->isVectorTy() || Part >= elementBits(V))
    return nullptr;
  Value *Base = B.reserve(Output, Count * Part / 8).Pointer;
  bool Reversed = B.R.oneIn(4);
  for (unsigned I = 0; I < Count; ++I) {
    Value *Whole = B.R.oneIn(3) ? node(B, Ints) : V;
    unsigned Shift = (Reversed ? Count - 1 - I : I) * Part;
    if (Whole->getType()->isVectorTy())
      Whole = V;
    if (Shift && Shift < elementBits(Whole))
      Whole = B.R.oneIn(4) ? B.IR.CreateAShr(Whole, Shift) : B.IR.CreateLShr(Whole, Shift);
    Last = B.IR.CreateAlignedStore(B.IR.CreateZExtOrTrunc(Whole, B.IR.getIntNTy(Part)),
                                   B.IR.CreateConstGEP1_32(B.IR.getInt8Ty(), Base, I * Part / 8),
                                   Align(1));
  }
  return Last;
}

/// A node is the index into a table, once it has been masked.
static Value *lookupNode(Builder &B) {
  Value *Index = node(B, Ints);
  if (Index->getType()->isVectorTy() || !isDeterministic(Index))
    return nullptr;
  unsigned Mask = B.R.pick({1, 3, 7, 6, 12, 15, 31, 60}), Scale = B.R.pick({1, 2, 4, 8});
  Index = B.keep(B.IR.CreateAnd(Index, number(Index->getType(), Mask)));
  Value *Table = B.reserve(Input, Mask * Scale + 8).Pointer;
  Value *Entry = B.IR.CreateGEP(ArrayType::get(B.IR.getInt8Ty(), Scale), Table,
                                B.IR.CreateZExtOrTrunc(Index, B.IR.getInt64Ty()));
  return B.IR.CreateAlignedLoad(B.IR.getIntNTy(B.R.pick({8, 16, 32, 64})), Entry, Align(1));
}

static Value *reduceNode(Builder &B) {
  using namespace Intrinsic;
  Value *V = B.vector(Ints | Masks);
  return B.call(
      B.R.pick({vector_reduce_add, vector_reduce_add, vector_reduce_mul, vector_reduce_and,
                vector_reduce_or, vector_reduce_xor, vector_reduce_smin, vector_reduce_smax,
                vector_reduce_umin, vector_reduce_umax}),
      V->getType()->getScalarType(), {V});
}

/// A scalar goes into a vector whose other lanes the backend knows.
static Value *insertIntoConstant(Builder &B) {
  Value *Scalar = findNode(B, 60, [](Value *Each) { return !Each->getType()->isVectorTy(); });
  if (!Scalar || elementBits(Scalar) > 64)
    Scalar = B.keep(opaqueInput(B, B.element(Ints)));
  unsigned Lanes = B.lanes();
  Value *Others = B.withPoisonLanes(B.constant(vectorOf(Scalar->getType(), Lanes)));
  return B.IR.CreateInsertElement(Others, Scalar, B.R.oneIn(2) ? 0 : B.R.below(Lanes));
}

template <Value *(*Build)(Builder &)> static Value *ifVectors(Builder &B) {
  return B.Shared.Config.isScalar() ? nullptr : Build(B);
}

std::vector<Operation> expressionOperations() {
  return {
      {"add", 36, binaryNode, "", Instruction::Add},
      {"sub", 32, binaryNode, "", Instruction::Sub},
      {"mul", 14, binaryNode, "", Instruction::Mul},
      {"and", 44, binaryNode, "", Instruction::And},
      {"or", 32, binaryNode, "", Instruction::Or},
      {"xor", 22, binaryNode, "", Instruction::Xor},
      {"shl", 28, shiftNode, "", Instruction::Shl},
      {"lshr", 24, shiftNode, "", Instruction::LShr},
      {"ashr", 16, shiftNode, "", Instruction::AShr},
      {"funnel-shift", 16, funnelShiftNode},
      {"divide-by-constant", 8, divisionNode},
      {"not", 16, notNode},
      {"negate", 10, negationNode},
      {"freeze", 8, freezeNode},
      {"count-or-swap", 14, unaryIntrinsicNode},
      {"minimum", 12, limitNode},
      {"saturate", 6, limitNode, "", 1},
      {"overflow", 8, overflowNode},
      {"three-way-compare", 2, threeWayNode, "llvm.scmp"},
      {"compare", 44, compareNode},
      {"select", 40, selectNode},
      {"resize", 70, resizeNode},
      {"to-float", 10, toFloatNode},
      {"from-float", 4, fromFloatNode},
      {"float", 10, floatNode},
      {"wide-float", 6, wideFloatNode},
      {"reinterpret", 8, reinterpret, "", AnyElement},
      {"idiom", 200, idiomNode},
      {"second-use", 14, secondUse},
      {"phi", 6, phiNode},
      {"update", 8, updateNode},
      {"adjacent-stores", 8, adjacentStores},
      {"lookup", 6, lookupNode},
      {"shuffle", 50, ifVectors<shuffleLanes>, "", AnyElement},
      {"concat", 14, ifVectors<concatenate>, "", AnyElement},
      {"extract-part", 14, ifVectors<extractPart>, "", AnyElement},
      {"insert-part", 6, ifVectors<insertPart>, "", AnyElement},
      {"extract-lane", 24, ifVectors<extractLane>, "", AnyElement},
      {"insert-lane", 20, ifVectors<insertLane>, "", AnyElement},
      {"insert-into-constant", 20, ifVectors<insertIntoConstant>},
      {"bitcast", 24, ifVectors<reinterpret>, "", AnyElement},
      {"reduce", 12, ifVectors<reduceNode>},
  };
}

} // namespace lanefuzz
