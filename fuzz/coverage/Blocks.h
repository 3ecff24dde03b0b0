// The basic blocks of a library that was built without instrumentation or symbols.
#pragma once

#include "harness/support/Error.h"

#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace lanefuzz {

class LibraryCode {
public:
  /// Disassembles the library on all cores, or reads what an earlier call left in the cache.
  /// KnownStarts, if given, are the Starts of a library with the same blocks, and save the work.
  static Expected<LibraryCode> load(StringRef Library, StringRef KnownStarts = {});

  /// The same for all copies of one build.
  std::string Identity;
  /// The whole pages that hold .text, and their distance from the load address.
  ArrayRef<uint8_t> Bytes;
  uint64_t Address = 0;
  /// Where Bytes start in the file.
  uint64_t FileOffset = 0;
  /// One bit for each of Bytes, set where a block starts.
  std::string Starts;

  bool startsBlock(size_t Offset) const { return Starts[Offset / 8] >> Offset % 8 & 1; }
  /// Calls Visit with each block's offset in Bytes, in order.
  void forEachBlock(llvm::function_ref<void(size_t)> Visit) const;

private:
  std::unique_ptr<llvm::MemoryBuffer> File;
};

} // namespace lanefuzz
