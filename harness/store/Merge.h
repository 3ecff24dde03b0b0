// Joins campaign folders.
#pragma once

#include "harness/store/Store.h"

namespace lanefuzz {

/// Adds the findings, counts, marks, runs, corpus and flaky cases of Sources to Into, which is
/// exclusive. The result is the same in any order or grouping, and when it is repeated. Every
/// finding keeps its folder.
/// A source's file that cannot be read is named in that source's warnings().
Error mergeStores(Store &Into, llvm::MutableArrayRef<Store> Sources);

} // namespace lanefuzz
