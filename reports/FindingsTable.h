// The findings of a campaign folder, for a terminal and for scripts.
#pragma once

#include "harness/store/Store.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

struct ListedFinding {
  const StoredFinding &Found;
  /// The ID of the first finding that it is a variant of, if any: see variantGroups().
  StringRef VariantOf;
};

/// The findings that need a person first; then by verdict, and the most often hit first. Variants
/// follow the first of their group.
std::vector<ListedFinding> inReadingOrder(const Store &Campaign);

/// "3 findings: 2 open, 1 fixed"
std::string findingTotals(const Store &Campaign);

/// A row a finding and a line of totals. Titles are cut to fit Width columns, unless that is 0.
std::string findingsTable(const Store &Campaign, unsigned Width);

llvm::json::Object findingJSON(const Store &Campaign, const ListedFinding &Listed);
/// {"findings": [...]}
llvm::json::Value findingsJSON(const Store &Campaign);

/// "3f9c2a71b0: fixed (16.0.6 crash, 22.1.8 ok)", for a finding that has been rechecked.
std::string latestRecheckText(const StoredFinding &F);

} // namespace lanefuzz
