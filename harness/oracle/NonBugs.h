// Results that look like a success or a bug, and are neither.
#pragma once

#include "harness/model/Outcome.h"
#include "harness/runner/Compiler.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// Signs the outcome of a compile that printed no message of its own.
void setMessage(Outcome &Seen, const Twine &Message);

/// Turns Seen into a verdict that is no bug. Its log and title stay.
void markNotABug(Outcome &Seen, Verdict Result, const Twine &Hint);
void markUnsupported(Outcome &Seen, Lack What, const Twine &Hint);

/// An exit status of 0 does not show that a case compiled. Makes Seen Inconclusive if Code is not
/// what was asked for. Makes it Unsupported if Code calls a function named llvm.*, which is how
/// LLVM compiles an intrinsic that it does not know.
void checkOutput(StringRef Code, Emit Asked, const Target &Tgt, Outcome &Seen);

/// Makes Seen, a compile that met one of Bounds, Inconclusive if M's data alone explains that.
void checkDataFitsLimits(const llvm::Module &M, const Limits &Bounds, Outcome &Seen);

} // namespace lanefuzz
