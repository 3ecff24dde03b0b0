// Turns a failing program into a function as LLVM's own tests have them: no driver, with arguments
// in place of loads and a result in place of a store.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// Makes each of those edits after which Bad still fails in the same way. If there is a Good
/// compiler, it must also pass, so that one miscompile is not traded for another. The result has
/// named values and an explicit triple. It is an error if the IR cannot be parsed.
Expected<FailingCase> makeStandalone(const FailingCase &Failing, Oracle &Bad, Oracle *Good);

/// A copy of M with all of those edits, made without asking a compiler. Null if none applies.
std::unique_ptr<llvm::Module> withArgumentsAndResults(const llvm::Module &M);

} // namespace lanefuzz
