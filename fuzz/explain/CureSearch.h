// Tries patches, in the order in which they are likely to cure the case.
#pragma once

#include "fuzz/explain/Candidates.h"

namespace lanefuzz {

/// Fills in what the candidates' attempts and cures show. Returns how many patches it tried.
Expected<unsigned> searchForCures(CureTester &Subject, Spectrum &Coverage,
                                  llvm::MutableArrayRef<CandidateFunction> Candidates,
                                  const LibraryIndex &Library, const Deadline &Until);

} // namespace lanefuzz
