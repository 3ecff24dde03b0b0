#include "fuzz/coverage/Blocks.h"

#include "fuzz/coverage/Disassembler.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "harness/symbols/FunctionMap.h"

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Object/ObjectFile.h"

#include <thread>

namespace lanefuzz {
namespace {

/// Finds where the basic blocks of a function start, by a linear sweep over its code.
class BlockFinder {
public:
  explicit BlockFinder(ArrayRef<uint8_t> Bytes) : Bytes(Bytes) {
    const llvm::MCInstrInfo &Info = Decoder.instructions();
    for (unsigned Opcode = 0; Opcode < Info.getNumOpcodes(); ++Opcode) {
      const llvm::MCInstrDesc &Desc = Info.get(Opcode);
      StringRef Name = Info.getName(Opcode);
      bool Direct = Desc.isBranch() && !Desc.isIndirectBranch();
      Roles.push_back(Name.starts_with("NOOP") || Name == "INT3" || Name == "XCHG16ar" ? Padding
                      : Direct                                                         ? Jump
                      : Desc.isBranch() || Name.starts_with("RET")                     ? Leaves
                                                                                       : Plain);
    }
  }

  /// A breakpoint inside an instruction would change what the compiler does. So only what the sweep
  /// decoded as a start is marked, and a function that does not decode cleanly gets nothing.
  void sweep(size_t Begin, size_t Length) {
    size_t End = Begin + Length;
    IsInstruction.assign(Length, false);
    Leaders.clear();
    bool AfterBlock = true;
    for (size_t At = Begin; At < End;) {
      uint64_t Size = Decoder.decode(Bytes.slice(At, End - At), Inst);
      if (Size == 0)
        return;
      Role Does = Roles[Inst.getOpcode()];
      IsInstruction[At - Begin] = Does != Padding;
      if (Does != Padding && std::exchange(AfterBlock, Does != Plain))
        Leaders.push_back(At);
      At += Size;
      if (Does == Jump && Inst.size() > 0 && Inst.getOperand(0).isImm())
        Leaders.push_back(At + Inst.getOperand(0).getImm());
    }
    for (size_t Leader : Leaders)
      if (Leader >= Begin && Leader < End && IsInstruction[Leader - Begin])
        Found.push_back(Leader);
  }

  std::vector<uint32_t> Found;

private:
  enum Role : uint8_t { Plain, Padding, Jump, Leaves };
  ArrayRef<uint8_t> Bytes;
  Disassembler Decoder;
  std::vector<Role> Roles;
  llvm::MCInst Inst;
  std::vector<char> IsInstruction;
  std::vector<size_t> Leaders;
};

} // namespace

static std::string findBlocks(const LibraryCode &Code, ArrayRef<LibraryFunction> Functions) {
  std::vector<std::unique_ptr<BlockFinder>> Finders(std::min(availableCores(), 16U));
  for (auto &Finder : Finders)
    Finder = std::make_unique<BlockFinder>(Code.Bytes);
  std::atomic<size_t> Next = 0;
  std::vector<std::thread> Threads;
  Threads.reserve(Finders.size());
  for (auto &Finder : Finders)
    Threads.emplace_back([&] {
      for (size_t I; (I = Next++) < Functions.size();)
        Finder->sweep(Functions[I].Address - Code.Address, Functions[I].Size);
    });
  for (std::thread &Thread : Threads)
    Thread.join();

  std::string Starts(Code.Bytes.size() / 8, '\0');
  for (auto &Finder : Finders)
    for (uint32_t Offset : Finder->Found)
      Starts[Offset / 8] |= 1 << Offset % 8;
  return Starts;
}

Expected<LibraryCode> LibraryCode::load(StringRef Library, StringRef KnownStarts) {
  LF_TRY(Buffer, llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(Library, false, false)));
  LF_TRY(Object, llvm::object::ObjectFile::createELFObjectFile(*Buffer));
  LibrarySection Text = findSection(*Object, ".text");
  std::vector<LibraryFunction> Functions = unwindFunctions(*Object);
  if (Object->getArch() != llvm::Triple::x86_64 || Functions.empty())
    return makeError(Library + " has no table of x86-64 functions");

  constexpr uint64_t Page = 4096;
  LibraryCode Code;
  Code.Address = llvm::alignDown(Text.Address, Page);
  Code.FileOffset = Text.Contents.data() - Buffer->getBufferStart() - Text.Address % Page;
  Code.Bytes = llvm::arrayRefFromStringRef(Buffer->getBuffer().substr(
      Code.FileOffset, llvm::alignTo(Text.Address + Text.Contents.size(), Page) - Code.Address));
  // A build id survives patching, so the code itself is hashed. That takes 10 ms.
  Code.Identity = stableHash(llvm::toStringRef(Code.Bytes));
  Code.File = std::move(Buffer);

  // The hash at the end guards against a damaged file, which would plant breakpoints anywhere.
  std::string Cached = cachePath("blocks/" + Code.Identity);
  std::string Kept = llvm::expectedToOptional(readFile(Cached)).value_or("");
  Code.Starts = Kept.substr(0, Code.Bytes.size() / 8);
  if (Kept != Code.Starts + stableHash(Code.Starts)) {
    Code.Starts = KnownStarts.empty() ? findBlocks(Code, Functions) : KnownStarts.str();
    llvm::consumeError(makeFolder(cachePath("blocks")));
    llvm::consumeError(writeFile(Cached, Code.Starts + stableHash(Code.Starts)));
  }
  return Code;
}

void LibraryCode::forEachBlock(llvm::function_ref<void(size_t)> Visit) const {
  for (size_t I = 0; I < Starts.size(); ++I)
    for (unsigned Bits = uint8_t(Starts[I]); Bits; Bits &= Bits - 1)
      Visit(I * 8 + llvm::countr_zero(Bits));
}

} // namespace lanefuzz
