// The DAG combines and custom lowerings that compile programs for one architecture.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/symbols/FunctionMap.h"

namespace lanefuzz {

/// Arch's own and those that all backends share, in order of address.
std::vector<LibraryFunction> findCombines(const FunctionMap &Map, const Architecture &Arch);

} // namespace lanefuzz
