// Writes the assembly that stands in for one instruction.
#pragma once

#include "harness/bochs/Assembly.h"

namespace lanefuzz::bochs {

/// Whatever it borrows is put back at the end. It leaves the flags and the stack alone.
class Rewriter {
public:
  explicit Rewriter(const Instruction &Original);

  const Instruction &Original;

  const std::string &operand(unsigned Index) const { return Original.Operands[Index]; }
  /// 'x', 'y' or 'z': the size of the destination, be it a register or "zmmword ptr".
  char width() const { return operand(0)[0]; }

  void line(const Twine &Text) { Body += (Text + "\n").str(); }
  template <typename... Strings> void emit(const Twine &Mnemonic, const Strings &...Operands) {
    emit(Instruction{.Mnemonic = Mnemonic.str(), .Operands = {std::string(Operands)...}});
  }
  void emit(const Instruction &I);

  /// A vector register below 16 that the instruction does not name. By default, of width().
  std::string temporary(char Width = 0);
  /// A temporary with Value in each quadword.
  std::string splat(uint64_t Value, char Width = 0);
  /// The operand as a register. Memory is loaded as elements of LaneBits, under Mask if there is
  /// one, so that lanes which are masked off cannot fault.
  std::string inRegister(const std::string &Operand, unsigned LaneBits, StringRef Mask = {},
                         char Width = 0);
  /// Moves a register to the destination, under the instruction's mask.
  void writeResult(const std::string &Register, unsigned LaneBits);
  /// Sets MXCSR until the end.
  void setFloatControl(uint32_t Value);
  /// A memory operand for Size bytes of the rewriter's own, such as "[570421248]".
  std::string scratch(unsigned Size);

  std::string finish() const { return Save + Body + Restore; }

private:
  std::string Save, Body, Restore;
  /// A bit for each vector register that is named or borrowed.
  uint32_t Taken = 0;
  unsigned ScratchUsed = 0;
};

/// The same vector register at another width.
inline std::string resized(const std::string &Register, char Width) {
  return Width + Register.substr(1);
}

inline bool isMemory(StringRef Operand) { return Operand.contains('['); }

} // namespace lanefuzz::bochs
