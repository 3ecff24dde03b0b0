// Misuse of an intrinsic that no architecture's table shows.
#pragma once

#include "harness/model/Outcome.h"
#include "harness/runner/Compiler.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// Seen is a crash on C, whose module M may be null. Makes it a misuse if one of the target
/// intrinsics that C calls does not compile by itself, and does once some feature is added. So is
/// an intrinsic of another architecture.
Error checkForMissingFeature(Compiler &Tested, const Case &C, const llvm::Module *M, Outcome &Seen);

} // namespace lanefuzz
