// Separates the miscompiles in one program, so that a known one cannot hide a new one.
//
// A wrong value says nothing of its cause, and a program that has the operations of a known
// miscompile may be wrong for another reason, or for two. So each half of its results is
// compiled alone, and each half that is still wrong is halved again. What cannot be halved is
// shrunk to the few operations that it needs.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// The small wrong programs within Wrong, whose IR is M: at least one, and at most MostParts. A bug
/// that spoils the stack makes every result wrong, and would otherwise be shrunk once for each.
Expected<std::vector<FailingCase>> isolateMiscompiles(const FailingCase &Wrong,
                                                      const llvm::Module &M, Oracle &Judge,
                                                      size_t MostParts = 3);

} // namespace lanefuzz
