// The X86 backend, for 32-bit and 64-bit triples.
#pragma once

#include "harness/arch/Architecture.h"

namespace lanefuzz {

const Architecture &x86Architecture();

/// Name comes after "llvm.x86.", and may end in the types of an overloaded intrinsic.
bool modelsX86Intrinsic(StringRef Name);

// The larger methods of the architecture. Architecture.h describes each.

const interp::TargetModels &x86Models();
std::optional<Misuse> findX86Misuse(const llvm::Module &M, const Target &Tgt, unsigned Major);
std::optional<NodeOrigin> findX86NodeOrigin(StringRef Node, StringRef Type);
void simplifyX86Features(Target &Tgt, unsigned Major, llvm::function_ref<bool()> Accept);
void lowerX86Feature(Target &Tgt, StringRef Feature, unsigned Major);
std::vector<std::string> x86EntryAssembly(const EntryRoutine &Routine,
                                          const llvm::StringSet<> &Features);

} // namespace lanefuzz
