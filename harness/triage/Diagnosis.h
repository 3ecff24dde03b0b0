// From a failure in a log to its likely cause and a next step.
#pragma once

#include "harness/model/Target.h"
#include "harness/signature/Failure.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

enum class Cause { BackendBug, MissingFeature, BadImmediate, InvalidIR, MLIRConversion, Unknown };

/// The spelling in output, such as "missing-feature".
StringRef causeName(Cause C);

/// What the report holds besides the log.
struct Clues {
  /// Empty where the report does not say.
  Target Tgt;
  /// The module that was being compiled, if the report has it and it is valid.
  const llvm::Module *IR = nullptr;
  /// The verifier's complaint, if the report has the module and it is not valid.
  std::string Complaint;
};

struct Diagnosis {
  Cause Likely = Cause::Unknown;
  /// Why, and what to do next. One paragraph.
  std::string Hint;
  /// No IR went into it.
  bool LogOnly = true;
};

Diagnosis diagnose(const Failure &F, const Clues &Known);

} // namespace lanefuzz
