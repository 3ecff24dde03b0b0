// The llvm.vp.* intrinsics, for targets whose instructions take a mask and a vector length.
#pragma once

#include "fuzz/gen/Operation.h"

namespace lanefuzz {

std::vector<Operation> predicatedOperations();

} // namespace lanefuzz
