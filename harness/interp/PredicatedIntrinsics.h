// The llvm.vp.* intrinsics, and the partial reductions that come with them in vectorized loops.
#pragma once

#include "harness/interp/Call.h"

namespace lanefuzz::interp {

/// None if the intrinsic is not one of these.
std::optional<Lanes> callPredicated(const Call &C, llvm::Intrinsic::ID Which);

} // namespace lanefuzz::interp
