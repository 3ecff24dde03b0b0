// Where a program is entered, and whether its code can be run.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Null unless M defines one that follows the kernel ABI.
const llvm::Function *findKernel(const llvm::Module &M);

/// Null unless M defines one as C does.
const llvm::Function *findMain(const llvm::Module &M);

/// Why the code that Tgt gives for Entry's module is not to be run on any executor, if it is not.
std::optional<std::string> reasonNotToRun(const llvm::Function &Entry, const Target &Tgt);

/// The vector features that code for Tgt may need, without those that the others imply.
std::string featuresNeeded(const llvm::Function &Entry, const Target &Tgt);

} // namespace lanefuzz
