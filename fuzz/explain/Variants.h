// Cases that differ from a failing one in one small way. The code of LLVM that the failing ones all
// reach, and the passing ones do not, is likely to hold the bug.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Up to Limit variants of C, whose IR is M, for release Major. Each computes what C does, with one
/// operand hidden from the compiler behind a volatile store and load.
std::vector<Case> variantsOf(const Case &C, const llvm::Module &M, unsigned Major, size_t Limit);

} // namespace lanefuzz
