// Runs code in lanefuzz-executor, an ordinary Linux program.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// Runs it on this CPU.
std::unique_ptr<Executor> makeNativeExecutor(const StopFlag *Stop = nullptr);

/// Runs it under a user-mode emulator. Command is the emulator and its arguments, such as
/// {"sde64", "-dmr", "--"}. The emulator makes system calls of its own, so compiled code is then
/// held only by the general sandbox. Program is the helper to run in its place.
std::unique_ptr<Executor> makeUserModeExecutor(std::vector<std::string> Command,
                                               const StopFlag *Stop = nullptr,
                                               std::string Program = "lanefuzz-executor");

} // namespace lanefuzz
