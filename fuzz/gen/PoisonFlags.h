#pragma once

#include "harness/support/Random.h"

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace lanefuzz {

/// Sets the flags (nsw, nuw, exact, disjoint, nneg) that hold for every input, as the optimizer
/// would have before the backend sees F.
void addProvableFlags(llvm::Function &F);

/// Gives V flags that hold only for some inputs, or a range if it is a load. On other inputs V is
/// then poison, and all that does not depend on V must still be right.
void addUnprovedFlags(llvm::Value &V, Random &R);

} // namespace lanefuzz
