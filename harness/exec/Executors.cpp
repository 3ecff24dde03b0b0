#include "harness/exec/Executors.h"

#include "harness/arch/Architecture.h"
#include "harness/bochs/Bochs.h"
#include "harness/bochs/Distrust.h"
#include "harness/executor/ProcessExecutor.h"
#include "harness/model/Outcome.h"
#include "harness/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

namespace lanefuzz {

static std::vector<std::string> splitCommand(StringRef Command) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

Executors::Executors(const StopFlag *Stop)
    : Executors(llvm::sys::Process::GetEnv(EmulatorVariable).value_or(""), Stop) {}

Executors::Executors(StringRef Choice, const StopFlag *Stop) {
  std::vector<std::string> Command = splitCommand(Choice);
  bool Automatic = Command.empty() || Choice == "auto";
  if (Automatic || Choice == bochs::Name)
    All.push_back(bochs::distrustEmulator(bochs::makeExecutor(Stop)));
  else if (Choice != "none")
    All.push_back(makeUserModeExecutor(std::move(Command), Stop));
  All.insert(Automatic ? All.begin() : All.end(),
             bochs::distrustHardware(makeNativeExecutor(Stop)));
}

Executor *Executors::emulator() {
  for (const std::unique_ptr<Executor> &Each : All)
    if (isEmulator(Each->name()))
      return Each.get();
  return nullptr;
}

Expected<Executor &> Executors::choose(const CompiledCode &Code) {
  std::vector<std::string> Reasons;
  for (const std::unique_ptr<Executor> &Candidate : All) {
    Expected<std::vector<std::string>> Missing = Candidate->missingFeatures(Code);
    if (Missing && Missing->empty())
      return *Candidate;
    std::string Name = Candidate->name();
    if (Missing)
      Reasons.push_back((Name == NativeExecutor ? "this CPU" : Name) + " lacks " +
                        llvm::join(*Missing, ", "));
    else
      Reasons.push_back(Problem = describeEmulatorFailure(*Candidate, Missing.takeError()));
  }
  return makeError(llvm::join(Reasons, "; "));
}

bool Executors::canRun(const CompiledCode &Code) {
  bool Found = !llvm::errorToBool(choose(Code).takeError());
  for (const std::unique_ptr<Executor> &Each : All)
    Each->shutDown();
  return Found;
}

std::vector<std::string> Executors::nativeVectorFeatures() {
  return architectureOf({}).vectorFeatures(llvm::cantFail(makeNativeExecutor()->features()));
}

bool isEmulator(StringRef RanOn) { return !RanOn.empty() && RanOn != NativeExecutor; }

std::string describeEmulatorFailure(const Executor &Emulator, Error Why) {
  std::string Remedy = Emulator.name() == bochs::Name
                           ? "run " + installedPath("share/lanefuzz/install-emulators")
                           : "check the command given to --emulator";
  return "the emulator " + Emulator.name() + " cannot be used: " + llvm::toString(std::move(Why)) +
         " (" + Remedy + ")";
}

} // namespace lanefuzz
