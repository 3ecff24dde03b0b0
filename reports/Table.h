// Text in columns.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

using TableRow = std::vector<std::string>;

/// Rows, the first of which is the heading, aligned for a terminal. Align has an 'l' or 'r' for
/// each column. The last column is cut so that a line fits Width, unless that is 0.
std::string textTable(ArrayRef<TableRow> Rows, StringRef Align, unsigned Width = 0);

} // namespace lanefuzz
