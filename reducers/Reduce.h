// Shrinks a failing case, IR and target, while it fails in the same way.
#pragma once

#include "harness/oracle/Oracle.h"

#include <functional>

namespace lanefuzz {

struct ReduceProgress {
  uint64_t Runs = 0;
  size_t Instructions = 0;
  StringRef Pass;
};

struct ReduceOptions {
  /// Return the best so far after this many seconds, if not zero.
  double Budget = 0;
  /// Return the best so far once this is set.
  const StopFlag *Stop = nullptr;
  std::optional<int> ExpectExit;
  /// If one of these releases compiles the input right, it does not fail on the result.
  std::vector<Toolchain> Controls;
  /// Called on the calling thread.
  std::function<void(const ReduceProgress &)> Progress;
  /// Called on the calling thread with a result that is about to be confirmed, which takes a while.
  std::function<void(const FailingCase &)> Proposed;
};

struct Reduction {
  /// Confirmed by Oracle::judge, unless Stop cut that short. The start, if nothing smaller was.
  FailingCase Best;
  /// One case for each other bug that a candidate hit, not yet confirmed.
  std::vector<FailingCase> Others;
  uint64_t Runs = 0;
  /// Best was seen to fail during the reduction, under the full limits.
  bool Confirmed = false;
  /// No pass can do more: neither Budget nor Stop ended the search.
  bool Complete = false;
  /// A case that is one edit smaller than Best gives other wrong code, and no known divergence.
  bool HidesWrongCode = false;
  /// The start was seen not to fail, so it fails only sometimes. Best is the start.
  bool Flaky = false;
  /// Why the case could be reduced only in part or by other means, for the user. Often empty.
  std::string Note;
};

/// Start.Failure is a bug. Uses one thread for each of Oracles, which all test one compiler. The
/// result does not depend on their number.
Expected<Reduction> reduceCase(const FailingCase &Start, ArrayRef<Oracle *> Oracles,
                               const ReduceOptions &Options = {});

} // namespace lanefuzz
