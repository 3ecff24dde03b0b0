// Weighs the evidence on each function.
#pragma once

#include "fuzz/explain/Candidates.h"

namespace lanefuzz {

/// Sorts the candidates, the likeliest to hold the bug first. Backend is Architecture::name().
/// OnlyMachinePasses says that the IR is known to be right when instruction selection starts.
void rankCandidates(std::vector<CandidateFunction> &Candidates, const LibraryIndex &Library,
                    StringRef Backend, bool OnlyMachinePasses);

} // namespace lanefuzz
