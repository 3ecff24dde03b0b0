// Tries patches, in the order in which they are likely to cure the case.
#pragma once

#include "fuzz/explain/Candidates.h"

namespace lanefuzz {

/// Fills in what the candidates' attempts and cures show. Returns how many patches it tried.
Expected<unsigned> searchForCures(CureTester &Subject, Spectrum &Coverage,
                                  llvm::MutableArrayRef<CandidateFunction> Candidates,
                                  const LibraryIndex &Library, const Deadline &Until);

/// Whether the cure changes so little that whatever else it fixes is likely to be the same bug.
Expected<bool> isNarrow(const Attempt &Curing, Probe &Server, const Spectrum &Coverage,
                        const LibraryIndex &Library);

} // namespace lanefuzz
