// The findings of a campaign folder, for a terminal and for scripts.
#pragma once

#include "harness/store/Store.h"
#include "reports/BugFilter.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// Such as "wrong code" or "fails for a plain -mcpu".
StringRef reasonText(Reason Why);

/// "2 bugs in 3 findings: 1 open, 1 fixed"
std::string bugTotals(ArrayRef<Bug> Bugs);

/// The bugs in order of rank, each with its findings and reasons, and a line of totals. Titles are
/// cut to fit Width columns, unless that is 0.
std::string findingsTable(const Store &Campaign, unsigned Width, const BugFilter &Filter = {});

llvm::json::Object findingJSON(const Store &Campaign, const Bug &Of, const StoredFinding &F);
/// {"bugs": [...], "findings": [...]}
llvm::json::Value findingsJSON(const Store &Campaign, const BugFilter &Filter = {});

/// "fixed (16.0.6 crash, 22.1.8 ok)"
std::string recheckText(const Recheck &Check, Fate Meaning);
/// "3f9c2a71b0: fixed (16.0.6 crash, 22.1.8 ok)", for a finding that has been rechecked.
std::string latestRecheckText(const StoredFinding &F);

} // namespace lanefuzz
