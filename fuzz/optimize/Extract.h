#pragma once

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// A module with F and the functions and globals that it refers to, directly or through them.
/// Those that would take it past MaxInstructions are only declared.
std::unique_ptr<llvm::Module> extractFunction(const llvm::Function &F, size_t MaxInstructions);

} // namespace lanefuzz
