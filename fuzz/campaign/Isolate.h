// Separates the miscompiles in one program, so that a known one cannot hide a new one.
//
// A wrong value says nothing of its cause, and a program that has the operations of a known
// miscompile may be wrong for another reason, or for two. So each half of its results is
// compiled alone, and each half that is still wrong is halved again. What cannot be halved is
// shrunk to the few operations that it needs.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// The small wrong programs within Wrong, whose IR is M. There is always at least one.
Expected<std::vector<FailingCase>> isolateMiscompiles(const FailingCase &Wrong,
                                                      const llvm::Module &M, Oracle &Judge);

} // namespace lanefuzz
