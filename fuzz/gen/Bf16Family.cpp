// bfloat and half.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

static Value *extend(Builder &B) {
  Value *V = B.operand(ShortFloats);
  Type *To = B.R.oneIn(4) ? B.IR.getDoubleTy() : B.IR.getFloatTy();
  return B.maybeMasked(B.IR.CreateFPExt(V, withElement(V, To)));
}

static Value *truncate(Builder &B) {
  Value *V = B.operand(LongFloats);
  return B.maybeMasked(B.IR.CreateFPTrunc(V, withElement(V, B.element(ShortFloats))));
}

/// Stored short, computed in float.
static Value *mixedPrecision(Builder &B) {
  Value *V = B.vector(ShortFloats);
  Type *Wide = withElement(V, B.IR.getFloatTy());
  Value *Left = B.IR.CreateFPExt(V, Wide);
  Value *Product = B.IR.CreateFMul(Left, B.IR.CreateFPExt(B.like(V), Wide));
  Value *Sum = B.IR.CreateFAdd(Product, B.get(Wide));
  return B.R.oneIn(2) ? Sum : B.IR.CreateFPTrunc(Sum, V->getType());
}

/// bfloat as the top half of a float, by integer operations.
static Value *extendByShift(Builder &B) {
  Value *V = B.vector(ShortFloats);
  Value *Wide = B.IR.CreateZExt(asIntegers(B, V), withElement(V, B.IR.getInt32Ty()));
  return B.IR.CreateBitCast(B.IR.CreateShl(Wide, 16), withElement(V, B.IR.getFloatTy()));
}

static Value *fromBits(Builder &B) {
  Value *Bits = B.variable(B.intType(16, B.lanes()));
  return B.IR.CreateBitCast(Bits, withElement(Bits, B.element(ShortFloats)));
}

std::vector<Operation> bf16Operations() {
  constexpr unsigned Short = ShortFloats;
  return {
      {"extend", 12, extend},
      {"truncate", 12, truncate},
      {"mixed-precision", 3, mixedPrecision},
      {"extend-by-shift", 1, extendByShift},
      {"from-integer", 7, floatFromInteger, "", Short},
      {"to-integer", 4, floatToInteger, "", Short},
      {"to-integer-saturated", 2, floatToIntegerSaturated, "", Short},
      {"arithmetic", 7, floatArithmetic, "", Short},
      {"sign", 5, floatSign, "", Short},
      {"min-max", 4, floatMinMax, "", Short},
      {"round", 2, floatRound, "", Short},
      {"multiply-add", 3, floatMultiplyAdd, "", Short},
      {"reduce", 1, floatReduce, "", Short},
      {"class", 2, floatClass, "", Short},
      {"library", 6, floatLibrary, "compile-only", Short},
      {"compare", 6, compareLanes, "", Short},
      {"select", 6, selectLanes, "", Short},
      {"select-whole", 3, selectWhole, "", Short},
      {"shuffle", 8, shuffleLanes, "", Short},
      {"concat", 3, concatenate, "", Short},
      {"extract-part", 3, extractPart, "", Short},
      {"insert-part", 3, insertPart, "", Short},
      {"extract-lane", 3, extractLane, "", Short},
      {"insert-lane", 3, insertLane, "", Short},
      {"build", 1, buildFromScalars, "", Short},
      {"splat", 2, splatScalar, "", Short},
      {"bitcast", 3, reinterpret, "", Short},
      {"very-wide", 2, veryWide, "", Short},
      {"from-bits", 2, fromBits},
      {"vector-compress", 1, compressLanes, "", Short},
      {"masked-load", 5, maskedLoad, "", Short},
      {"masked-store", 4, maskedStore, "", Short},
      {"gather", 1, gather, "", Short},
      {"scatter", 1, scatter, "", Short},
      {"expand-load", 1, expandLoad, "", Short},
      {"compress-store", 1, compressStore, "", Short},
  };
}

} // namespace lanefuzz
