// Cuts a generated program down to the part that matters, in a few dozen compiles. The reducer
// gives a far smaller result, but takes a hundred times as long.
#pragma once

#include "harness/support/Error.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Two copies of M, each with half of the stores to its output and without what only the others
/// need. Empty if there are fewer than two such stores.
std::vector<std::unique_ptr<llvm::Module>> halveResults(const llvm::Module &M);

/// Removes stores, and replaces computations with loads or with their operands, as long as
/// IsInteresting holds. It is called at most MaxTrials times, and is taken to hold for M.
Expected<std::unique_ptr<llvm::Module>>
shrink(const llvm::Module &M, unsigned MaxTrials,
       llvm::function_ref<Expected<bool>(const llvm::Module &)> IsInteresting);

} // namespace lanefuzz
