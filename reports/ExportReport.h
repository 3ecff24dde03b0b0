// What `export` wrote and checked, as text and as JSON.
#pragma once

#include "harness/model/Outcome.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// What an exported test expects of llc.
enum class Expectation {
  /// The assembly of the fixed compiler.
  FixedCode,
  // The others are for a commit that comes before the fix.
  WrongCode,
  Crash,
  /// A hang or a compile that runs out of memory. lit cannot expect one, so the test is disabled.
  Nothing,
};

struct ExportedFunction {
  std::string Name;
  Target Tgt;
  /// What the compiler that has the bug does with it, and what the fixed one does.
  Outcome Before, After;
};

struct ExportSummary {
  std::string Path;
  Expectation Expects = Expectation::FixedCode;
  /// The names of the compilers. Fixed may be empty.
  std::string Bad, Fixed;
  std::vector<ExportedFunction> Functions;
  /// The update_llc_test_checks.py that wrote the checks, if one did.
  std::string Script;
  /// What was left out or done another way, a line each.
  std::vector<std::string> Notes;
};

std::string exportText(const ExportSummary &Summary);
llvm::json::Object exportJSON(const ExportSummary &Summary);

} // namespace lanefuzz
