// Which functions of a module are run, and whether their code can be.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// The function that Name names. Without a name: main if there is one, else the kernel, else every
/// function that another object could call.
std::vector<const llvm::Function *> findEntries(const llvm::Module &M, const Target &Tgt,
                                                StringRef Name = {});

/// Why the code that Tgt gives for M is not to be run on any executor, if it is not.
std::optional<std::string> reasonNotToRun(const llvm::Module &M, const Target &Tgt);
/// The same for one of its functions.
std::optional<std::string> reasonNotToRun(const llvm::Function &Entry, const Target &Tgt);

/// The vector features that code for Tgt may need, without those that the others imply.
std::string featuresNeeded(const llvm::Function &Entry, const Target &Tgt);

/// C with only the named function to be run. The error lists the functions that C defines.
Expected<Case> selectFunction(Case C, StringRef Name);
/// The same for each of Cases. An empty name changes nothing.
Error selectFunctionInEach(llvm::MutableArrayRef<Case> Cases, StringRef Name);

} // namespace lanefuzz
