// The RISC-V backend. Only 64-bit code is run.
#pragma once

#include "harness/arch/ScalableArchitecture.h"

namespace lanefuzz {

const ScalableArchitecture &riscvArchitecture();

// The larger parts of the architecture. Architecture.h describes each.

const interp::TargetModels &riscvModels();
const Emulation &riscvEmulation();
std::vector<std::string> riscvEntryAssembly(const EntryRoutine &Routine,
                                            const llvm::StringSet<> &Features);

} // namespace lanefuzz
