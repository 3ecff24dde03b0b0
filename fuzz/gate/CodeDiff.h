// Finds the code that a patch changed, from the two builds' libraries alone. It needs no sources,
// symbols or debug information.
#pragma once

#include "fuzz/coverage/Blocks.h"

#include <vector>

namespace lanefuzz {

struct CodeDiff {
  /// The addresses of the tested library's functions that the baseline does not have.
  std::vector<uint64_t> Functions;
  /// The blocks in them that hold the changes, as offsets in LibraryCode::Bytes, in order.
  std::vector<uint32_t> ChangedBlocks;
  /// Their other blocks, in the same form. Empty if there are too many to watch.
  std::vector<uint32_t> NearbyBlocks;
};

/// Tested and Baseline are the paths of the libraries, and Code is Tested's. It is an error if they
/// differ so widely that there is nothing to aim at.
Expected<CodeDiff> diffCode(StringRef Tested, const LibraryCode &Code, StringRef Baseline);

} // namespace lanefuzz
