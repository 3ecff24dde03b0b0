#pragma once

#include "harness/support/Error.h"

#include "llvm/MC/MCInst.h"

#include <memory>

namespace llvm {
class MCInstrInfo;
class Triple;
} // namespace llvm

namespace lanefuzz {

/// Decodes machine code with the LLVM that we link. Make all of them on one thread, and use each on
/// one thread at a time.
class Disassembler {
public:
  /// For the machine that lanefuzz runs on.
  Disassembler();
  explicit Disassembler(const llvm::Triple &Triple);
  ~Disassembler();

  /// Decodes the instruction that Bytes starts with, and returns its size; 0 if there is none.
  uint64_t decode(ArrayRef<uint8_t> Bytes, llvm::MCInst &Into) const;
  /// Whether Inst, of that size, is a conditional jump with no prefix.
  bool isConditionalJump(const llvm::MCInst &Inst, uint64_t Size) const;
  const llvm::MCInstrInfo &instructions() const;

private:
  struct Parts;
  std::unique_ptr<Parts> Self;
};

} // namespace lanefuzz
