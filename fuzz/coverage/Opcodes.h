// The machine opcodes that a compile emitted: coverage that any llc gives.
#pragma once

#include "fuzz/coverage/Disassembler.h"

#include <map>
#include <vector>

namespace lanefuzz {

/// Above the number of opcodes that an architecture has.
inline constexpr unsigned OpcodeLimit = 1 << 15;

class OpcodeReader {
public:
  /// The opcode of each instruction in an object, in the numbering of the LLVM that we link. Empty
  /// for an architecture that lanefuzz has no tables for.
  std::vector<uint16_t> read(StringRef Object);

private:
  /// By llvm::Triple::ArchType.
  std::map<unsigned, Disassembler> Decoders;
};

} // namespace lanefuzz
