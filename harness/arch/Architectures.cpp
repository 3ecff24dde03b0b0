// The table of architectures, and the ways to choose one.
#include "harness/aarch64/AArch64.h"
#include "harness/arch/Architecture.h"
#include "harness/riscv/RISCV.h"
#include "harness/x86/X86.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

ArrayRef<const Architecture *> architectures() {
  static const Architecture *const All[] = {&x86Architecture(), &aarch64Architecture(),
                                            &riscvArchitecture()};
  return All;
}

ArrayRef<StringRef> Architecture::plainCPUs() const {
  static constexpr StringRef NoCPU[] = {""};
  return NoCPU;
}

static const Architecture &firstOrGeneric(llvm::function_ref<bool(const Architecture &)> Fits) {
  static const Architecture Generic;
  for (const Architecture *Arch : architectures())
    if (Fits(*Arch))
      return *Arch;
  return Generic;
}

const Architecture &architectureFor(const llvm::Triple &Triple) {
  return firstOrGeneric([&](const Architecture &Arch) { return Arch.handles(Triple); });
}

const Architecture &architectureOf(const Target &Tgt, const llvm::Module *M) {
  return architectureFor(tripleOf(Tgt, M));
}

const Architecture &architectureOfName(StringRef Name) {
  return firstOrGeneric([&](const Architecture &Arch) {
    return llvm::any_of(
        std::array{Arch.intrinsicPrefix(), Arch.nodePrefix()},
        [&](StringRef Prefix) { return !Prefix.empty() && Name.starts_with(Prefix); });
  });
}

llvm::Triple tripleOf(const Target &Tgt, const llvm::Module *M) {
  if (!Tgt.Triple.empty())
    return llvm::Triple(llvm::Triple::normalize(Tgt.Triple));
  return M && !M->getTargetTriple().empty() ? M->getTargetTriple() : llvm::Triple(DefaultTriple);
}

llvm::StringSet<> enabledFeatures(const Target &Tgt, unsigned Major, const llvm::Function *F) {
  return architectureOf(Tgt, F ? F->getParent() : nullptr).enabledFeatures(Tgt, Major, F);
}

std::optional<Misuse> findMisuse(const llvm::Module &M, const Target &Tgt, unsigned Major) {
  return architectureOf(Tgt, &M).findMisuse(M, Tgt, Major);
}

} // namespace lanefuzz
