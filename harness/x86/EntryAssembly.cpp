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

/// It does what harness/executor/program/Enter.S does.
std::vector<std::string> x86EntryAssembly(const EntryRoutine &Routine,
                                          const llvm::StringSet<> &Features) {
  constexpr unsigned FilledBelow = 16384, FilledAbove = 1024;
  std::vector<std::string> Saved = {"rbx", "rbp", "r12", "r13", "r14", "r15"};
  std::vector<std::string> Registers = {"rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11"};
  llvm::append_range(Registers, Saved);

  std::vector<std::string> Lines = {
      llvm::formatv(".lcomm {0}.sp, 8; .text; {0}:", Routine.Name),
      forEach(Saved, R"(push %\r)") + llvm::formatv("; mov %rsp, {0}.sp(%rip)", Routine.Name).str(),
      llvm::formatv("movabs ${0:x}, %rsp; movabs ${1:x}, %rax", Routine.StackPointer,
                    Routine.Pattern),
      llvm::formatv("lea -{0}(%rsp), %rdi; mov ${1}, %ecx; rep stosq", FilledBelow,
                    (FilledBelow + FilledAbove) / 8)};
  if (Features.contains("avx512f")) {
    Lines.push_back(forRegisters(32, R"(vbroadcastsd (%rsp), %zmm\r)"));
    Lines.push_back(forRegisters(8, Features.contains("avx512bw") ? R"(kmovq %rax, %k\r)"
                                                                  : R"(kmovw %eax, %k\r)"));
  } else {
    Lines.push_back(forRegisters(16, Features.contains("avx")
                                         ? R"(vbroadcastsd (%rsp), %ymm\r)"
                                         : R"(movq %rax, %xmm\r; punpcklqdq %xmm\r, %xmm\r)"));
  }
  Lines.push_back(
      forEach(ArrayRef(Registers).drop_front(Routine.Arguments.size()), R"(mov %rax, %\r)"));
  for (auto [Value, Register] : llvm::zip(Routine.Arguments, Registers))
    Lines.push_back(llvm::formatv("movabs ${0:x}, %{1}", Value, Register));
  Lines.push_back(llvm::formatv("call {0}; mov {1}.sp(%rip), %rsp", Routine.Callee, Routine.Name));
  std::ranges::reverse(Saved);
  Lines.push_back(forEach(Saved, R"(pop %\r)") + "; ret");
  return Lines;
}

} // namespace lanefuzz
