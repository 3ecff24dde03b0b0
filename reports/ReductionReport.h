// What `reduce` says when it has finished.
#pragma once

#include "harness/model/Finding.h"
#include "harness/model/Outcome.h"
#include "harness/triage/Culprit.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

struct ReductionSummary {
  Finding Found;
  std::string TestPath, ReportPath;
  uint64_t Runs = 0;
  double Seconds = 0;
  /// The other failures that the reduction met, with the files that hold them.
  std::vector<std::pair<std::string, Signature>> Others;
  Culprit AtFault;
};

std::string reductionText(const ReductionSummary &Summary);
llvm::json::Value reductionJSON(const ReductionSummary &Summary);

/// For a case that showed no bug on this version of LLVM.
std::string whyNotReduced(const FailingCase &Tried, const std::string &Version);

} // namespace lanefuzz
