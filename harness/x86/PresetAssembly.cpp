// The routine through which a wrong-code test calls its function, for the System V ABI.
#include "harness/x86/X86.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

/// Line once for each of Names, which it spells as \r.
static std::string forEach(ArrayRef<std::string> Names, const Twine &Line) {
  return (".irp r," + llvm::join(Names, ",") + "; " + Line + "; .endr").str();
}

static std::string forRegisters(unsigned Count, const Twine &Line) {
  return forEach(llvm::map_to_vector(llvm::seq(Count), [](unsigned N) { return llvm::utostr(N); }),
                 Line);
}

std::vector<std::string> x86PresetAssembly(const RegisterPreset &Preset,
                                           const llvm::StringSet<> &Features) {
  std::vector<std::string> Saved = {"rbx", "rbp", "r12", "r13", "r14", "r15"};
  std::vector<std::string> Free = {"rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11"};
  Free.erase(Free.begin(), Free.begin() + Preset.Arguments);
  llvm::append_range(Free, Saved);

  std::vector<std::string> Lines = {
      (".text; " + Preset.Name + ":").str(), forEach(Saved, R"(push %\r)"),
      llvm::formatv("movabs $0x{0}, %rax; push %rax", llvm::utohexstr(Preset.Pattern)),
      "mov $2048, %r10d; 1: push %rax; dec %r10d; jnz 1b; add $16384, %rsp"};
  if (Features.contains("avx512f")) {
    Lines.push_back(forRegisters(32, R"(vbroadcastsd (%rsp), %zmm\r)"));
    Lines.push_back(forRegisters(8, Features.contains("avx512bw") ? R"(kmovq %rax, %k\r)"
                                                                  : R"(kmovw %eax, %k\r)"));
  } else {
    Lines.push_back(forRegisters(16, Features.contains("avx")
                                         ? R"(vbroadcastsd (%rsp), %ymm\r)"
                                         : R"(movq %rax, %xmm\r; punpcklqdq %xmm\r, %xmm\r)"));
  }
  Lines.push_back(forEach(Free, R"(mov %rax, %\r)"));
  Lines.push_back(llvm::formatv("call {0}; pop %rax", Preset.Callee));
  std::ranges::reverse(Saved);
  Lines.push_back(forEach(Saved, R"(pop %\r)") + "; ret");
  return Lines;
}

} // namespace lanefuzz
