#include "fuzz/libfuzzer/InProcess.h"

#include "harness/arch/Architecture.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace lanefuzz {
namespace {

const llvm::Target &backendFor(const llvm::Triple &Triple) {
  [[maybe_unused]] static const bool Registered = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    return true;
  }();
  std::string Problem;
  return *llvm::TargetRegistry::lookupTarget(Triple, Problem);
}

struct Settings {
  std::optional<llvm::Reloc::Model> Relocation;
  std::optional<llvm::CodeModel::Model> CodeModel;
  bool Verify = false;
  bool ShowInstructions = false;
};

constexpr std::pair<StringRef, Settings> KnownFlags[] = {
    {"-relocation-model=pic", {.Relocation = llvm::Reloc::PIC_}},
    {"-relocation-model=static", {.Relocation = llvm::Reloc::Static}},
    {"-code-model=small", {.CodeModel = llvm::CodeModel::Small}},
    {"-code-model=medium", {.CodeModel = llvm::CodeModel::Medium}},
    {"-code-model=large", {.CodeModel = llvm::CodeModel::Large}},
    {"-verify-machineinstrs", {.Verify = true}},
    {"-asm-show-inst", {.ShowInstructions = true}},
};

Expected<Settings> readFlags(const Target &Tgt) {
  if (Tgt.ISel != Selector::Default)
    return makeError(selectorFlags(Tgt.ISel).front() + " needs a real llc");
  Settings All;
  for (StringRef Flag : Tgt.Flags) {
    const auto *Known = llvm::find_if(KnownFlags, [&](auto &Row) { return Row.first == Flag; });
    if (Known == std::end(KnownFlags))
      return makeError(Flag + " needs a real llc");
    const Settings &One = Known->second;
    All = {One.Relocation ? One.Relocation : All.Relocation,
           One.CodeModel ? One.CodeModel : All.CodeModel, All.Verify || One.Verify,
           All.ShowInstructions || One.ShowInstructions};
  }
  return All;
}

/// Refuses what LLVM would warn about, or abort on through no fault of its own.
Error checkTarget(const llvm::Module &M, const Target &Tgt, const llvm::Triple &Triple) {
  static const Capabilities Known = linkedCapabilities();
  if (!Triple.isX86())
    return makeError("only X86 is linked, not " + Triple.str());
  LF_CHECK(Known.check(Tgt));
  for (const llvm::Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (!enabledFeatures(Tgt, Known.Major, &F).contains(Triple.isX86_64() ? "64bit" : "32bit-mode"))
      return makeError("the CPU of @" + F.getName() + " does not suit " + Triple.str());
  }
  return Error::success();
}

/// llc applies -mattr after a function's own features; the target machine would ignore it.
void appendFeatures(llvm::Module &M, StringRef Features) {
  for (llvm::Function &F : M)
    if (StringRef Own = F.getFnAttribute("target-features").getValueAsString(); !Features.empty())
      F.addFnAttr("target-features", (Own + (Own.empty() ? "" : ",") + Features).str());
}

} // namespace

Capabilities linkedCapabilities() {
  Capabilities Known{.Major = LLVM_VERSION_MAJOR};
  Known.CPUs.insert_range(architectureOf({}).knownCPUs());
  Known.Features.insert_range(architectureOf({}).knownFeatures());
  for (llvm::Intrinsic::ID ID = 1; ID < llvm::Intrinsic::num_intrinsics; ++ID)
    Known.Intrinsics.insert(llvm::Intrinsic::getBaseName(ID));
  return Known;
}

Expected<std::string> compileInProcess(llvm::Module &M, const Target &Tgt) {
  llvm::Triple Triple = tripleOf(Tgt, &M);
  LF_CHECK(checkTarget(M, Tgt, Triple));
  LF_TRY(How, readFlags(Tgt));
  if (Tgt.CPU == "native")
    return makeError("-mcpu=native needs a real llc");

  llvm::TargetOptions Options;
  Options.UseInitArray = true;
  Options.MCOptions.ShowMCInst = Options.MCOptions.AsmVerbose = How.ShowInstructions;
  std::string Features = llvm::join(Tgt.Features, ",");
  std::unique_ptr<llvm::TargetMachine> Machine(backendFor(Triple).createTargetMachine(
      Triple, Tgt.CPU, Features, Options, How.Relocation, How.CodeModel,
      static_cast<llvm::CodeGenOptLevel>(Tgt.OptLevel.value_or(2))));
  M.setTargetTriple(Triple);
  M.setDataLayout(Machine->createDataLayout());
  appendFeatures(M, Features);
  // The machine verifier has no switch but the global one.
  llvm::cl::getRegisteredOptions()
      .lookup("verify-machineinstrs")
      ->addOccurrence(0, "verify-machineinstrs", How.Verify ? "true" : "false");
  // By default, a diagnosed error in the input would end the process.
  M.getContext().setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo *, void *) {});

  llvm::SmallString<0> Output;
  llvm::raw_svector_ostream OS(Output);
  { // The passes flush their output when they are destroyed.
    llvm::legacy::PassManager Passes;
    Passes.add(new llvm::TargetLibraryInfoWrapperPass(Triple));
    Machine->addPassesToEmitFile(Passes, OS, nullptr,
                                 How.ShowInstructions ? llvm::CodeGenFileType::AssemblyFile
                                                      : llvm::CodeGenFileType::ObjectFile,
                                 /*DisableVerify=*/false);
    Passes.run(M);
  }
  return Output.str().str();
}

} // namespace lanefuzz
