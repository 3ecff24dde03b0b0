// What the checks of kernels and of main share: the kinds of wrong code, and their outcomes.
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

/// How long correct code may take for a program that took the interpreter Steps.
uint64_t millisecondsFor(uint64_t Steps);

/// For a program on which the interpreter did not finish.
Outcome withoutReference(const interp::Run &Reference);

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
