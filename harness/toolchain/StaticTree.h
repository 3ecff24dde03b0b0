// LLVM's default build has static archives and no libLLVM. The fast path and coverage need a shared
// library, so one is linked from the archives, in the cache. The build tree is only read.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// Whether Tree/lib has LLVM's code generator as a static archive.
bool holdsArchives(StringRef Tree);

/// The paths of LLVM's archives in Tree/lib.
std::vector<std::string> archivesIn(StringRef Tree);

/// Links the part of Tree's archives that lanefuzz-worker calls, and returns the library's path.
/// SystemLibraries are those that the archives may need, such as the ones that Tree's llc loads.
Expected<std::string> linkArchives(StringRef Tree, ArrayRef<std::string> SystemLibraries);

} // namespace lanefuzz
