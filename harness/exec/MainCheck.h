// The check of a program that defines main: its exit status is its result.
#pragma once

#include "harness/exec/Failure.h"

#include <variant>

namespace lanefuzz {

/// The interpreter's run of Main, or why it gives nothing to compare with. With ExpectExit, only
/// undefined behaviour is such a reason.
std::variant<interp::Run, Outcome> planMain(const llvm::Function &Main,
                                            std::optional<int> ExpectExit);

Expected<Outcome> checkMain(Executor &Child, const LinkedImage &Image, const llvm::Function &Main,
                            const interp::Run &Reference, std::optional<int> ExpectExit,
                            interp::DivergenceSet Tolerable);

} // namespace lanefuzz
