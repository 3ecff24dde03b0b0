// Looks for a few lines of C that show a bug. Maintainers fix first what a real program can hit.
#pragma once

#include "harness/model/Finding.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// Writes the failing IR as C in a few ways, and returns the first on which the clang of Bad's own
/// LLVM fails in the same way. The result is empty if there is none, or that LLVM has no clang.
Expected<CSource> findC(const FailingCase &Failing, Oracle &Bad);

} // namespace lanefuzz
