#include "harness/exec/Entry.h"

#include "harness/arch/Architecture.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// A function with a body, to which C code can pass up to six words in registers.
static const llvm::Function *findCallable(const llvm::Module &M, StringRef Name) {
  const llvm::Function *F = M.getFunction(Name);
  if (!F || F->isDeclaration() || F->hasPrivateLinkage() || F->isVarArg() ||
      F->getCallingConv() != llvm::CallingConv::C || F->arg_size() > MaxKernelBuffers)
    return nullptr;
  for (const llvm::Argument &Arg : F->args())
    if (Arg.hasPointeeInMemoryValueAttr() || Arg.hasNestAttr() || Arg.hasSwiftSelfAttr() ||
        Arg.hasSwiftErrorAttr() || Arg.hasAttribute(llvm::Attribute::SwiftAsync))
      return nullptr;
  return F;
}

static bool isPlainPointer(const llvm::Argument &Arg) {
  return Arg.getType()->isPointerTy() && Arg.getType()->getPointerAddressSpace() == 0;
}

const llvm::Function *findKernel(const llvm::Module &M) {
  const llvm::Function *F = findCallable(M, KernelName);
  return F && F->getReturnType()->isVoidTy() && !F->arg_empty() &&
                 llvm::all_of(F->args(), isPlainPointer)
             ? F
             : nullptr;
}

const llvm::Function *findMain(const llvm::Module &M) {
  const llvm::Function *F = findCallable(M, "main");
  if (!F || !F->getReturnType()->isIntegerTy(32))
    return nullptr;
  return F->arg_empty() || (F->getArg(0)->getType()->isIntegerTy(32) && F->arg_size() <= 3 &&
                            llvm::all_of(llvm::drop_begin(F->args()), isPlainPointer))
             ? F
             : nullptr;
}

/// Whether an llc flag lets the code differ from what the IR says, or leaves it unfinished.
static bool changesMeaning(StringRef Flag) {
  if (Flag == "-fp-contract=on" || Flag == "-fp-contract=off" || Flag.ends_with("=ieee") ||
      Flag.ends_with("=false"))
    return false;
  static constexpr StringRef Marks[] = {
      "fp-math", "fp-contract", "float-abi", "soft-float", "-recip",       "-stop-",
      "-start-", "-run-pass",   "-fp-mad",   "fpmad",      "emulated-tls", "stack-alignment"};
  return llvm::any_of(Marks, [&](StringRef Mark) { return Flag.contains(Mark); });
}

std::optional<std::string> reasonNotToRun(const llvm::Function &Entry, const Target &Tgt) {
  const llvm::Module &M = *Entry.getParent();
  if (Entry.hasFnAttribute(CompileOnlyAttribute))
    return "the program is marked as having no one right result";
  for (const std::string &Flag : Tgt.Flags)
    if (changesMeaning(Flag))
      return "with " + Flag + " the program has no one right result";

  llvm::SmallDenseSet<std::pair<void *, void *>> Seen;
  for (const llvm::Function &F : M)
    if (!F.isDeclaration() && Seen.insert({F.getFnAttribute("target-cpu").getRawPointer(),
                                           F.getFnAttribute("target-features").getRawPointer()})
                                  .second)
      if (std::optional<std::string> Reason = architectureOf(Tgt, &M).whyNotRunnable(
              tripleOf(Tgt, &M), enabledFeatures(Tgt, 22, &F)))
        return Reason;
  return std::nullopt;
}

std::string featuresNeeded(const llvm::Function &Entry, const Target &Tgt) {
  const Architecture &Arch = architectureOf(Tgt, Entry.getParent());
  std::vector<std::string> All = Arch.vectorFeatures(enabledFeatures(Tgt, 22, &Entry)), Needed;
  for (const std::string &Name : All)
    if (llvm::none_of(All, [&](StringRef Other) {
          return Arch.featureImplies(Other, Name) && !Arch.featureImplies(Name, Other);
        }))
      Needed.push_back(Name);
  return llvm::join(Needed, ", ");
}

} // namespace lanefuzz
