// Notices that the compiler under test has been rebuilt, swapped or broken. Without this, a
// truncated library would look like a crash in LLVM, and a dead wrapper like a clean campaign.
#pragma once

#include "harness/runner/Compiler.h"
#include "harness/support/Clock.h"

#include <optional>

namespace lanefuzz {

/// Each check returns a CompilerError if it fails.
class HealthCheck {
public:
  using RunLlc = llvm::function_ref<Expected<ProcessResult>(const Case &, Emit)>;

  explicit HealthCheck(const Toolchain &TC) : TC(TC), Stamp(TC.Stamp) {}

  /// Checks that the compiler's files are as they were. Costs one stat() for each.
  Error checkFiles();

  /// Checks that Result, which a fresh llc gave for C, came from a compiler that still works.
  Error checkLlc(const Case &C, Emit Output, const ProcessResult &Result, RunLlc Run);

private:
  Error checkVersion() const;
  Error checkKnownGoodCase(RunLlc Run) const;

  struct Success {
    Case Subject;
    Emit Output;
    double Seconds;
  };

  const Toolchain &TC;
  std::string Stamp;
  /// The quickest case that llc has compiled.
  std::optional<Success> KnownGood;
  Stopwatch SinceVersionCheck, SinceKnownGoodCheck;
  bool LastRunFailed = false;
  /// How the run ended that last led to a check of the known good case.
  std::pair<Ending, int> LastCheckedEnding = {Ending::Exited, -1};
};

} // namespace lanefuzz
