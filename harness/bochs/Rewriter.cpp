#include "harness/bochs/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz::bochs {

Rewriter::Rewriter(const Instruction &Original) : Original(Original) {
  for (StringRef Operand : Original.Operands)
    for (StringRef Rest : llvm::drop_begin(llvm::split(Operand, "mm")))
      if (unsigned Number = 0; !Rest.consumeInteger(10, Number))
        Taken |= 1U << Number;
}

void Rewriter::emit(const Instruction &I) {
  // Bochs scales the 8-bit displacements of several instructions wrongly.
  line((llvm::any_of(I.Operands, isMemory) ? "{disp32} " : "") + I.text());
}

std::string Rewriter::scratch(unsigned Size) {
  ScratchUsed += Size;
  return "[" + std::to_string(protocol::ScratchAddress + ScratchUsed - Size) + "]";
}

std::string Rewriter::temporary(char Width) {
  unsigned Number = llvm::countr_one(Taken);
  Taken |= 1U << Number;
  std::string Register = "zmm" + std::to_string(Number), Slot = scratch(64);
  Save += "vmovdqu64 " + Slot + ", " + Register + "\n";
  Restore += "vmovdqu64 " + Register + ", " + Slot + "\n";
  return resized(Register, Width ? Width : width());
}

std::string Rewriter::splat(uint64_t Value, char Width) {
  std::string Register = temporary(Width);
  line("jmp 2f\n1: .quad " + Twine(Value) + "\n2: vpbroadcastq " + Register + ", [rip + 1b]");
  return Register;
}

std::string Rewriter::inRegister(const std::string &Operand, unsigned LaneBits, StringRef Mask,
                                 char Width) {
  if (!isMemory(Operand))
    return Operand;
  auto [Memory, Broadcast] = StringRef(Operand).split('{');
  std::string Register = temporary(Width);
  emit({.Mnemonic = Broadcast.empty()
                        ? "vmovdqu" + std::to_string(LaneBits)
                        : std::string("vpbroadcast") + "bwdq"[llvm::Log2_32(LaneBits / 8)],
        .Operands = {Register, Memory.str()},
        .Mask = Mask.str()});
  return Register;
}

void Rewriter::writeResult(const std::string &Register, unsigned LaneBits) {
  Instruction Move = Original;
  Move.Mnemonic = "vmovdqu" + std::to_string(LaneBits);
  Move.Operands = {operand(0), resized(Register, width())};
  emit(Move);
}

void Rewriter::setFloatControl(uint32_t Value) {
  std::string Old = scratch(4), New = scratch(4);
  line("stmxcsr " + Old + "\nmov dword ptr " + New + ", " + Twine(Value) + "\nldmxcsr " + New);
  Restore += "ldmxcsr " + Old + "\n";
}

} // namespace lanefuzz::bochs
