// Cuts a generated program down to the part that matters, in a few dozen compiles. The reducer
// gives a far smaller result, but takes a hundred times as long.
#pragma once

#include "harness/support/Error.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// One copy of M for each store to its output, without the others and what only they need. Empty if
/// there are fewer than two.
std::vector<std::unique_ptr<llvm::Module>> splitByResult(const llvm::Module &M);

/// Removes stores, and replaces computations with loads or with their operands, as long as
/// IsInteresting holds. It is called at most MaxTrials times, and is taken to hold for M.
Expected<std::unique_ptr<llvm::Module>>
shrink(const llvm::Module &M, unsigned MaxTrials,
       llvm::function_ref<Expected<bool>(const llvm::Module &)> IsInteresting);

} // namespace lanefuzz
