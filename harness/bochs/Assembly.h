// X86 machine code to text and back, in Intel's syntax.
#pragma once

#include "harness/executor/Linker.h"

namespace lanefuzz::bochs {

/// "vaddps zmm0 {k1} {z}, zmm1, dword ptr [rax + 8]{1to16}" in its parts.
struct Instruction {
  uint64_t Address = 0, Size = 0;
  unsigned Opcode = 0;
  /// With any prefix, as in "{vex} vpdpbusd".
  std::string Mnemonic;
  /// Without the mask. An address that was relative to RIP is absolute here, so that the
  /// instruction means the same wherever it is put.
  std::vector<std::string> Operands;
  /// "{k1}", or empty.
  std::string Mask;
  bool Zeroing = false;

  /// What follows the first operand: "{k1} {z}", "{k1}" or nothing.
  std::string masking() const { return Zeroing ? Mask + " {z}" : Mask; }
  std::string text() const;
};

class Assembler {
public:
  Assembler();
  ~Assembler();

  /// The machine code for lines that refer to no symbol outside them.
  Expected<std::string> assemble(StringRef Text) const;

  /// The opcode that find() gives to bytes that it cannot decode.
  static constexpr unsigned Undecodable = 0;

  /// The instructions of the image for whose opcode Wanted is true.
  std::vector<Instruction> find(const LinkedImage &Image,
                                llvm::function_ref<bool(unsigned Opcode)> Wanted) const;

  unsigned opcodeCount() const;
  /// LLVM's name for one form of an instruction, such as "VADDPSZrmbkz".
  StringRef opcodeName(unsigned Opcode) const;

private:
  struct Tables;
  std::unique_ptr<Tables> X86;
};

} // namespace lanefuzz::bochs
