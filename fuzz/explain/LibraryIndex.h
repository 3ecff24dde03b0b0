// The functions, basic blocks and branches of the library under test. An address is a distance from
// the library's load address.
#pragma once

#include "fuzz/coverage/Blocks.h"
#include "fuzz/coverage/Disassembler.h"
#include "harness/symbols/FunctionMap.h"

namespace lanefuzz {

struct Branch {
  /// The conditional jump, where it goes, and the instruction after it.
  uint32_t Address, Target, Next;
};

class LibraryIndex {
public:
  /// The first call for a build disassembles its library, which takes a few seconds.
  static Expected<std::unique_ptr<LibraryIndex>> load(const Toolchain &TC);

  const FunctionMap &functions() const { return Functions; }
  /// LibraryFunction::name() of the function at an address, or "function at 0x..." if it has none.
  StringRef nameAt(uint32_t Address) const;
  /// The first instruction of each function with one of these names.
  std::vector<uint32_t> entriesOf(ArrayRef<StringRef> Names) const;

  /// The start of every basic block, ascending.
  std::vector<uint32_t> blocks() const;
  /// The conditional jump that ends a block, if one does.
  std::optional<Branch> branchEnding(uint32_t Block) const;

private:
  LibraryIndex(FunctionMap Functions, LibraryCode Code)
      : Functions(std::move(Functions)), Code(std::move(Code)) {}

  FunctionMap Functions;
  LibraryCode Code;
  Disassembler Decoder;
  mutable std::map<const LibraryFunction *, std::string> Names;
  mutable llvm::StringMap<std::vector<uint32_t>> Entries;
};

} // namespace lanefuzz
