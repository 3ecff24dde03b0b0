// Which of LLVM's combines and lowerings a campaign has reached.
#pragma once

#include "harness/support/Error.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// Counts of basic blocks. A function includes its lambdas, and whatever was inlined into it.
struct FunctionCoverage {
  std::string Function;
  unsigned Blocks = 0;
  /// By any program, and by one whose code was also run and compared.
  unsigned Compiled = 0, Run = 0;
};

/// A table with the functions that have the most blocks left first, and a line of totals. With
/// Limit above zero, only that many rows.
std::string coverageText(ArrayRef<FunctionCoverage> Functions, size_t Limit);
llvm::json::Object coverageJSON(ArrayRef<FunctionCoverage> Functions);

} // namespace lanefuzz
