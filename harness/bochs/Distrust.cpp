#include "harness/bochs/Distrust.h"

#include "harness/bochs/KnownFaults.h"

#include "llvm/Config/llvm-config.h"

#include <re2/re2.h>

namespace lanefuzz::bochs {
namespace {

enum class Standing { Trusted, WorkedAround, Distrusted };

/// An instruction of an image, and the fault that it would meet.
struct Affected {
  Instruction Where;
  const KnownFault *Fault;
  bool CanWorkAround;
};

constexpr uint64_t JumpSize = 5;

class DistrustingExecutor : public Executor {
public:
  DistrustingExecutor(std::unique_ptr<Executor> Inner, bool IsHardware)
      : Inner(std::move(Inner)), IsHardware(IsHardware) {}

  std::string name() const override { return Inner->name(); }
  Expected<const llvm::StringSet<> &> features() override { return Inner->features(); }
  Expected<std::vector<RunOutput>> run(const LinkedImage &Image,
                                       ArrayRef<RunInput> Inputs) override;
  void shutDown() override { Inner->shutDown(); }
  Expected<std::optional<std::string>> distrustedInstruction(const LinkedImage &Image) override;
  Expected<std::vector<ExecutorFault>> faults() override;

private:
  const Assembler &assembler() { return Tool ? *Tool : Tool.emplace(); }
  ArrayRef<const KnownFault *> rowsFor(unsigned Opcode);
  Expected<bool> passesProbe(const KnownFault &Row, bool WithWorkaround);
  Expected<Standing> standingOf(const KnownFault &Row);
  Expected<std::vector<Affected>> findAffected(const LinkedImage &Image);
  Error divert(LinkedImage &Image, const Instruction &Where, const KnownFault &Row);

