#include "harness/intake/Triples.h"

#include "harness/arch/Subtarget.h"
#include "harness/signature/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace lanefuzz {
namespace {

struct Backend {
  /// How titles, passes and nodes spell it, and the headers of its intrinsics, separated by spaces.
  StringRef Names;
  StringRef IntrinsicPrefix;
  StringRef Triple;
};

/// Where several know a feature, the first is taken.
constexpr Backend Backends[] = {
    {"AArch64 ARM64 SVE SME arm_neon.h arm_sve.h arm_sme.h", "@llvm.aarch64.",
     "aarch64-unknown-linux-gnu"},
    {"RISCV RISC-V RV64 RVV riscv_vector.h", "@llvm.riscv.", "riscv64-unknown-linux-gnu"},
    {"RV32", "", "riscv32-unknown-linux-gnu"},
    {"ARM Thumb2 MVE arm_mve.h", "@llvm.arm.", "armv7-unknown-linux-gnueabihf"},
    {"PowerPC PPC altivec.h", "@llvm.ppc.", "powerpc64le-unknown-linux-gnu"},
    {"SystemZ s390x", "@llvm.s390.", "s390x-unknown-linux-gnu"},
    {"WebAssembly Wasm wasm_simd128.h", "@llvm.wasm.", "wasm32-unknown-unknown"},
    {"LoongArch lsxintrin.h lasxintrin.h", "@llvm.loongarch.", "loongarch64-unknown-linux-gnu"},
    {"AMDGPU", "@llvm.amdgcn.", "amdgcn-amd-amdhsa"},
    {"NVPTX", "@llvm.nvvm.", "nvptx64-nvidia-cuda"},
    {"Hexagon", "@llvm.hexagon.", "hexagon-unknown-linux-musl"},
    {"Mips", "@llvm.mips.", "mips64el-unknown-linux-gnuabi64"}};

StringRef tripleNamed(StringRef Name) {
  for (const Backend &Row : Backends)
    for (StringRef Spelling : llvm::split(Row.Names, ' '))
      if (Spelling.equals_insensitive(Name))
        return Row.Triple;
  return {};
}

StringRef tripleThatKnows(const Target &Tgt) {
  if ((Tgt.CPU.empty() && Tgt.Features.empty()) || backendKnows(DefaultTriple, Tgt))
    return {};
  const Backend *Row =
      llvm::find_if(Backends, [&](const Backend &Each) { return backendKnows(Each.Triple, Tgt); });
  return Row == std::end(Backends) ? "" : Row->Triple;
}

} // namespace

std::string tripleSpelledIn(StringRef Title) {
  static const Pattern Shape(R"(\w+(?:-\w+){2,3})");
  for (const Groups &Each : Shape.findAll(Title))
    if (llvm::Triple(Each[0]).getArch() != llvm::Triple::UnknownArch)
      return Each[0].str();
  return {};
}

std::string tripleOfTitle(StringRef Title) {
  static const Pattern Word(R"([\w-]+)");
  for (const Groups &Each : Word.findAll(Title))
    if (StringRef Triple = tripleNamed(Each[0]); !Triple.empty())
      return Triple.str();
  return tripleSpelledIn(Title);
}

std::string tripleMentionedIn(StringRef Line) {
  static const Pattern Exact(R"(^(?:Target|host): (\w+(?:-[\w.]+)+)\s*$)");
  static const Pattern Name(
      R"(\[([\w-]+)\]|\b(\w+)ISD::|Running pass '([\w-]+) |^#include <(\w+\.h)>)");
  if (StringRef Triple = Exact.group(Line); !Triple.empty())
    return Triple.str();
  for (const Groups &Each : Name.findAll(Line.take_front(300)))
    for (StringRef Word : llvm::drop_begin(Each))
      if (StringRef Triple = tripleNamed(Word); !Triple.empty())
        return Triple.str();
  return {};
}

std::string tripleOfClangFlags(ArrayRef<std::string> Flags) {
  static constexpr std::pair<StringRef, StringRef> Prefixes[] = {
      {"armv8-m", "ARM"}, {"armv8.1-m", "ARM"}, {"armv8", "AArch64"}, {"armv9", "AArch64"},
      {"armv", "ARM"},    {"rv64", "RV64"},     {"rva2", "RV64"},     {"rv32", "RV32"}};
  for (StringRef Name : llvm::reverse(Flags)) {
    if (!Name.consume_front("-march=") && !Name.consume_front("-mcpu="))
      continue;
    for (auto [Prefix, Backend] : Prefixes)
      if (Name.starts_with(Prefix))
        return tripleNamed(Backend).str();
    return tripleThatKnows({.CPU = Name.split('+').first.str()}).str();
  }
  return {};
}

bool hasDefaultArchitecture(StringRef Triple) {
  return llvm::Triple(llvm::Triple::normalize(Triple)).get64BitArchVariant().getArch() ==
         llvm::Triple(DefaultTriple).getArch();
}

void inferTriple(StringRef IR, StringRef Mentioned, Target &Tgt,
                 std::vector<std::string> &Repairs) {
  if (!Tgt.Triple.empty() || IR.contains("target triple") ||
      llvm::any_of(Tgt.Flags, [](StringRef Flag) { return Flag.starts_with("-march="); }))
    return;
  auto Take = [&](StringRef Triple, StringRef Why) {
    if (!Tgt.Triple.empty() || Triple.empty())
      return;
    Tgt.Triple = Triple;
    Repairs.push_back(("no triple is given, so took " + Triple + " from " + Why).str());
  };
  for (const Backend &Row : Backends)
    if (!Row.IntrinsicPrefix.empty() && IR.contains(Row.IntrinsicPrefix))
      Take(Row.Triple, "the intrinsics");
  if (!Mentioned.empty() && !hasDefaultArchitecture(Mentioned) && backendKnows(Mentioned, Tgt))
    Take(Mentioned, "the text");
  Take(tripleThatKnows(Tgt), "the CPU and features");
}

} // namespace lanefuzz
