// Two listings of assembly in two columns, as `diff -y` shows files.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The labels, instructions and constants of llc's output, without its other directives. A run of
/// constants of one size is joined into long lines.
std::vector<std::string> assemblyLines(StringRef Assembly);

/// Between the columns, '|' marks lines that differ, and '<' or '>' a line that only one side has.
/// Long runs of equal lines are cut short, and so is a long listing.
std::string sideBySide(StringRef LeftTitle, ArrayRef<std::string> Left, StringRef RightTitle,
                       ArrayRef<std::string> Right);

} // namespace lanefuzz
