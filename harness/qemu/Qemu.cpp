#include "harness/qemu/Qemu.h"

#include "harness/arch/Emulation.h"
#include "harness/executor/ProcessExecutor.h"
#include "harness/qemu/MachineCode.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"

#include "llvm/Support/FileSystem.h"

#include <re2/re2.h>

namespace lanefuzz::qemu {
namespace {

std::string installed(const Twine &Relative) { return cachePath("emulators/qemu/" + Relative); }

class ProbedExecutor : public Executor {
public:
  ProbedExecutor(const Architecture &Arch, std::vector<std::string> Command, unsigned Bits,
                 const StopFlag *Stop)
      : Arch(Arch), Tables(*Arch.emulation()), Bits(Bits),
        Libraries(installed("usr/" + Tables.Name + "-linux-gnu/lib")) {
    // The program is linked without these libraries, so that building it needs none of them.
    llvm::append_values(Command, joinPath(Libraries, Tables.Loader), "--library-path", Libraries,
                        "--preload", "libm.so.6:libgcc_s.so.1:libc.so.6");
    Inner =
        makeUserModeExecutor(std::move(Command), Stop, ("lanefuzz-executor-" + Tables.Name).str());
  }

  std::string name() const override { return Inner->name(); }
  unsigned vectorBits() const override { return Bits; }
  Expected<const llvm::StringSet<> &> features() override;
  Expected<std::vector<RunOutput>> run(const LinkedImage &Image,
                                       ArrayRef<RunInput> Inputs) override {
    return Inner->run(Image, Inputs);
  }
  void shutDown() override { Inner->shutDown(); }
  Expected<std::optional<std::string>> distrustedInstruction(const LinkedImage &Image) override;
  Expected<std::vector<ExecutorFault>> faults() override;

private:
  /// What each piece of assembly returns, or none if it does not.
  Expected<std::vector<std::optional<uint64_t>>> runProbes(ArrayRef<StringRef> Probes);
  Expected<ArrayRef<const FaultProbe *>> presentFaults();

  const Architecture &Arch;
  const Emulation &Tables;
  unsigned Bits;
  std::string Libraries;
  std::unique_ptr<Executor> Inner;
  llvm::StringSet<> Features;
  std::optional<std::vector<const FaultProbe *>> Faults;
};

} // namespace

Expected<std::vector<std::optional<uint64_t>>>
ProbedExecutor::runProbes(ArrayRef<StringRef> Probes) {
  std::string Text;
  for (auto [Index, Code] : llvm::enumerate(Probes))
    Text +=
        (".globl probe" + Twine(Index) + "; probe" + Twine(Index) + ": " + Code + "\nret\n").str();
  LF_TRY(Object, assemble(Arch, Text));
  LF_TRY(Image, linkObjects({Object}));
  std::vector<RunInput> Inputs;
  GuardedBuffer Zeros;
  for (size_t Index : llvm::seq(Probes.size()))
    Inputs.push_back({{Image.addressOf("probe" + std::to_string(Index)),
                       {protocol::bufferAddress(0, Zeros.Size)}},
                      {Zeros}});
  LF_TRY(Outputs, Inner->run(Image, Inputs));
  if (Outputs.size() != Probes.size())
    return makeError("it died or hung on a probe");
  std::vector<std::optional<uint64_t>> Results;
  for (const RunOutput &Output : Outputs)
    Results.push_back(Output.End.How == protocol::RunEnd::Returned ? std::optional(Output.End.Value)
                                                                   : std::nullopt);
  return Results;
}

Expected<const llvm::StringSet<> &> ProbedExecutor::features() {
  if (Features.empty() && !llvm::sys::fs::exists(joinPath(Libraries, Tables.Loader)))
    return makeError("the runtime libraries for " + Tables.Name + " are not installed");
  LF_CHECK(Inner->features().takeError());
  if (!Features.empty())
    return Features;
  std::vector<StringRef> Probes;
  for (const FeatureProbe &Row : Tables.Features)
    Probes.push_back(Row.Code);
  Probes.push_back(Tables.ReadLength);
  LF_TRY(Results, runProbes(Probes));
  Features.insert(Tables.Name);
  for (auto [Row, Result] : llvm::zip(Tables.Features, Results))
    if (Result)
      Features.insert(Row.Feature);
  Bits = 8 * Results.back().value_or(0);
  return Features;
}

Expected<ArrayRef<const FaultProbe *>> ProbedExecutor::presentFaults() {
  if (!Faults && !Tables.Faults.empty()) {
    std::vector<StringRef> Probes;
    for (const FaultProbe &Row : Tables.Faults)
      Probes.push_back(Row.Code);
    LF_TRY(Results, runProbes(Probes));
    Faults.emplace();
    for (auto [Row, Result] : llvm::zip(Tables.Faults, Results))
      if (Result != Row.Expected)
        Faults->push_back(&Row);
  }
  return Faults ? ArrayRef(*Faults) : ArrayRef<const FaultProbe *>();
}

Expected<std::optional<std::string>>
ProbedExecutor::distrustedInstruction(const LinkedImage &Image) {
  LF_TRY(Present, presentFaults());
  if (Present.empty())
    return std::nullopt;
  llvm::StringSet<> Used = opcodesIn(Arch, Image);
  for (const FaultProbe *Row : Present) {
    RE2 Affected(Row->Opcodes.str());
    if (llvm::any_of(Used.keys(),
                     [&](StringRef Name) { return RE2::FullMatch(Name.str(), Affected); }))
      return Row->Name.str();
  }
  return std::nullopt;
}

Expected<std::vector<ExecutorFault>> ProbedExecutor::faults() {
  LF_TRY(Present, presentFaults());
  std::vector<ExecutorFault> All;
  for (const FaultProbe *Row : Present)
    All.push_back({Row->Name.str(), Row->Symptom.str()});
  return All;
}

std::vector<std::unique_ptr<Executor>>
makeExecutors(const Architecture &Arch, std::vector<std::string> Command, const StopFlag *Stop) {
  std::vector<std::unique_ptr<Executor>> All;
  if (!Command.empty()) {
    All.push_back(std::make_unique<ProbedExecutor>(Arch, std::move(Command), 0, Stop));
    return All;
  }
  const Emulation &Tables = *Arch.emulation();
  for (unsigned Bits : Tables.Lengths)
    All.push_back(std::make_unique<ProbedExecutor>(
        Arch,
        std::vector<std::string>{installed("usr/bin/qemu-" + Tables.Name), "-cpu",
                                 Tables.CPU(Bits)},
        Bits, Stop));
  return All;
}

} // namespace lanefuzz::qemu
