// The comments at the top of a lit test.
#pragma once

#include "harness/model/Outcome.h"

namespace lanefuzz {

/// One comment line in which lit and FileCheck find nothing to obey.
std::string inertComment(const Twine &Text);

/// "; LLVM 22.1.8 crashes: Cannot select: v16i1 = bitcast"
std::string failureComment(const Outcome &Failure, StringRef Version);

} // namespace lanefuzz
