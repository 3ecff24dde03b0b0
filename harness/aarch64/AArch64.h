// The AArch64 backend, for little-endian 64-bit triples.
#pragma once

#include "harness/arch/ScalableArchitecture.h"

namespace lanefuzz {

const ScalableArchitecture &aarch64Architecture();

// The larger parts of the architecture. Architecture.h describes each.

const interp::TargetModels &aarch64Models();
const Emulation &aarch64Emulation();
std::vector<std::string> aarch64EntryAssembly(const EntryRoutine &Routine,
                                              const llvm::StringSet<> &Features);

} // namespace lanefuzz
