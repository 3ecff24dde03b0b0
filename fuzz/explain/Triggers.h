// What a failure needs: which real CPUs show it, which flags avoid it, and whether opt removes it.
#pragma once

#include "fuzz/explain/Deadline.h"
#include "harness/model/FullExplanation.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz {

// Each of these reads Into.Failing. For a hang, Judging.Timeout should be short.

/// Sets the failing and the passing CPUs. One whose code cannot be run is in neither list, if the
/// failure is wrong code.
Error tryCPUs(Oracle &Judge, const JudgeOptions &Judging, const Deadline &Until,
              FullExplanation &Into);

Error findWorkarounds(Oracle &Judge, const JudgeOptions &Judging, const Deadline &Until,
                      FullExplanation &Into);

Error tryAfterOpt(Oracle &Judge, const JudgeOptions &Judging, FullExplanation &Into);

} // namespace lanefuzz
