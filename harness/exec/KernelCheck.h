// The check of a program that follows the kernel ABI.
#pragma once

#include "harness/exec/Failure.h"

#include <variant>

namespace lanefuzz {

/// One input set, and what the kernel must do on it.
struct Trial {
  interp::InputSet Input;
  interp::Run Reference;
};

/// The trials on which a kernel can be judged, First's before the others, or why there are none.
std::variant<std::vector<Trial>, Outcome> planTrials(const llvm::Function &Kernel,
                                                     const Witness *First);

/// A failure that none of Tolerable explains is preferred to one that they do.
Expected<Outcome> checkKernel(Executor &Child, const LinkedImage &Image,
                              const llvm::Function &Kernel, ArrayRef<Trial> Trials,
                              interp::DivergenceSet Tolerable);

} // namespace lanefuzz
