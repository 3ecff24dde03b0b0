// The kinds of wrong code, and the outcomes of a check.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/interp/Interpreter.h"
#include "harness/model/Outcome.h"

namespace lanefuzz {

enum class Symptom { WrongValue, StrayWrite, Fault, EndlessLoop, IllegalInstruction };

/// Such as "stray write".
StringRef symptomName(Symptom What);

/// Of a run that did not return.
Symptom symptomOf(protocol::RunEnd How);

/// One line on how such a run ended.
std::string describeEnding(const protocol::RunResult &End, const LinkedImage &Image);

struct MismatchReport {
  std::string Title;
  /// Input, expected and actual values by lane.
  std::string Log;
};

/// For a main that did not end with the status Right.
MismatchReport describeExit(const protocol::RunResult &End, uint8_t Right,
                            const LinkedImage &Image);

/// How long correct code may take for a program that took the interpreter Steps.
uint64_t millisecondsFor(uint64_t Steps);

/// For a function on which the interpreter finished no input.
Outcome withoutReference(const interp::Run &Reference);

/// For a kernel or a main with undefined behaviour.
Outcome undefinedProgram(const interp::Run &Reference);

/// The outcome if these runs say nothing about the code: it used a symbol that nobody defines, say.
std::optional<Outcome> withoutResult(ArrayRef<RunOutput> Outputs, const LinkedImage &Image);

/// Known is null for a failure that no known divergence explains.
Outcome wrongCode(Symptom What, const interp::DivergenceInfo *Known, std::string Title,
                  std::string Log);

/// Which of Tolerable is to blame for a failure that they explain together. Explains says whether
/// the failure vanishes once a set is tolerated.
const interp::DivergenceInfo &blame(interp::DivergenceSet Tolerable,
                                    llvm::function_ref<bool(interp::DivergenceSet)> Explains);

} // namespace lanefuzz
