#include "fuzz/coverage/Coverage.h"

#include "fuzz/coverage/Combines.h"
#include "fuzz/coverage/Opcodes.h"
#include "harness/support/Files.h"

#include <unistd.h>

namespace lanefuzz {

Expected<SharedBytes> SharedBytes::create(size_t Size) {
  LF_TRY(File, makeMemoryFile());
  if (ftruncate(File.get(), Size) != 0)
    return systemError("cannot make shared memory");
  return adopt(std::move(File));
}

Expected<SharedBytes> SharedBytes::adopt(Descriptor File) {
  using llvm::sys::fs::mapped_file_region;
  SharedBytes Self;
  std::error_code Code;
  size_t Size = lseek(File.get(), 0, SEEK_END);
  Self.Region = mapped_file_region(File.get(), mapped_file_region::readwrite, Size, 0, Code);
  if (Code)
    return makeError("cannot map shared memory: " + Code.message());
  Self.File = std::move(File);
  return Self;
}

llvm::MutableArrayRef<CombineBlock> combineBlocksIn(const SharedBytes &Record) {
  static_assert(sizeof(CombineBlock) == 1);
  llvm::MutableArrayRef<uint8_t> Bytes = Record.bytes().drop_front(OpcodeLimit);
  return {reinterpret_cast<CombineBlock *>(Bytes.data()), Bytes.size()};
}

Expected<Coverage> Coverage::create() {
  Coverage Self;
  LF_CHECK(SharedBytes::create(OpcodeLimit).moveInto(Self.Record));
  return Self;
}

Error Coverage::addBlocks(const Toolchain &TC, StringRef Triple) {
  if (TC.Library.empty())
    return makeError(TC.NoFastPath);
  LF_TRY(Found, LibraryCode::load(TC.Library));
  LF_CHECK(SharedBytes::create(Found.Bytes.size()).moveInto(Patched));
  llvm::MutableArrayRef<uint8_t> Bytes = Patched.bytes();
  llvm::copy(Found.Bytes, Bytes.begin());
  Found.forEachBlock([&](size_t Offset) { Bytes[Offset] = Breakpoint; });

  Compiler Trial(TC, {});
  LF_CHECK(Trial.trace({Patched.descriptor(), Found.Address}));
  LF_TRY(Run, Trial.compile({"define void @f() { ret void }", {.Triple = DefaultTriple}}));
  if (!Run.succeeded() || Trial.takeBlocks().empty())
    return makeError("breakpoints do not work in " + TC.Library);
  // The file is sparse: only the pages that are used take memory.
  LF_CHECK(SharedBytes::create(OpcodeLimit + Found.Bytes.size()).moveInto(Record));
  Code = std::move(Found);
  findCombineBlocks(TC, Triple);
  return Error::success();
}

void Coverage::findCombineBlocks(const Toolchain &TC, StringRef Triple) {
  std::optional<FunctionMap> Map = llvm::expectedToOptional(FunctionMap::load(TC));
  if (Map && Map->namesLocalFunctions())
    Combines = findCombines(*Map, architectureFor(llvm::Triple(Triple)));
  llvm::MutableArrayRef<CombineBlock> Blocks = combineBlocksIn(Record);
  const LibraryFunction *Next = Combines.data(), *End = Next + Combines.size();
  Code->forEachBlock([&](size_t Offset) {
    while (Next != End && Next->Address + Next->Size <= Code->Address + Offset)
      ++Next;
    // Without names, any block may belong to a combine.
    if (!Combines.empty() && (Next == End || Code->Address + Offset < Next->Address))
      return;
    CombineOffsets.push_back(Offset);
    Blocks[Offset] = {.IsCombine = true, .Compiled = Patched.bytes()[Offset] != Breakpoint};
  });
}

llvm::MutableArrayRef<uint8_t> Coverage::opcodes() const {
  return Record.bytes().take_front(OpcodeLimit);
}

std::vector<FunctionCoverage> Coverage::byFunction() const {
  std::map<std::string, FunctionCoverage> ByName;
  for (const LibraryFunction &F : Combines) {
    FunctionCoverage &Sum = ByName[F.name()];
    Sum.Function = F.name();
    size_t Start = F.Address - Code->Address;
    for (const CombineBlock &Block : combineBlocksIn(Record).slice(Start, F.Size)) {
      Sum.Blocks += Block.IsCombine;
      Sum.Compiled += Block.Compiled;
      Sum.Run += Block.Run;
    }
  }
  auto Sums = llvm::make_second_range(ByName);
  return {Sums.begin(), Sums.end()};
}

std::optional<PatchedCode> Coverage::patchedCode() const {
  if (!Code)
    return std::nullopt;
  return PatchedCode{Patched.descriptor(), Code->Address};
}

uint64_t Coverage::blocksReached() const {
  uint64_t Count = 0;
  if (Code)
    Code->forEachBlock([&](size_t Offset) { Count += Patched.bytes()[Offset] != Breakpoint; });
  for (uint32_t Offset : CombineOffsets)
    Count += combineBlocksIn(Record)[Offset].Compiled && Patched.bytes()[Offset] == Breakpoint;
  return Count;
}

uint64_t Coverage::opcodesReached() const { return OpcodeLimit - llvm::count(opcodes(), 0); }

std::string Coverage::header() const { return "lanefuzz coverage 1 " + Code->Identity + "\n"; }

// The header, a byte for each opcode, a bit for each block that has no breakpoint, and then each
// CombineBlock. A file without the last part is read as if no program had been run.
std::string Coverage::save() const {
  if (!Code)
    return {};
  std::string Saved = header() + llvm::toStringRef(opcodes()).str();
  size_t Index = 0;
  Code->forEachBlock([&](size_t Offset) {
    if (Index % 8 == 0)
      Saved += '\0';
    Saved.back() |= (Patched.bytes()[Offset] != Breakpoint) << Index++ % 8;
  });
  for (uint32_t Offset : CombineOffsets)
    Saved += llvm::bit_cast<char>(combineBlocksIn(Record)[Offset]);
  return Saved;
}

bool Coverage::restore(StringRef Saved) {
  size_t Whole = Code ? save().size() : 0;
  bool HasCombines = Saved.size() == Whole;
  if (!Code || (!HasCombines && Saved.size() != Whole - CombineOffsets.size()) ||
      !Saved.consume_front(header()))
    return false;
  llvm::copy(Saved.take_front(OpcodeLimit), opcodes().begin());
  size_t Index = 0;
  Code->forEachBlock([&](size_t Offset) {
    if (Saved[OpcodeLimit + Index / 8] >> Index % 8 & 1)
      Patched.bytes()[Offset] = Code->Bytes[Offset];
    ++Index;
  });
  for (auto [Position, Offset] : llvm::enumerate(CombineOffsets)) {
    CombineBlock &Block = combineBlocksIn(Record)[Offset];
    if (HasCombines)
      Block = llvm::bit_cast<CombineBlock>(Saved.take_back(CombineOffsets.size())[Position]);
    Block.Compiled |= Patched.bytes()[Offset] != Breakpoint;
  }
  return true;
}

std::string coveragePath(StringRef Folder) { return joinPath(Folder, "coverage.bin"); }

Expected<std::vector<FunctionCoverage>> readFunctionCoverage(StringRef Folder,
                                                             const Toolchain &TC) {
  if (!llvm::sys::fs::exists(coveragePath(Folder)))
    return makeError(Folder + " has no coverage: a campaign saves it only without --blind, and "
                              "only for a compiler with a shared libLLVM");
  LF_TRY(Saved, readFile(coveragePath(Folder)));
  LF_TRY(Reached, Coverage::create());
  LF_CHECK(Reached.addBlocks(TC));
  if (!Reached.restore(Saved))
    return makeError("the coverage in " + Folder + " is not for " + TC.path() +
                     "; name the compiler that was fuzzed with --llvm");
  std::vector<FunctionCoverage> Functions = Reached.byFunction();
  if (Functions.empty())
    return makeError(TC.Library + " is stripped; install its static archives (llvm-" +
                     Twine(TC.Major) + "-dev) to get the names of its functions");
  return Functions;
}

} // namespace lanefuzz
