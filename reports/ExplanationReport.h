// An explanation, in words and as JSON.
#pragma once

#include "harness/model/FullExplanation.h"

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace lanefuzz {

/// Why a function is suspected, as one sentence. Result is the verdict of the failure.
std::string evidenceText(const SuspectFunction &Suspect, const Explanation &Whole, Verdict Result);

/// Whether some patch to a suspect makes the case pass.
bool wasCured(const Explanation &Evidence);

/// The likeliest function and the pass, such as "combineSelect, in X86 DAG->DAG Instruction
/// Selection".
std::string explanationSummary(const Explanation &Evidence);

/// The wrong assembly, which Compiler made, beside the right one. Empty unless both are known.
std::string assemblyComparison(const Explanation &Evidence, StringRef Compiler);

std::string explanationText(const FullExplanation &Full);

/// What a finding keeps, and the whole.
llvm::json::Object explanationJSON(const Explanation &Evidence, Verdict Result);
llvm::json::Object explanationJSON(const FullExplanation &Full);

} // namespace lanefuzz
