// A job's share of explaining the campaign's findings. Each finding belongs to one job, which gets
// to it when it has time to spare: a finding is stored and announced long before it is explained.
#pragma once

#include "fuzz/campaign/SupervisorLink.h"
#include "fuzz/explain/Findings.h"

#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

class ExplainingShare {
public:
  /// All three outlive it. It tests Like's compiler with oracles of its own.
  ExplainingShare(const JobPlan &Plan, const Oracle &Like, SupervisorLink &Link)
      : Plan(Plan), Like(Like), Link(Link) {}

  /// Explains at most one finding, or tries findings with the cures that were found after theirs.
  /// Age is that of the job. It is an error only if the compiler under test no longer works.
  Error workIfDue(double Age, double SecondsLeft);

private:
  bool isMine(const Finding &F) const;
  /// The finding whose explanation is of most use, or null.
  const StoredFinding *choose(const Store &Folder) const;
  Error work(double Age, double SecondsLeft);
  Error tryNewCuresAndSave(Store &Folder, Finding F);

  const JobPlan &Plan;
  const Oracle &Like;
  SupervisorLink &Link;
  /// Made at its first use, since that reads the whole library.
  std::optional<Explainer> Engine;
  llvm::StringSet<> Attempted;
  double SpentSeconds = 0;
  /// The ages at which to look at the folder again, and at which to try the newer cures again.
  double NextLook = 0, NextCatchUp = 0;
};

} // namespace lanefuzz
