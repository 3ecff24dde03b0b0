// Runs one compiled function on its trials, and says what went wrong.
#pragma once

#include "harness/exec/TrialSource.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// Compiled code that is ready to run.
struct LoadedCode {
  Executor &Runner;
  const LinkedImage &Image;
  /// The known divergences that can show in it.
  interp::DivergenceSet Tolerable = 0;
  /// Compiles IR for the same target, and links it with the code. Empty if that fails.
  llvm::function_ref<Expected<std::optional<LinkedImage>>(const std::string &IR)> LinkWith;
  const StopFlag *Stop = nullptr;
};

/// Trials has been started. The outcome is Ok if nothing differed, and then Trials.uncompared()
/// says whether that was everything. A failure that no known divergence explains is preferred to
/// one that one does. A divergence alone is a failure only in a kernel, in main and on the recorded
/// input of that divergence. Elsewhere the outcome is Ok, and its hint names the divergence.
Expected<Outcome> checkFunction(const LoadedCode &Code, TrialSource &Trials);

} // namespace lanefuzz
