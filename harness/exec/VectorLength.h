// The interpreter knows only fixed vectors, so it is given a copy of a module for each length.
#pragma once

#include "harness/model/Target.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// M as it runs on a machine whose vector registers have this many bits. With zero, the shortest
/// that its code allows. Null if M does not depend on vscale. The copy is only for the interpreter.
Expected<std::unique_ptr<llvm::Module>> atVectorLength(const llvm::Module &M, const Target &Tgt,
                                                       unsigned Bits);

/// For a function of such a copy: the vscale by which its result (0) or an argument (1 and up) was
/// multiplied, or zero if that was never scalable.
unsigned vscaleOf(const llvm::Function &F, unsigned Position);

} // namespace lanefuzz
