// Builds calls of a target's overloaded intrinsics from a table of their shapes.
//
// A shape such as "v=vQQ" gives the result and the operands, relative to one vector type:
//   v  that type           i  integers of the same size     e  its element     o  v or e
//   n  elements half as wide (half for float)               N  the same, with twice the lanes
//   Q  a quarter as wide, with four times the lanes         w  twice as wide
//   x  bfloat                                               X  bfloat, with twice the lanes
//   p  a mask              P  a mask with twice the lanes   A  a mask of 16 lanes
//   z  i1                  l  an i64 below 64               k  an i32 constant below 32
//   L  an i64 up to the number of lanes                     j  lane numbers, some too large
//   y  an i64 constant below 4                              7  the i64 constant 7
//   t  like the result, or poison
// Operands in brackets belong only to the form of the intrinsic whose name ends in ".mask".
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

struct IntrinsicShape {
  /// After the table's prefix. Spaces part them.
  StringRef Names;
  /// For each of the names.
  unsigned Weight;
  /// The elements that the type may have: b, h, s and d for integers of 8 to 64 bits, and H, B, F
  /// and D for half, bfloat, float and double.
  StringRef Elements;
  StringRef Shape;
  /// If not zero, the only size of the type.
  unsigned Bits = 0;
};

struct ShapeTable {
  StringRef Prefix;
  ArrayRef<IntrinsicShape> Rows;
  /// As for Builder::has(): for any call, and for one on vectors of half.
  StringRef Needs, HalfNeeds;
  /// The sizes that the type may have. Those of a scalable type are for a vscale of 1.
  unsigned LeastBits, MostBits;
  bool Scalable;
};

/// Builds the call that B.variant() stands for.
Value *callShaped(Builder &B, const ShapeTable &Table);

/// One operation for each name. Build passes the same table to callShaped().
std::vector<Operation> shapedOperations(const ShapeTable &Table, Value *(*Build)(Builder &));

template <const ShapeTable &Table> std::vector<Operation> shapedOperations() {
  return shapedOperations(Table, [](Builder &B) { return callShaped(B, Table); });
}

} // namespace lanefuzz
