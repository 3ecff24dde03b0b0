#pragma once

#include "harness/store/Records.h"

namespace lanefuzz {

/// Splits Findings into groups that have one cause each. Groups, and the findings in each, keep the
/// order of Findings.
std::vector<std::vector<const StoredFinding *>>
partitionByCause(ArrayRef<const StoredFinding *> Findings);

} // namespace lanefuzz
