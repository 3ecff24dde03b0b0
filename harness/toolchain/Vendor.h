#pragma once

#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

/// Where a compiler came from, for a bug report: "Debian's build without assertions", "a local
/// build with assertions". Runs its llc once.
std::string describeVendor(const Toolchain &TC);

} // namespace lanefuzz
