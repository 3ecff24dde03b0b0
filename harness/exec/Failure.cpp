#include "harness/exec/Failure.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

using protocol::RunEnd;

StringRef symptomName(Symptom What) {
  static constexpr StringRef Names[] = {"wrong value", "stray write", "fault", "endless loop",
                                        "illegal instruction"};
  return Names[static_cast<unsigned>(What)];
}

Symptom symptomOf(RunEnd How) {
  switch (How) {
  case RunEnd::WriteFault:
    return Symptom::StrayWrite;
  case RunEnd::TimedOut:
    return Symptom::EndlessLoop;
  case RunEnd::IllegalInstruction:
    return Symptom::IllegalInstruction;
  case RunEnd::Aborted:
  case RunEnd::Exited:
    return Symptom::WrongValue;
  default:
    return Symptom::Fault;
  }
}

std::string describeEnding(const protocol::RunResult &End, const LinkedImage &Image) {
  std::string Where;
  if (End.Instruction - protocol::ImageAddress < Image.Bytes.size())
    Where = " (at offset 0x" + llvm::utohexstr(End.Instruction - protocol::ImageAddress, true) +
            " of the code)";
  switch (End.How) {
  case RunEnd::ReadFault:
    return "read unmapped memory" + Where;
  case RunEnd::WriteFault:
    return "wrote to memory that it may not write" + Where;
  case RunEnd::IllegalInstruction:
    return "ran an illegal instruction" + Where;
  case RunEnd::SystemCall:
    return "tried to make a system call" + Where;
  case RunEnd::Aborted:
    return "aborted";
  case RunEnd::Exited:
    return "called exit";
  case RunEnd::TimedOut:
    return "did not finish";
  case RunEnd::DivisionError:
    return "divided by zero, or overflowed a division" + Where;
  default:
    return "raised a protection fault, as a misaligned operand or a wild address does" + Where;
  }
}

MismatchReport describeExit(const protocol::RunResult &End, uint8_t Right,
                            const LinkedImage &Image) {
  bool Returned = End.How == RunEnd::Returned || End.How == RunEnd::Exited;
  std::string Did =
      Returned ? "returned " + llvm::utostr(End.Value & 0xff) : describeEnding(End, Image);
  return {Returned ? "main " + Did + ", not " + llvm::utostr(Right)
                   : symptomName(symptomOf(End.How)).str() + " in main",
          "main " + Did + ". It should return " + llvm::utostr(Right) + ".\n"};
}

uint64_t millisecondsFor(uint64_t Steps) {
  constexpr uint64_t Least = 200, StepsPerMillisecond = 500;
  return Least + Steps / StepsPerMillisecond;
}

Outcome withoutReference(const interp::Run &Reference) {
  if (Reference.How == interp::Status::Undefined)
    return onlyCompiled(NotRun::Undefined, "it has undefined behaviour on every input that was "
                                           "tried, such as " +
                                               describeEnd(Reference));
  return onlyCompiled(Reference.How == interp::Status::NotModelled ? NotRun::NotModelled
                                                                   : NotRun::NoSingleResult,
                      Reference.Why);
}

Outcome undefinedProgram(const interp::Run &Reference) {
  return {.Result = Verdict::Inconclusive,
          .Sig = {.Text = "inconclusive: undefined behaviour",
                  .Title = "the program has undefined behaviour",
                  .Kind = "undefined behaviour"},
          .Hint = describeEnd(Reference),
          .WhyNotRun = NotRun::Undefined};
}

std::optional<Outcome> withoutResult(ArrayRef<RunOutput> Outputs, const LinkedImage &Image) {
  if (Outputs.empty())
    return onlyCompiled(NotRun::Incomplete, "the process that ran the code was lost");
  for (const RunOutput &Output : Outputs) {
    const protocol::RunResult &End = Output.End;
    if (End.How == RunEnd::TooMuchOutput)
      return onlyCompiled(NotRun::Incomplete, "it prints more than a run may");
    if (End.How == RunEnd::OutOfHeap)
      return onlyCompiled(NotRun::Incomplete, "it allocates more memory than a run may have");
    if (End.How == RunEnd::ReadFault || End.How == RunEnd::WriteFault)
      if (std::optional<StringRef> Name = Image.undefinedAt(End.Value))
        return onlyCompiled(NotRun::Incomplete,
                            "the code uses " + *Name + ", which the sandbox does not provide");
  }
  return std::nullopt;
}

Outcome wrongCode(Symptom What, const interp::DivergenceInfo *Known, std::string Title,
                  std::string Log) {
  Outcome Result{.Result = Verdict::WrongCode, .Log = std::move(Log)};
  Result.Sig.Kind = Known ? Known->Name : symptomName(What);
  Result.Sig.Text = (verdictName(Verdict::WrongCode) + ": " + Result.Sig.Kind).str();
  Result.Sig.Title = Known ? Result.Sig.Kind : std::move(Title);
  Result.Sig.Broad = !Known;
  if (Known)
    Result.Hint = ("known divergence: " + Known->Position).str();
  return Result;
}

const interp::DivergenceInfo &blame(interp::DivergenceSet Tolerable,
                                    llvm::function_ref<bool(interp::DivergenceSet)> Explains) {
  ArrayRef<interp::DivergenceInfo> Known = interp::knownDivergences();
  for (const interp::DivergenceInfo &Row : Known)
    if (Tolerable & Row.Which && Explains(Row.Which))
      return Row;
  // It takes several: the one that completes the explanation.
  interp::DivergenceSet SoFar = 0;
  for (const interp::DivergenceInfo &Row : Known.drop_back()) {
    SoFar |= Tolerable & Row.Which;
    if (Tolerable & Row.Which && Explains(SoFar))
      return Row;
  }
  return Known.back();
}

} // namespace lanefuzz
