// What several releases did with one case, as text and as JSON.
#pragma once

#include "harness/model/Ranges.h"
#include "harness/oracle/Sweep.h"
#include "harness/triage/Culprit.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// One case, and what each release did with it.
struct JudgedCase {
  Target Tgt;
  std::vector<SweepRow> Rows;
  Culprit AtFault;
};

/// What each row says of one failure, as a finding records it.
std::vector<ReleaseResult> releaseResults(ArrayRef<SweepRow> Rows, Verdict Bug,
                                          const Signature &Sig);

/// For one release: its verdict, and for a bug the command, the signature and the log.
std::string verdictText(const JudgedCase &Judged, bool AlwaysCommand = false);

/// For several releases: a table, and the ranges of each failure in it.
std::string sweepText(const JudgedCase &Judged);

/// "results" and "failures", as `repro --json` prints them.
llvm::json::Object sweepJSON(ArrayRef<JudgedCase> All);

/// Sentences for an issue: where the failure began, and whether it is fixed. Plain text.
std::string rangeSentences(ArrayRef<ReleaseResult> Releases);

} // namespace lanefuzz
