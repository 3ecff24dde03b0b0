// Findings are facts, and bugs are a view of them. Nothing here changes a finding.
#pragma once

#include "harness/store/Records.h"

#include <list>

namespace lanefuzz {

/// Why a maintainer would fix a bug sooner or, from FixedInNewest on, later.
enum class Reason {
  FailsOnNewest,
  WrongCode,
  RecentRegression,
  PlainCPU,
  OrdinaryIR,
  SurvivesOpt,
  FixedInNewest,
  KnownDivergence,
  UnsupportedUpstream,
};

inline constexpr Status StatusByUrgency[] = {Status::BackAgain, Status::Open,  Status::Changed,
                                             Status::Reported,  Status::Fixed, Status::Duplicate,
                                             Status::Ignored};

struct Bug {
  /// The ID of the finding that was seen first. The ID of any other finding names the bug too.
  std::string ID;
  /// The best one to report comes first.
  std::vector<const StoredFinding *> Findings;
  /// The latest mark on any of its findings. It covers them all.
  Mark Marked;
  /// The most urgent status of its findings.
  Status State = Status::Open;
  /// Those of the first finding.
  std::vector<Reason> Reasons;

  Status statusOf(const StoredFinding &F) const { return F.status(Marked); }
  bool has(Reason Why) const { return llvm::is_contained(Reasons, Why); }
};

/// Groups findings by their evidence and by a person's decisions, and ranks the groups: the first
/// bug is the one to report first. The result does not depend on the order of Findings.
std::vector<Bug> groupFindings(ArrayRef<const StoredFinding *> Findings);
std::vector<Bug> groupFindings(const std::list<StoredFinding> &Findings);

/// The bug of F, which is one of Findings.
Bug bugOf(const std::list<StoredFinding> &Findings, const StoredFinding &F);

/// Whether groupFindings would make one bug of these two, if there were no others.
bool sameBug(const Finding &A, const Finding &B);

/// Whether New is the same bug as Known and fails in the same way, so that its test would add
/// nothing. A case that was not reduced has only its signature to go by.
bool isDuplicate(const Finding &New, const Finding &Known);
/// The first of Findings of which New is a duplicate, or null. It passes over those
/// whose IDs are in Except.
const StoredFinding *findDuplicate(const std::list<StoredFinding> &Findings, const Finding &New,
                                   ArrayRef<std::string> Except = {});

} // namespace lanefuzz
