// Chooses the types that an idiom is built with, so that each value in it has a width that the
// target can run.
#pragma once

#include "fuzz/gen/IdiomPattern.h"

namespace lanefuzz::idiom {

struct PatternTypes {
  Type *Own;
  /// The widths that the pattern's extensions and truncations step through, rising. If there are
  /// none, each step doubles or halves the width.
  llvm::SmallVector<unsigned, 4> Widths;

  unsigned wider(unsigned Bits) const {
    const unsigned *Next = llvm::upper_bound(Widths, Bits);
    return Next == Widths.end() ? 2 * Bits : *Next;
  }
  unsigned narrower(unsigned Bits) const {
    const unsigned *Next = llvm::lower_bound(Widths, Bits);
    return Next == Widths.begin() ? std::max(Bits / 2, 1U) : Next[-1];
  }
};

PatternTypes drawTypes(Builder &B, const Node &Root, bool Scalar);

/// The types with which Root's x can be V, if there are any.
std::optional<PatternTypes> typesAround(Builder &B, const Node &Root, Value *V);

} // namespace lanefuzz::idiom
