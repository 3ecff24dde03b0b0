// The programs in the files and folders that a user names.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// Paths, with each folder replaced by the files of IR, bitcode, MIR, MLIR, C, C++ and Rust below
/// it, sorted. A folder that has none is an error. Any other path is kept, even if it is missing.
Expected<std::vector<std::string>> findPrograms(ArrayRef<std::string> Paths);

} // namespace lanefuzz
