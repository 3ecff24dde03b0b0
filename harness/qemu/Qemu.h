// Runs the code of other architectures under qemu-user.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz::qemu {

/// One executor for each of the architecture's vector lengths, shortest first, with the QEMU that
/// install-emulators brings. If Command is given, one executor under that emulator instead.
///
/// Each asks its machine, with the probes of Arch.emulation(), which features and faults it has.
std::vector<std::unique_ptr<Executor>>
makeExecutors(const Architecture &Arch, std::vector<std::string> Command, const StopFlag *Stop);

} // namespace lanefuzz::qemu
