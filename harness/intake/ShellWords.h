// Splits a line of a report as a shell would, but expands nothing.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct SimpleCommand {
  std::vector<std::string> Args;
  /// It reads another command's output.
  bool Piped = false;
};

/// A quote that is never closed is an apostrophe, and a backtick is Markdown's. In prose, the
/// punctuation right behind a word is taken off.
std::vector<SimpleCommand> splitCommands(StringRef Line, bool IsProse);

} // namespace lanefuzz
