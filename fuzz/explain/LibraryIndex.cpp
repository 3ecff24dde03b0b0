#include "fuzz/explain/LibraryIndex.h"

namespace lanefuzz {

Expected<std::unique_ptr<LibraryIndex>> LibraryIndex::load(const Toolchain &TC) {
  LF_TRY(Functions, FunctionMap::load(TC));
  LF_TRY(Code, LibraryCode::load(TC.Library));
  return std::unique_ptr<LibraryIndex>(new LibraryIndex(std::move(Functions), std::move(Code)));
}

StringRef LibraryIndex::nameAt(uint32_t Address) const {
  const LibraryFunction *F = Functions.at(Address);
  if (!F)
    return "an unknown function";
  auto [Entry, IsNew] = Names.try_emplace(F);
  if (IsNew)
    Entry->second = F->Symbol.empty() ? llvm::formatv("function at {0:x}", F->Address) : F->name();
  return Entry->second;
}

std::vector<uint32_t> LibraryIndex::entriesOf(ArrayRef<StringRef> Wanted) const {
  std::vector<uint32_t> All;
  for (StringRef Name : Wanted) {
    auto [Entry, IsNew] = Entries.try_emplace(Name);
    if (IsNew)
      for (const LibraryFunction *F : Functions.named(Name))
        if (!F->isPart())
          Entry->second.push_back(F->Address);
    llvm::append_range(All, Entry->second);
  }
  return All;
}

std::vector<uint32_t> LibraryIndex::blocks() const {
  std::vector<uint32_t> Blocks;
  Code.forEachBlock([&](size_t Offset) { Blocks.push_back(Code.Address + Offset); });
  return Blocks;
}

std::optional<Branch> LibraryIndex::branchEnding(uint32_t Block) const {
  llvm::MCInst Inst;
  for (uint64_t At = Block - Code.Address;;) {
    uint64_t Size = Decoder.decode(Code.Bytes.drop_front(At), Inst);
    auto Address = uint32_t(Code.Address + At), Next = uint32_t(Address + Size);
    if (Size != 0 && Decoder.isConditionalJump(Inst, Size))
      return Branch{Address, uint32_t(Next + Inst.getOperand(0).getImm()), Next};
    At += Size;
    if (Size == 0 || At >= Code.Bytes.size() || (Code.Starts[At / 8] >> At % 8 & 1))
      return std::nullopt;
  }
}

} // namespace lanefuzz
