// What a campaign has reached, in memory that all its jobs and workers share.
#pragma once

#include "fuzz/coverage/Blocks.h"
#include "harness/runner/Compiler.h"
#include "harness/support/Process.h"
#include "harness/symbols/FunctionMap.h"
#include "reports/CoverageReport.h"

#include "llvm/Support/FileSystem.h"

namespace lanefuzz {

/// A file in memory, mapped for reading and writing.
class SharedBytes {
public:
  static Expected<SharedBytes> create(size_t Size);
  /// Maps the whole of a file from create().
  static Expected<SharedBytes> adopt(Descriptor File);

  int descriptor() const { return File.get(); }
  llvm::MutableArrayRef<uint8_t> bytes() const {
    return {reinterpret_cast<uint8_t *>(Region.data()), Region.size()};
  }

private:
  Descriptor File;
  llvm::sys::fs::mapped_file_region Region;
};

/// The one-byte instruction that is written over the start of a block until it is reached.
inline constexpr uint8_t Breakpoint = 0xCC;

/// What is known of a block in a combine or a lowering. Unlike other blocks, such a block may get
/// its breakpoint back, so the code alone does not tell whether it has been reached.
struct CombineBlock {
  /// False for every other byte of the code.
  uint8_t IsCombine : 1;
  /// A program has reached it, and a program whose code was run and compared has.
  uint8_t Compiled : 1, Run : 1;
  /// How often its breakpoint was put back to wait for a program that is run.
  uint8_t Rearmed : 5;
};

/// The record that jobs share: a byte for each opcode, set once it has been emitted, and then a
/// CombineBlock for each byte of the code.
llvm::MutableArrayRef<CombineBlock> combineBlocksIn(const SharedBytes &Record);

class Coverage {
public:
  /// Starts with opcodes alone.
  static Expected<Coverage> create();

  /// Adds the blocks of TC's library, once a worker has shown that it can run with breakpoints.
  /// Triple chooses the backend whose combines are followed.
  Error addBlocks(const Toolchain &TC, StringRef Triple = DefaultTriple);

  /// See combineBlocksIn().
  int recordDescriptor() const { return Record.descriptor(); }
  /// For Compiler::trace(), if there are blocks.
  std::optional<PatchedCode> patchedCode() const;

  uint64_t blocksReached() const;
  uint64_t opcodesReached() const;

  /// Each combine and lowering once. Empty if the library's functions have no names.
  std::vector<FunctionCoverage> byFunction() const;

  std::string save() const;
  /// Takes up what save() gave. Returns false, and does nothing, if that was for another build.
  bool restore(StringRef Saved);

private:
  Coverage() = default;
  std::string header() const;

  void findCombineBlocks(const Toolchain &TC, StringRef Triple);
  llvm::MutableArrayRef<uint8_t> opcodes() const;

  SharedBytes Record, Patched;
  std::optional<LibraryCode> Code;
  std::vector<LibraryFunction> Combines;
  /// The offsets of the blocks that have a CombineBlock, ascending.
  std::vector<uint32_t> CombineOffsets;
};

/// Where a campaign folder keeps what Coverage::save() gives.
std::string coveragePath(StringRef Folder);

/// Coverage::byFunction() for the campaign in Folder, which fuzzed TC.
Expected<std::vector<FunctionCoverage>> readFunctionCoverage(StringRef Folder, const Toolchain &TC);

} // namespace lanefuzz
