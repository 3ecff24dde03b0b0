// Judges a compiler against a baseline, such as the same tree without a patch.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// A failure is a bug only if the baseline gets that very case right, or fails it in another way.
/// Any other becomes Inconclusive and keeps its signature. A reduction that asks this oracle
/// therefore cannot slip from a new bug to an old one with the same signature.
class BaselineOracle : public Oracle {
public:
  BaselineOracle(Toolchain Tested, Toolchain Baseline, Limits Bounds,
                 const StopFlag *Stop = nullptr)
      : Oracle(std::move(Tested), Bounds, Stop), Bounds(Bounds),
        Before(std::move(Baseline), Bounds, Stop) {}

  /// For any compiler but the tested one, this is a plain oracle.
  std::unique_ptr<Oracle> with(Toolchain TC, const StopFlag *Stop) const override;

  Oracle &baseline() { return Before; }
  /// C in the syntax of the baseline's release.
  Case forBaseline(Case C) const;

protected:
  Expected<Outcome> judgeOnce(const Case &C, const JudgeOptions &Options,
                              CompileOptions How) override;

private:
  Expected<bool> isNew(const Case &C, const Outcome &Failure, JudgeOptions Options, bool Fresh);

  Limits Bounds;
  Oracle Before;
};

/// Whether After, a bug, is a change from Before, which the baseline did with the same case.
bool isRegression(const Outcome &Before, const Outcome &After);

/// Whether a BaselineOracle gave Seen for a failure that is no regression.
bool isOldFailure(const Outcome &Seen);

} // namespace lanefuzz
