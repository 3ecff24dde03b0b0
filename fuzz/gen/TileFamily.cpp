// What MLIR's vector dialect lowers to: transfers that may run out of bounds, row by row, and
// contractions of small tiles.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Flow.h"

namespace lanefuzz {

using namespace llvm;

/// Null if the program's vectors are too long or too odd for a tile's row.
static Type *rowType(Builder &B) {
  Type *Element = B.R.pick({B.IR.getFloatTy(), B.IR.getBFloatTy(),
                            static_cast<Type *>(B.IR.getInt8Ty()), B.element(Numbers)});
  Type *T = vectorOf(Element, B.lanes());
  return isAddressable(T) && affordable(B, lanesOf(T) / (B.has("masked-narrow") ? 3 : 1) + 1)
             ? T
             : nullptr;
}

static Value *padding(Builder &B, Type *T) {
  Value *Scalar = B.R.percent(70) ? B.constant(T->getScalarType()) : B.variable(T->getScalarType());
  if (auto *Fixed = dyn_cast<Constant>(Scalar))
    return ConstantVector::getSplat(ElementCount::getFixed(lanesOf(T)), Fixed);
  return splat(B, Scalar, lanesOf(T));
}

/// Low-precision rows are computed on in 32 bits.
static Value *promote(Builder &B, Value *Row) {
  if (elementBits(Row) >= 32)
    return Row;
  if (kindOf(Row->getType()) == Ints)
    return B.IR.CreateIntCast(Row, withElement(Row, B.IR.getInt32Ty()), B.R.percent(70));
  return B.IR.CreateFPExt(Row, withElement(Row, B.IR.getFloatTy()));
}

static Value *multiplyAdd(Builder &B, Value *Left, Value *Right, Value *Sum) {
  if (kindOf(Left->getType()) == Ints)
    return B.IR.CreateAdd(B.IR.CreateMul(Left, Right), Sum);
  return B.call(B.R.oneIn(3) ? Intrinsic::fmuladd : Intrinsic::fma, {Left, Right, Sum});
}

static Value *transferRead(Builder &B) {
  Type *T = rowType(B);
  if (!T)
    return nullptr;
  Value *Mask = tailMask(B, lanesOf(T));
  Value *Row = loadMasked(B, Mask, padding(B, T));
  return B.R.oneIn(2) ? promote(B, Row) : Row;
}

static Value *transferWrite(Builder &B) {
  Type *T = rowType(B);
  if (!T)
    return nullptr;
  Value *Row = B.variable(T);
  return storeMasked(B, Row, tailMask(B, lanesOf(T)));
}

/// Row number Row of a two-dimensional create_mask, whose rows are Columns or empty.
static Value *rowMask(Builder &B, Value *Columns, Value *Rows, unsigned Row) {
  Value *Inside = B.IR.CreateICmpSGT(Rows, number(Rows->getType(), Row));
  return B.IR.CreateSelect(Inside, Columns, zeroLike(Columns));
}

/// Each row is read behind a branch, into an array of vectors.
static Value *transferRead2D(Builder &B) {
  Type *T = rowType(B);
  if (!T)
    return nullptr;
  unsigned Height = B.R.between(2, 3);
  Value *Created = B.mask(lanesOf(T)), *InBounds = tailMask(B, lanesOf(T));
  Value *Rows = below(B, B.IR.getInt64Ty(), 4), *Padding = padding(B, T);
  Value *Tile = Constant::getNullValue(ArrayType::get(T, Height));
  for (unsigned Row = 0; Row < Height; ++Row) {
    Value *Mask = rowMask(B, Created, Rows, Row);
    auto Read = [&] {
      Value *Loaded = loadMasked(B, B.IR.CreateAnd(InBounds, Mask), Padding);
      return B.IR.CreateInsertValue(Tile, Loaded, Row);
    };
    Tile = branch(B, B.condition(), Read, [&] { return Tile; });
  }
  for (unsigned Row = 1; Row < Height; ++Row)
    B.keep(B.IR.CreateExtractValue(Tile, Row));
  return B.IR.CreateExtractValue(Tile, 0);
}

static Value *transferWrite2D(Builder &B) {
  Type *T = rowType(B);
  if (!T)
    return nullptr;
  Value *Columns = tailMask(B, lanesOf(T)), *Rows = below(B, B.IR.getInt64Ty(), 4), *V = nullptr;
  for (unsigned Row = 0; Row < 2; ++Row) {
    V = B.variable(T);
    Value *Mask = rowMask(B, Columns, Rows, Row);
    auto Write = [&] {
      storeMasked(B, V, Mask);
      return V;
    };
    branch(B, B.condition(), Write, [&] { return V; });
  }
  return V;
}

static Value *gatherRow(Builder &B) {
  Type *T = rowType(B);
  if (!T || !affordable(B, lanesOf(T)))
    return nullptr;
  Value *Pointers = lanePointers(B, Input, T), *Mask = tailMask(B, lanesOf(T));
  return B.IR.CreateMaskedGather(T, Pointers, Align(1), Mask, padding(B, T));
}

/// A contraction as outer products: each lane of a column scales a row.
static Value *outerProduct(Builder &B) {
  Type *T = rowType(B);
  if (!T)
    return nullptr;
  Value *Column = promote(B, B.variable(T)), *Row = promote(B, B.variable(T)), *Sum = nullptr;
  for (unsigned I = 0; I < std::min(lanesOf(T), 3U); ++I) {
    Value *Scale = splat(B, B.IR.CreateExtractElement(Column, I), lanesOf(T));
    Sum = B.keep(B.maybeMasked(multiplyAdd(B, Scale, Row, B.like(Row))));
  }
  return Sum;
}

/// A reduction loop whose last trip is masked.
static Value *maskedLoop(Builder &B) {
  Type *T = rowType(B);
  if (!T || bytesOf(T) > 256)
    return nullptr;
  Value *Size = below(B, B.IR.getInt32Ty(), MaxTrips * lanesOf(T));
  Value *Base = B.reserveEdge(Input, MaxTrips * bytesOf(T), 1).Pointer;
  Value *Weights = promote(B, B.variable(T)), *Padding = padding(B, T);
  return loop(B, zeroLike(Weights), [&](Value *Trip, Value *Sum) {
    Value *Index = B.IR.CreateMul(Trip, B.IR.getInt32(lanesOf(T)));
    Value *Left = splat(B, B.IR.CreateSub(Size, Index), lanesOf(T));
    Value *Mask = B.IR.CreateICmpSGT(Left, steps(Left->getType()));
    Value *From = B.IR.CreateGEP(T->getScalarType(), Base, Index);
    Value *Row = promote(B, B.IR.CreateMaskedLoad(T, From, Align(1), Mask, Padding));
    Value *Next = multiplyAdd(B, Row, Weights, Sum);
    return B.R.oneIn(2) ? Next : B.IR.CreateSelect(Mask, Next, Sum);
  });
}

std::vector<Operation> tileOperations() {
  return {
      {"transfer-read", 8, transferRead},
      {"transfer-write", 6, transferWrite},
      {"transfer-read-2d", 3, transferRead2D},
      {"transfer-write-2d", 2, transferWrite2D},
      {"gather", 2, gatherRow},
      {"outer-product", 3, outerProduct},
      {"masked-loop", 3, maskedLoop},
  };
}

} // namespace lanefuzz
