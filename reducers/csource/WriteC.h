// A small module of LLVM IR as C with clang's vector extensions and builtins, one statement for
// each instruction. Nothing here checks that clang makes the same IR of it.
#pragma once

#include "llvm/IR/Module.h"

#include <optional>

namespace lanefuzz {

struct CProgram {
  std::string Text;
  /// What clang must be told for the text to mean the same, such as -ffast-math.
  std::vector<std::string> Flags;
};

/// A bug may show in only some of the ways to write one function.
struct CStyle {
  /// Functions that nothing calls take and return values through pointers, and masks as a byte for
  /// each lane. C's calling convention repacks small vectors and masks as integers.
  bool ThroughMemory = false;
  /// Vectors are repeated until the longest fills 128 bits, since a reducer leaves few lanes.
  bool FullVectors = false;
};

/// None if M is more than a few lines, or uses something that C cannot say.
std::optional<CProgram> writeC(const llvm::Module &M, CStyle Style);

} // namespace lanefuzz
