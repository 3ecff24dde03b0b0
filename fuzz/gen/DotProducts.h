// The plain IR that backends turn into dot-product instructions.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

/// V, or its sum with something like it.
Value *accumulate(Builder &B, Value *V);

/// Sums of products of narrow integers.
std::vector<Operation> dotProductIdioms();

/// Those, with more weight on the partial reductions that the vectorizer emits for targets that
/// have scalable vectors, and with sums of products of half and bfloat.
std::vector<Operation> wideningOperations();

} // namespace lanefuzz
