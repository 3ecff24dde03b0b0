// Passes source-level programs through the tested release's own `opt -O2`.
#pragma once

#include "fuzz/gen/Generator.h"
#include "harness/sandbox/Sandbox.h"

namespace lanefuzz {

/// Replaces the IR of each of Programs that is Unoptimized with what TC's opt makes of it for the
/// program's target. Starting opt costs as much as optimizing several programs, so it is started
/// once for all. Returns false, and leaves them as they are, if TC has no opt or that fails. A
/// program also stays as it is if opt introduces something that Gen excludes.
Expected<bool> optimizePrograms(llvm::MutableArrayRef<Program> Programs, const Generator &Gen,
                                const Toolchain &TC, const Limits &Bounds, const StopFlag *Stop);

} // namespace lanefuzz
