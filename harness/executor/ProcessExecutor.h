// Runs code in lanefuzz-executor, an ordinary Linux program.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// Runs it on this CPU.
std::unique_ptr<Executor> makeNativeExecutor(const StopFlag *Stop = nullptr);

} // namespace lanefuzz
