// Runs the tests of a campaign's findings again.
#pragma once

#include "harness/oracle/Sweep.h"
#include "harness/store/Store.h"

namespace lanefuzz {

/// Judges each finding on each of Releases and records the results as one recheck. Done is then
/// called, by one thread at a time. What was recorded before an error or a stop stays.
Error recheckFindings(Store &Campaign, const Sweep &Releases,
                      llvm::function_ref<void(const StoredFinding &)> Done);

} // namespace lanefuzz
