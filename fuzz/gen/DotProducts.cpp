#include "fuzz/gen/DotProducts.h"

#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;
using namespace llvm::Intrinsic;

static unsigned productLanes(Builder &B) {
  return B.R.oneIn(2) ? std::min(B.lanes(), 128U) : B.R.pick({4, 8, 16, 16, 32, 32, 64, 64});
}

/// Narrow integers in a wide type: extended, masked or constant.
static Value *widened(Builder &B, unsigned Bits, Type *Wide, bool Signed) {
  if (!Signed && B.R.oneIn(10))
    return B.IR.CreateAnd(B.variable(Wide), number(Wide, (1 << Bits) - 1));
  if (B.R.oneIn(12)) // One bit too many or too few for the instruction.
    Bits += B.R.pick({-1, 1, -4});
  return B.IR.CreateIntCast(B.get(Wide->getWithNewBitWidth(Bits)), Wide, Signed);
}

/// The lanewise product of bytes or of words, most often unsigned bytes by signed ones.
static Value *product(Builder &B, unsigned Bits, Type *Wide) {
  Value *Left = widened(B, Bits, Wide, B.R.percent(Bits == 8 ? 20 : 85));
  Value *Right = widened(B, Bits, Wide, B.R.percent(85));
  return B.R.oneIn(2) ? B.IR.CreateMul(Left, Right) : B.IR.CreateMul(Right, Left);
}

static Value *drawProduct(Builder &B) {
  unsigned Bits = B.R.pick({8, 8, 16}), Wide = B.R.pick({32, 32, 32, 32, 32, 64});
  return product(B, Bits, B.intType(Wide, productLanes(B)));
}

/// The sum of V's lanes, by the intrinsic or by the ladder of shuffles that it expands to.
static Value *sumLanes(Builder &B, Value *V) {
  if (!isPowerOf2_32(lanesOf(V)) || B.R.percent(75))
    return addLanes(B, V);
  for (int Size = lanesOf(V), Half = Size / 2; Half; Half /= 2) {
    auto Source = [&](int I) { return (I + Half) % Size; };
    V = B.IR.CreateAdd(V, B.IR.CreateShuffleVector(V, to_vector(map_range(seq(Size), Source))));
  }
  return B.IR.CreateExtractElement(V, uint64_t(0));
}

/// The sums of each Count neighbouring lanes.
static Value *sumGroups(Builder &B, Value *V, unsigned Count) {
  Value *Sum = takeLanes(B, V, 0, lanesOf(V) / Count, Count);
  for (unsigned First = 1; First < Count; ++First)
    Sum = B.IR.CreateAdd(Sum, takeLanes(B, V, First, lanesOf(V) / Count, Count));
  return Sum;
}

Value *accumulate(Builder &B, Value *V) {
  return B.R.oneIn(3) ? V : B.maybeMasked(B.IR.CreateAdd(V, B.like(V)));
}

static Value *multiply(Builder &B) { return accumulate(B, drawProduct(B)); }

static Value *dotProduct(Builder &B) {
  Value *V = drawProduct(B);
  return accumulate(B, sumLanes(B, B.R.oneIn(5) ? accumulate(B, V) : V));
}

static Value *groupedProduct(Builder &B) {
  unsigned Count = B.R.pick({2, 2, 4});
  Type *Wide = B.intType(32, alignTo(productLanes(B), Count));
  return accumulate(B, sumGroups(B, product(B, 32 / Count, Wide), Count));
}

/// Even lanes times even lanes plus odd times odd: pmaddwd, or with saturation pmaddubsw.
static Value *pairedProduct(Builder &B) {
  unsigned Bits = B.R.pick({8, 16}), Pairs = (productLanes(B) + 1) / 2;
  Type *Narrow = B.intType(Bits, 2 * Pairs), *Wide = B.intType(32, Pairs);
  Value *Inputs[] = {B.variable(Narrow), B.get(Narrow)}, *Products[2] = {};
  for (unsigned Odd : {0, 1}) {
    Value *Left = B.IR.CreateIntCast(takeLanes(B, Inputs[0], Odd, Pairs, 2), Wide, Bits == 16);
    Value *Right = takeLanes(B, Inputs[1], Odd ^ B.R.oneIn(12), Pairs, 2);
    Products[Odd] = B.IR.CreateMul(Left, B.IR.CreateSExt(Right, Wide));
  }
  Value *Sum = B.IR.CreateAdd(Products[0], Products[1]);
  if (Bits == 16)
    return accumulate(B, Sum);
  return B.IR.CreateTrunc(clampTo(B, Sum, 16), B.intType(16, Pairs));
}

