// Keeps a reduction on its bug. Dropping a feature or an operand can turn a bug that a later
// release fixed into another one with the same message, which that release still has.
#pragma once

#include "harness/oracle/Oracle.h"

#include <mutex>

namespace lanefuzz {

/// The releases that compile the input right, and on which candidates must therefore not fail. A
/// release joins only once a result has failed on it, so most reductions pay for one sweep.
class Controls {
public:
  Controls(const Oracle &Like, ArrayRef<Toolchain> Releases, unsigned Jobs, JudgeOptions Options);

  /// Adds the releases that pass Start and fail Reduced, and returns whether there were any.
  Expected<bool> addThoseThatFail(const Case &Reduced, const Case &Start, Verdict Bug);

  /// Whether none of them fails on Candidate. Threads may call it at once.
  Expected<bool> accept(const Case &Candidate);

private:
  Expected<Outcome> ask(Oracle &Judge, Case C, bool Fresh) const;

  const Oracle &Like;
  std::vector<Toolchain> Untried;
  unsigned Jobs;
  JudgeOptions Options;
  std::mutex Lock;
  std::vector<std::unique_ptr<Oracle>> Active;
};

} // namespace lanefuzz
