// Integer constants that have to do with each other.
//
// A combine such as (x << 5) >> 5 to x & 0x07ffffff fires only if its constants agree, and goes
// wrong when they nearly do. Constants that are drawn one by one hardly ever come that close.
#pragma once

#include "harness/support/Random.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

namespace lanefuzz {

class NumberSource {
public:
  explicit NumberSource(Random &R) : R(R) {}

  /// A shift amount, or the position of a bit. It is below Bits.
  unsigned position(unsigned Bits);
  /// An edge value, a mask that ends at a position(), or a relative of an earlier number.
  llvm::APInt number(unsigned Bits);
  /// Later numbers have nothing to do with those so far.
  void forget();

private:
  llvm::APInt newNumber(unsigned Bits);
  llvm::APInt relative(unsigned Bits);

  Random &R;
  /// The last few, oldest first.
  llvm::SmallVector<unsigned, 4> Positions;
  llvm::SmallVector<llvm::APInt, 4> Earlier;
};

} // namespace lanefuzz
