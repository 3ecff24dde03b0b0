// Explains stored findings, and gathers the evidence by which they are grouped into bugs.
#pragma once

#include "fuzz/explain/Explainer.h"
#include "harness/store/Store.h"

namespace lanefuzz {

/// Whether F's explanation names a function. A finding can have less than that: the cures of others
/// that were tried on it, or what a compiler without a library showed.
inline bool hasSuspects(const Finding &F) { return F.Explained && !F.Explained->Suspects.empty(); }

/// Null if it has none.
inline const Cure *cureOf(const Finding &F) {
  return F.Explained && F.Explained->BestCure ? &*F.Explained->BestCure : nullptr;
}

/// Explains F from its test, and sets F.Explained and F.OrdinaryIR. The result is unset if the test
/// does not fail on this compiler as F did.
Expected<std::optional<FullExplanation>> explainFinding(Explainer &With, Finding &F,
                                                        StringRef TestPath, ExplainOptions Options);

/// Those of All whose best cure is for the build on which F was explained, and is not yet in F's
/// CuredBy or NotCuredBy.
std::vector<const Finding *> untriedCures(const Finding &F, ArrayRef<const Finding *> All);

/// Tries F's test with the best cure of each of Others, and adds it to CuredBy or NotCuredBy.
/// Server and Judge test the build on which they were all explained. Execute is as in JudgeOptions.
Error tryOtherCures(Probe &Server, Oracle &Judge, Finding &F, StringRef TestPath,
                    ArrayRef<const Finding *> Others, bool Execute);

/// Saves what those two have set in F.
Error saveEvidence(Store &Campaign, const Finding &F);

/// Explains each of Findings on Like's compiler with up to Jobs threads, tries the campaign's
/// findings with each other's cures, and saves the results. Done is called for each of Findings, by
/// one thread at a time.
Error explainFindings(
    Store &Campaign, ArrayRef<const StoredFinding *> Findings, const Oracle &Like, unsigned Jobs,
    const ExplainOptions &Options,
    llvm::function_ref<void(const Finding &, const std::optional<FullExplanation> &)> Done);

} // namespace lanefuzz
