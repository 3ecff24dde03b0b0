// Whose bug it is: the program's, the optimizer's or the backend's.
#pragma once

#include "harness/intake/Input.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz {

struct Culprit {
  enum Party { Unknown, Program, Optimizer, Backend } Who = Unknown;
  /// The optimizer's pass, such as "loop-vectorize". Empty if no single one could be found.
  std::string Pass;
  /// The name of the release on which this was seen.
  std::string Release;
};

/// One for each case of Loaded. Only a case that came as source or goes through opt is looked at,
/// on the newest of Releases on which it fails. It is replaced by the case that shows the fault
/// best: the unoptimized IR of an undefined program, the IR before the guilty pass with that pass
/// alone for opt, or the optimized IR for llc.
Expected<std::vector<Culprit>> findCulprits(Input &Loaded, const Oracle &Like,
                                            ArrayRef<Toolchain> Releases,
                                            const JudgeOptions &Options);

} // namespace lanefuzz