  std::unique_ptr<Executor> Inner;
  const bool IsHardware;
  std::optional<Assembler> Tool;
  std::map<unsigned, std::vector<const KnownFault *>> RowsByOpcode;
  std::map<const KnownFault *, Standing> Standings;
  /// Machine code by its text, since the same few instructions come again and again.
  llvm::StringMap<std::string> Assembled;
};

} // namespace

static const RE2 &opcodesOf(const KnownFault &Row) {
  static const auto Patterns = [] {
    std::vector<std::unique_ptr<const RE2>> All;
    for (const KnownFault &Each : knownFaults())
      All.push_back(std::make_unique<const RE2>(Each.Opcodes.str()));
    return All;
  }();
  return *Patterns[&Row - knownFaults().data()];
}

static bool fits(const Instruction &I, const KnownFault &Row) {
  return !Row.Applies || Row.Applies(I);
}

ArrayRef<const KnownFault *> DistrustingExecutor::rowsFor(unsigned Opcode) {
  auto [Entry, IsNew] = RowsByOpcode.try_emplace(Opcode);
  if (IsNew)
    for (const KnownFault &Row : knownFaults())
      if ((Row.InHardware || !IsHardware) &&
          RE2::FullMatch(assembler().opcodeName(Opcode).str(), opcodesOf(Row)))
        Entry->second.push_back(&Row);
  return Entry->second;
}

static void writeJump(std::string &Bytes, uint64_t From, uint64_t To) {
  char *Jump = &Bytes[From - protocol::ImageAddress];
  Jump[0] = '\xe9';
  llvm::support::endian::write32le(Jump + 1, To - From - JumpSize);
}

/// Appends the workaround to the image, and puts a jump to it in the instruction's place.
Error DistrustingExecutor::divert(LinkedImage &Image, const Instruction &Where,
                                  const KnownFault &Row) {
  constexpr size_t MostRemembered = 4096;
  Rewriter Code(Where);
  Row.Workaround(Code);
  if (Assembled.size() == MostRemembered)
    Assembled.clear();
  std::string Text = Code.finish();
  std::string &Bytes = Assembled[Text];
  if (Bytes.empty())
    LF_CHECK(assembler().assemble(Text).moveInto(Bytes));

  uint64_t Start = protocol::ImageAddress + Image.Bytes.size();
  Image.Bytes += Bytes + std::string(JumpSize, 0);
  writeJump(Image.Bytes, Where.Address, Start);
  writeJump(Image.Bytes, Start + Bytes.size(), Where.Address + Where.Size);
  return Error::success();
}

Expected<protocol::RunResult> runProbe(Executor &Machine, const LinkedImage &Probe) {
  GuardedBuffer Counting{.Offset = protocol::BufferSizes[0] - 255};
  llvm::append_range(Counting.Bytes, llvm::reverse(llvm::seq_inclusive<uint8_t>(1, 255)));
  uint64_t End = protocol::bufferAddress(0, Counting.Size) + Counting.Size;
  LF_TRY(Outputs, Machine.run(Probe, {{{protocol::ImageAddress, {End}}, {Counting}}}));
  return Outputs.empty() ? protocol::RunResult{protocol::RunEnd::OtherFault} : Outputs[0].End;
}

Expected<bool> DistrustingExecutor::passesProbe(const KnownFault &Row, bool WithWorkaround) {
  LinkedImage Image;
  LF_CHECK(assembler().assemble((Row.Probe + "\nret\n").str()).moveInto(Image.Bytes));
  Image.Text = {{protocol::ImageAddress, Image.Bytes.size()}};
  auto IsOfRow = [&](unsigned Opcode) { return llvm::is_contained(rowsFor(Opcode), &Row); };
  if (WithWorkaround)
    for (const Instruction &I : assembler().find(Image, IsOfRow))
      if (fits(I, Row) && I.Size >= JumpSize)
        LF_CHECK(divert(Image, I, Row));

  LF_TRY(End, runProbe(*Inner, Image));
  return End.How == protocol::RunEnd::Returned && End.Value == Row.Expected;
}

Expected<Standing> DistrustingExecutor::standingOf(const KnownFault &Row) {
  if (auto Known = Standings.find(&Row); Known != Standings.end())
    return Known->second;
  LF_TRY(AsItIs, passesProbe(Row, false));
  if (AsItIs || IsHardware || !Row.Workaround)
    return Standings[&Row] = AsItIs ? Standing::Trusted : Standing::Distrusted;
  LF_TRY(Rewritten, passesProbe(Row, true));
  return Standings[&Row] = Rewritten ? Standing::WorkedAround : Standing::Distrusted;
}

Expected<std::vector<Affected>> DistrustingExecutor::findAffected(const LinkedImage &Image) {
  std::vector<Affected> Found;
  auto HasRows = [&](unsigned Opcode) { return !rowsFor(Opcode).empty(); };
  for (Instruction &I : assembler().find(Image, HasRows))
    for (const KnownFault *Row : rowsFor(I.Opcode)) {
      if (!fits(I, *Row))
        continue;
      LF_TRY(Here, standingOf(*Row));
      if (Here == Standing::Trusted)
        continue;
      bool CanWorkAround = Here == Standing::WorkedAround && I.Size >= JumpSize;
      Found.push_back({std::move(I), Row, CanWorkAround});
      break;
    }
  return Found;
}

Expected<std::vector<RunOutput>> DistrustingExecutor::run(const LinkedImage &Image,
                                                          ArrayRef<RunInput> Inputs) {
  if (IsHardware)
    return Inner->run(Image, Inputs);
  LF_TRY(Found, findAffected(Image));
  LinkedImage Patched{Image.Bytes, Image.Data, Image.ZeroSize};
  // Where each workaround starts, and the instruction that it stands for.
  std::map<uint64_t, uint64_t, std::greater<>> Origins;
  for (const Affected &Each : Found)
    if (Each.CanWorkAround) {
      Origins[protocol::ImageAddress + Patched.Bytes.size()] = Each.Where.Address;
      LF_CHECK(divert(Patched, Each.Where, *Each.Fault));
    }
  LF_TRY(Outputs, Inner->run(Patched, Inputs));
  for (RunOutput &Output : Outputs) {
    uint64_t &Address = Output.End.Instruction;
    if (auto Origin = Origins.lower_bound(Address);
        Origin != Origins.end() && Address < protocol::ImageAddress + Patched.Bytes.size())
      Address = Origin->second;
  }
  return std::move(Outputs);
}

Expected<std::optional<std::string>>
DistrustingExecutor::distrustedInstruction(const LinkedImage &Image) {
  LF_TRY(Found, findAffected(Image));
  for (const Affected &Each : Found)
    if (!Each.CanWorkAround)
      return Each.Fault->Name.str();
  // Some releases emit AVX10.2 as its drafts had it, which the emulator may take for anything.
  auto IsUnknown = [](unsigned Opcode) { return Opcode == Assembler::Undecodable; };
  if (!IsHardware && !assembler().find(Image, IsUnknown).empty())
    return "an instruction that LLVM " + std::to_string(LLVM_VERSION_MAJOR) + " cannot decode";
  return std::nullopt;
}

Expected<std::vector<ExecutorFault>> DistrustingExecutor::faults() {
  std::vector<ExecutorFault> Present;
  for (const KnownFault &Row : knownFaults()) {
    LF_TRY(Here, standingOf(Row));
    if (Here != Standing::Trusted)
      Present.push_back({Row.Name.str(), Row.Symptom.str(), Here == Standing::WorkedAround});
  }
  return Present;
}

std::unique_ptr<Executor> distrustEmulator(std::unique_ptr<Executor> Inner) {
  return std::make_unique<DistrustingExecutor>(std::move(Inner), /*IsHardware=*/false);
}

std::unique_ptr<Executor> distrustHardware(std::unique_ptr<Executor> Inner) {
  return std::make_unique<DistrustingExecutor>(std::move(Inner), /*IsHardware=*/true);
}

} // namespace lanefuzz::bochs
