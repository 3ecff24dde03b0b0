// The fix for a crash may compute the wrong thing, so its assembly is run before it becomes checks.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// Whether On's compiler is seen to compute a wrong result for one of Functions, which C defines.
/// They are called on random inputs, where this machine and the interpreter can run them. A known
/// divergence, which all releases share, does not count.
bool miscompiles(Oracle &On, const Case &C, ArrayRef<std::string> Functions);

} // namespace lanefuzz
