// Keeps an X86 executor's known faults from being taken for a compiler's.
//
// A row of KnownFaults.h is probed when code first has one of its instructions. If the probe
// passes, this build is trusted with them. If it passes only with the row's workaround, each such
// instruction is replaced by a jump to that workaround. Otherwise they are distrusted.
#pragma once

#include "harness/executor/Executor.h"

namespace lanefuzz::bochs {

/// Holds an emulator against the whole table.
std::unique_ptr<Executor> distrustEmulator(std::unique_ptr<Executor> Inner);

/// Holds a real CPU against the rows for hardware. Its code is never changed.
std::unique_ptr<Executor> distrustHardware(std::unique_ptr<Executor> Inner);

/// Runs the code of a KnownFault::Probe in the state that it expects.
Expected<protocol::RunResult> runProbe(Executor &Machine, const LinkedImage &Probe);

} // namespace lanefuzz::bochs
