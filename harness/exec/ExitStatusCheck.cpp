#include "harness/exec/ExitStatusCheck.h"

#include "harness/exec/Witness.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using llvm::formatv;
using protocol::RunEnd;

/// For a program whose length nobody knows.
static constexpr uint64_t TimeLimitSeconds = 10;

static Expected<std::vector<RunOutput>> execute(Executor &Runner, const LinkedImage &Image,
                                                uint64_t Milliseconds) {
  GuardedBuffer Argv;
  uint64_t List = protocol::bufferAddress(0, Argv.Size), EmptyList = List + 8, Name = List + 16;
  Argv.Bytes.resize(Name - List);
  llvm::support::endian::write64le(Argv.Bytes.data(), Name);
  llvm::append_range(Argv.Bytes, StringRef("a.out"));
  std::vector<RunInput> Inputs;
  for (auto [Pattern, StackOffset] : {EntryState::number(0), EntryState::number(1)})
    Inputs.push_back(
        {{Image.addressOf("main"), {1, List, EmptyList}, Pattern, Milliseconds, StackOffset},
         {Argv}});
  return Runner.run(Image, Inputs);
}

Expected<Outcome> checkExitStatus(Executor &Runner, const LinkedImage &Image,
                                  const interp::Run &Reference, uint8_t Right) {
  if (!Image.addressOf("main"))
    return onlyCompiled(NotRun::NoExecutor, "the object does not define main");
  bool Finishes = Reference.How == interp::Status::Finished;
  LF_TRY(Outputs, execute(Runner, Image,
                          Finishes ? millisecondsFor(Reference.Steps) : TimeLimitSeconds * 1000));
  if (std::optional<Outcome> Unjudged = withoutResult(Outputs, Image))
    return *Unjudged;

  for (const RunOutput &Output : Outputs) {
    const protocol::RunResult &End = Output.End;
    bool Returned = End.How == RunEnd::Returned || End.How == RunEnd::Exited;
    if (Returned && static_cast<uint8_t>(End.Value) == Right)
      continue;
    if (!Finishes && End.How == RunEnd::SystemCall)
      return onlyCompiled(NotRun::Incomplete, "it makes a system call, which the sandbox forbids");
    if (!Finishes && End.How == RunEnd::TimedOut)
      return onlyCompiled(NotRun::Incomplete,
                          "it was still running after " + Twine(TimeLimitSeconds) + " seconds");

    auto [Title, Log] = describeExit(End, Right, Image);
    Outcome Result = wrongCode(Returned ? Symptom::WrongValue : symptomOf(End.How), nullptr,
                               std::move(Title), std::move(Log));
    if (Finishes && Reference.ExitSpecified == 0xff)
      Result.Hint = formatv("check --expect-exit: by the interpreter, main returns {0}",
                            unsigned(Reference.Exit));
    return Result;
  }
  return Outcome();
}

} // namespace lanefuzz
