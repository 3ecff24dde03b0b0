#include "harness/exec/MainCheck.h"

#include "harness/exec/Witness.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using namespace interp;
using llvm::formatv;
using protocol::RunEnd;

/// For a program whose length nobody knows.
static constexpr unsigned PatienceSeconds = 10;

static bool hasAnswer(const Run &Reference) {
  return Reference.How == Status::Finished && Reference.ExitSpecified == 0xff;
}

std::variant<Run, Outcome> planMain(const llvm::Function &Main, std::optional<int> ExpectExit) {
  Run Reference = runMain(Main);
  if (hasAnswer(Reference) || (ExpectExit && Reference.How != Status::Undefined))
    return Reference;
  if (Reference.How == Status::Finished)
    Reference.Why = "the exit status depends on an unspecified value";
  Outcome Refusal = withoutReference(Reference);
  if (Refusal.Result == Verdict::Ok)
    Refusal.Hint += "; --expect-exit gives the right exit status";
  return Refusal;
}

/// Once with every bit of the registers set and once with some clear, to show what is read stale.
static Expected<std::vector<RunOutput>> execute(Executor &Child, const LinkedImage &Image,
                                                uint64_t Milliseconds) {
  GuardedBuffer Argv;
  uint64_t List = protocol::bufferAddress(0, Argv.Size), EmptyList = List + 8, Name = List + 16;
  Argv.Bytes.resize(Name - List);
  llvm::support::endian::write64le(Argv.Bytes.data(), Name);
  llvm::append_range(Argv.Bytes, StringRef("a.out"));
  std::vector<RunInput> Inputs;
  for (InputStyle Style : {InputStyle::Edges, InputStyle::Small})
    Inputs.push_back(
        {{Image.addressOf("main"), {1, List, EmptyList}, registerPattern(Style), Milliseconds},
         {Argv}});
  return Child.run(Image, Inputs);
}

static bool gaveStatus(const protocol::RunResult &End) {
  return End.How == RunEnd::Returned || End.How == RunEnd::Exited;
}

static const DivergenceInfo *explanation(const llvm::Function &Main, const protocol::RunResult &End,
                                         DivergenceSet Tolerable) {
  auto Explains = [&](DivergenceSet Tolerated) {
    Run Lenient = runMain(Main, {Tolerated});
    return Lenient.How != Status::Finished ||
           (gaveStatus(End) && !((End.Value ^ Lenient.Exit) & Lenient.ExitSpecified));
  };
  return Explains(Tolerable) ? &blame(Tolerable, Explains) : nullptr;
}

Expected<Outcome> checkMain(Executor &Child, const LinkedImage &Image, const llvm::Function &Main,
                            const Run &Reference, std::optional<int> ExpectExit,
                            DivergenceSet Tolerable) {
  unsigned Right = ExpectExit.value_or(Reference.Exit) & 0xff;
  bool Finishes = Reference.How == Status::Finished;
  LF_TRY(Ends,
         execute(Child, Image,
                 Finishes ? millisecondsFor(Reference.Steps) : PatienceSeconds * uint64_t(1000)));
  if (std::optional<Outcome> Unjudged = withoutResult(Ends, Image))
    return *Unjudged;

  for (const RunOutput &Output : Ends) {
    const protocol::RunResult &End = Output.End;
    bool Returned = gaveStatus(End);
    if (Returned && (End.Value & 0xff) == Right)
      continue;
    if (!Finishes && End.How == RunEnd::SystemCall)
      return onlyCompiled(NotRun::Incomplete, "it makes a system call, which the sandbox forbids");
    if (!Finishes && End.How == RunEnd::TimedOut)
      return onlyCompiled(NotRun::Incomplete,
                          "it was still running after " + Twine(PatienceSeconds) + " seconds");

    std::string Did =
        Returned ? formatv("returned {0}", End.Value & 0xff).str() : describeEnding(End, Image);
    bool Confirmed = hasAnswer(Reference) && Reference.Exit == Right;
    Symptom What = Returned ? Symptom::WrongValue : symptomOf(End.How);
    Outcome Result = wrongCode(What, Confirmed ? explanation(Main, End, Tolerable) : nullptr,
                               Returned ? formatv("main {0}, not {1}", Did, Right).str()
                                        : symptomName(What).str() + " in main",
                               formatv("main {0}. It should return {1}.\n", Did, Right));
    if (hasAnswer(Reference) && !Confirmed)
      Result.Hint = formatv("check --expect-exit: by the interpreter, main returns {0}",
                            unsigned(Reference.Exit));
    return Result;
  }
  return Outcome();
}

} // namespace lanefuzz
