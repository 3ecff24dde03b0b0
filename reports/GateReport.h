// What a gate found, for a terminal, a pull request and a script.
#pragma once

#include "harness/model/Finding.h"

#include "llvm/Support/JSON.h"

#include <optional>

namespace lanefuzz {

/// A finding that the tested build has and the baseline does not.
struct Regression {
  std::string ID, Title, TestPath;
  Verdict Result = Verdict::Crash;
  /// The reduced case with its RUN line, and without the driver that runs it.
  std::string Reduced;
  /// The assembly from the baseline and from the tested build. Empty where it did not compile.
  std::string Before, After;
};

struct GateSummary {
  std::string Tested, Baseline;
  /// The names of the functions that differ. If they are not known, WhyNotAimed says why.
  std::vector<std::string> ChangedFunctions;
  std::string WhyNotAimed;
  uint64_t Programs = 0, Compared = 0, Differed = 0, Executed = 0, OldFailures = 0;
  /// The programs that reached changed code. Unset if that was not measured.
  std::optional<uint64_t> Reached;
  std::vector<Regression> Regressions;
};

/// One line on what the gate aims at, for its start.
std::string gateAimText(const GateSummary &Gate);
std::string gateText(const GateSummary &Gate);
std::string gateMarkdown(const GateSummary &Gate);
llvm::json::Object gateJSON(const GateSummary &Gate);
/// Empty unless the gate has said little about the patch.
std::string gateWarning(const GateSummary &Gate);

} // namespace lanefuzz
