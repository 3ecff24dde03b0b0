// A whole campaign folder as one document.
#pragma once

#include "harness/bugs/Bug.h"
#include "harness/store/Store.h"

namespace lanefuzz {

/// One page that loads nothing from anywhere.
void writeHtmlReport(llvm::raw_ostream &OS, const Store &Campaign, ArrayRef<Bug> Bugs,
                     ArrayRef<RunRecord> Runs);

/// A summary that fits a CI job's page.
std::string markdownReport(const Store &Campaign, ArrayRef<Bug> Bugs, ArrayRef<RunRecord> Runs);

} // namespace lanefuzz
