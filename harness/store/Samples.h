// Made-up findings, for tests and benchmarks of what reads a campaign folder.
#pragma once

#include "harness/model/Finding.h"

namespace lanefuzz {

/// With a Key, its signature is a broad one, so that the key decides which bug it is.
inline Finding sampleFinding(const std::string &Title, std::vector<KeyEntry> Key = {}) {
  return {.Sig = {.Text = "crash: " + Title, .Title = Title, .Broad = !Key.empty()},
          .Key = std::move(Key),
          .LLVM = "19.1.7",
          .Tgt = {.Triple = DefaultTriple, .CPU = "znver4"},
          .Reduced = true};
}

/// Every file holds Tag, so a reader can tell whose they are.
inline FindingFiles sampleFiles(const std::string &Tag) {
  return {"; original " + Tag, "; test " + Tag, "log " + Tag, "draft " + Tag};
}

} // namespace lanefuzz
