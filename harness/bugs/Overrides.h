// A person's corrections to the grouping. They are stored with the findings, so merges keep them.
#pragma once

#include "harness/store/Store.h"

namespace lanefuzz {

/// Makes one bug of the bugs that these findings belong to.
Error joinBugs(Store &Campaign, ArrayRef<const StoredFinding *> Findings);

/// Takes these findings, which are part of one bug, out of it as a bug of their own. Both bugs keep
/// the mark that the whole had.
Error splitBug(Store &Campaign, ArrayRef<const StoredFinding *> Findings);

} // namespace lanefuzz
