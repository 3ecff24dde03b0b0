// Tells one build of a compiler from another.
#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// The inode, size and modification time of each file. It is quick to compute, and it changes
/// whenever one of them is rebuilt, replaced or removed.
std::string stampOf(ArrayRef<std::string> Files);

/// A hash of the version and the contents of the files. The version stands in for the files behind
/// a wrapper, which are not known.
Expected<std::string> fingerprintOf(StringRef Version, ArrayRef<std::string> Files);

} // namespace lanefuzz
