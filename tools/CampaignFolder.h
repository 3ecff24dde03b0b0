// What the commands that read a campaign folder share.
#pragma once

#include "harness/store/Store.h"
#include "reports/BugFilter.h"

namespace lanefuzz {

/// Names each damaged file on standard error.
void printWarnings(const Store &Campaign);

/// The warnings, then the findings as a table or as JSON.
void printFindings(const Store &Campaign, bool AsJSON, const BugFilter &Filter = {});

} // namespace lanefuzz
