#include "harness/exec/Executors.h"

#include "harness/arch/Architecture.h"
#include "harness/arch/Emulation.h"
#include "harness/bochs/Bochs.h"
#include "harness/bochs/Distrust.h"
#include "harness/executor/ProcessExecutor.h"
#include "harness/model/Outcome.h"
#include "harness/qemu/Qemu.h"
#include "harness/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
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
  for (const Architecture *Arch : architectures())
    if (const Emulation *Tables = Arch->emulation(); Tables && Choice != "none") {
      bool IsNamed =
          !Command.empty() && llvm::sys::path::filename(Command[0]).contains(Tables->Name);
      Foreign[Arch] =
          qemu::makeExecutors(*Arch, IsNamed ? Command : std::vector<std::string>(), Stop);
      Automatic |= IsNamed;
    }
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

ArrayRef<std::unique_ptr<Executor>> Executors::of(const Architecture &Arch) {
  auto Found = Foreign.find(&Arch);
  return Found == Foreign.end() ? All : Found->second;
}

/// The lengths that all of Code's functions allow. None if no function depends on the length.
static std::optional<VectorLengths> lengthsFor(const CompiledCode &Code) {
  const Emulation *Tables = architectureOf(Code.Tgt, Code.M).emulation();
  if (!Tables)
    return std::nullopt;
  if (!Code.M)
    return Tables->LengthsFor(Code.Tgt, nullptr);
  std::optional<VectorLengths> Common;
  for (const llvm::Function &F : *Code.M)
    if (auto Own = F.isDeclaration() ? std::nullopt : Tables->LengthsFor(Code.Tgt, &F))
      Common = Common ? VectorLengths{std::max(Common->Least, Own->Least),
                                      std::min(Common->Most, Own->Most)}
                      : Own;
  return Common;
}

static bool hasLengthIn(Executor &Machine, const VectorLengths &Allowed) {
  if (!Machine.vectorBits()) // Its failure to start is reported elsewhere.
    llvm::consumeError(Machine.features().takeError());
  return !Machine.vectorBits() || Allowed.contains(Machine.vectorBits());
}

std::vector<Executor *> Executors::forEachVectorLength(const CompiledCode &Code) {
  std::vector<Executor *> Fitting;
  if (std::optional<VectorLengths> Allowed = lengthsFor(Code))
    for (const std::unique_ptr<Executor> &Each : of(architectureOf(Code.Tgt, Code.M)))
      if (hasLengthIn(*Each, *Allowed))
        Fitting.push_back(Each.get());
  return Fitting;
}

Expected<Executor &> Executors::choose(const CompiledCode &Code) {
  const Architecture &Arch = architectureOf(Code.Tgt, Code.M);
  std::vector<Executor *> Candidates;
  if (!Arch.emulation()) {
    llvm::append_range(Candidates, llvm::map_range(All, [](auto &Each) { return Each.get(); }));
  } else if (!Foreign.contains(&Arch)) {
    return makeError("code for " + Arch.emulation()->Name + " needs an emulator");
  } else if (!lengthsFor(Code)) { // The machines differ only in their vector length.
    Candidates = {of(Arch).front().get()};
  } else if (Candidates = forEachVectorLength(Code); Candidates.empty()) {
    return makeError(of(Arch).front()->name() + " has no vector length that the code allows");
  } else {
    Candidates.resize(1);
  }
  std::vector<std::string> Reasons;
  for (Executor *Candidate : Candidates) {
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
  for (const std::unique_ptr<Executor> &Each : of(architectureOf(Code.Tgt, Code.M)))
    Each->shutDown();
  return Found;
}

std::vector<std::string> Executors::nativeVectorFeatures() {
  return architectureOf({}).vectorFeatures(llvm::cantFail(makeNativeExecutor()->features()));
}

bool isEmulator(StringRef RanOn) { return !RanOn.empty() && RanOn != NativeExecutor; }

std::string describeEmulatorFailure(const Executor &Emulator, Error Why) {
  std::string Reason = llvm::toString(std::move(Why));
  std::string Remedy =
      Emulator.name() == bochs::Name || Emulator.vectorBits() || Reason.ends_with(" not installed")
          ? "run " + installedPath("share/lanefuzz/install-emulators")
          : "check the command given to --emulator";
  return "the emulator " + Emulator.name() + " cannot be used: " + Reason + " (" + Remedy + ")";
}

} // namespace lanefuzz
