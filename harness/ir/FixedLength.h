// Scalable vectors as the fixed vectors that they are on one machine.
#pragma once

#include "harness/support/Error.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Whether M has a scalable type, or calls llvm.vscale.
bool dependsOnVScale(const llvm::Module &M);

/// Turns every <vscale x N x T> into <VScale * N x T>, and llvm.vscale into VScale. Intrinsics keep
/// their names, so the result can be interpreted, but verifies only after remangleIntrinsics(), and
/// only if it calls no intrinsic that takes nothing but scalable vectors.
///
/// An error says what has no fixed equivalent. M is then only fit to be destroyed.
Error fixVectorLength(llvm::Module &M, unsigned VScale);

/// Gives each intrinsic the name that its type asks for.
void remangleIntrinsics(llvm::Module &M);

} // namespace lanefuzz
