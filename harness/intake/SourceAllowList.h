// The flags of clang and rustc that a report may ask for.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct FilteredFlags {
  /// None names a file, loads code, starts a program, or changes what is written and where.
  std::vector<std::string> Kept;
  /// The other flags, apart from the input, the output and those that only choose diagnostics.
  std::vector<std::string> Dropped;
};

/// For the driver or, if Args has "-cc1", for cc1.
FilteredFlags filterClangFlags(ArrayRef<std::string> Args);
FilteredFlags filterRustcFlags(ArrayRef<std::string> Args);

} // namespace lanefuzz