static Value *partialReduce(Builder &B) {
  unsigned Count = B.R.pick({2, 4}), Lanes = alignTo(productLanes(B), Count);
  Value *Products = product(B, 32 / Count, B.intType(32, Lanes));
  // Only the sum of the result's lanes is specified.
  Value *Sums = B.call(vector_partial_reduce_add, {B.get(B.intType(32, Lanes / Count)), Products});
  return B.IR.CreateAddReduce(Sums);
}

static Value *absoluteDifferences(Builder &B) {
  unsigned Bits = B.R.pick({16, 32, 32, 64});
  Type *Wide = B.intType(Bits, productLanes(B));
  Value *Left = widened(B, 8, Wide, false);
  Value *Difference = B.IR.CreateSub(Left, widened(B, 8, Wide, B.R.oneIn(12)));
  return sumLanes(B, B.call(Intrinsic::abs, {Difference, B.IR.getFalse()}));
}

static Value *sumBytes(Builder &B) {
  Type *Wide = B.vectorType(Ints);
  return Wide->getScalarSizeInBits() > 9 ? sumLanes(B, widened(B, 8, Wide, B.R.oneIn(4))) : nullptr;
}

std::vector<Operation> dotProductIdioms() {
  return {
      {"multiply", 6, multiply},
      {"dot-product", 20, dotProduct},
      {"grouped-product", 7, groupedProduct},
      {"paired-product", 6, pairedProduct},
      {"partial-reduce", 2, partialReduce, "compile-only,llvm.vector.partial.reduce.add"},
      {"absolute-differences", 4, absoluteDifferences},
      {"sum-bytes", 3, sumBytes},
  };
}

/// A chain of partial reductions, as in a vectorized loop. Only the sum of the lanes is specified.
static Value *partialReductions(Builder &B) {
  unsigned Bits = B.R.pick({8, 8, 16}), Count = B.R.pick({2, 4, 4, 4, 8});
  unsigned Width = std::min(Bits * Count, 64U), Lanes = B.R.pick({64, 128, 128, 128, 256}) / Bits;
  Value *Sums = B.get(B.intType(Width, std::max(Lanes / Count, 1U)));
  Type *Wide = B.intType(Width, lanesOf(Sums) * Count);
  for (unsigned Left = B.R.between(1, 2); Left; --Left) {
    Value *Terms = widened(B, Bits, Wide, B.R.oneIn(2));
    if (B.R.percent(75))
      Terms = B.IR.CreateMul(Terms, B.R.oneIn(5) ? B.constant(Wide)
                                                 : widened(B, Bits, Wide, B.R.oneIn(2)));
    if (B.R.oneIn(6))
      Terms = B.IR.CreateNeg(Terms);
    if (B.R.oneIn(4))
      Terms = B.IR.CreateSelect(B.get(B.intType(1, lanesOf(Wide))), Terms, zeroLike(Terms));
    Sums = B.call(vector_partial_reduce_add, {Sums, Terms});
  }
  return B.IR.CreateAddReduce(Sums);
}

/// Arithmetic on extended halves or bfloats, which has widening instructions.
static Value *widenedFloats(Builder &B) {
  Type *Narrow = B.vectorType(ShortFloats), *Wide = Narrow->getWithNewType(B.IR.getFloatTy());
  auto Extended = [&] {
    Value *V = B.R.oneIn(5) ? B.broadcast(Narrow) : B.variable(Narrow);
    return B.IR.CreateFPExt(B.R.oneIn(8) ? B.IR.CreateFNeg(V) : V, Wide);
  };
  Value *Left = Extended(), *Right = B.R.oneIn(5) ? B.get(Wide) : Extended();
  return B.maybeMasked(B.R.oneIn(2) ? mix(B, Left, Right)
                                    : B.call(Intrinsic::fma, {Left, Right, B.get(Wide)}));
}

std::vector<Operation> wideningOperations() {
  std::vector<Operation> Rows = dotProductIdioms();
  append_values(
      Rows,
      Operation{"partial-reductions", 16, partialReductions, "llvm.vector.partial.reduce.add"},
      Operation{"widened-floats", 8, widenedFloats},
      Operation{"shuffle", 4, shuffleLanes, "", Ints});
  return Rows;
}

} // namespace lanefuzz
