// The steps of a Neighborhood that change one instruction.
#pragma once

#include "fuzz/neighbors/Neighborhood.h"
#include "harness/arch/Architecture.h"

namespace lanefuzz {

/// The steps for each computation in F, which is compiled with these features.
std::vector<NeighborStep> listSteps(const llvm::Function &F, const Architecture &Arch,
                                    const llvm::StringSet<> &Features);

} // namespace lanefuzz
