// Runs X86 code in Bochs, a whole-machine emulator that has AVX-512, FP16 and AVX10.2.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz::bochs {

inline constexpr const char *Name = "bochs";

/// The Bochs that scripts/install-emulators has unpacked, with all its faults. To judge a compiler,
/// wrap it with distrustEmulator().
std::unique_ptr<Executor> makeExecutor(const StopFlag *Stop = nullptr);

} // namespace lanefuzz::bochs
