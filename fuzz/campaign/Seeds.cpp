#include "fuzz/campaign/Seeds.h"

#include "harness/intake/Input.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/runner/Worker.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {
namespace fs = llvm::sys::fs;

/// Of one file. Each function costs a pass over the module's globals.
static constexpr size_t MaxFunctions = 500, MaxInstructions = 600;

Expected<std::vector<std::string>> findSeeds(StringRef Path) {
  if (fs::is_regular_file(Path))
    return std::vector<std::string>{Path.str()};
  std::vector<std::string> Files;
  std::error_code Code;
  for (fs::recursive_directory_iterator It(Path, Code, /*follow_symlinks=*/false), End;
       It != End && !Code; It.increment(Code))
    if (StringRef Name = It->path(); Name.ends_with(".ll") || Name.ends_with(".bc"))
      Files.push_back(Name.str());
  if (Code)
    return makeError("cannot read the seeds in " + Path + ": " + Code.message());
  if (Files.empty())
    return makeError(Path + " holds no .ll or .bc file to use as a seed");
  llvm::sort(Files);
  return Files;
}

Error checkStoredFlags(const Target &Tgt) {
  std::string Flag = Worker::foreignFlag(Tgt);
  return Flag.empty() ? Error::success() : makeError("the flag " + Flag + " is not taken");
}

static std::unique_ptr<llvm::Module> extract(const llvm::Function &F) {
  llvm::ValueToValueMapTy Map;
  auto Part =
      llvm::CloneModule(*F.getParent(), Map, [&](const llvm::GlobalValue *GV) { return GV == &F; });
  auto *Kept = llvm::cast<llvm::Function>(Map[&F]);
  Kept->setLinkage(llvm::GlobalValue::ExternalLinkage);
  std::vector<llvm::GlobalValue *> Unused;
  for (llvm::GlobalValue &GV : Part->global_values())
    if (GV.removeDeadConstantUsers(); &GV != Kept && GV.use_empty())
      Unused.push_back(&GV);
  for (llvm::GlobalValue *GV : Unused)
    GV->eraseFromParent();
  return Part;
}

Expected<std::vector<Case>> loadSeed(StringRef Path) {
  LF_TRY(Loaded, loadInput(Path));
  llvm::LLVMContext Context;
  LF_TRY(M, parseIR(Loaded.Cases.front(), Context));
  llvm::StripDebugInfo(*M);
  std::string Triple = M->getTargetTriple().empty() ? DefaultTriple : M->getTargetTriple().str();
  if (!llvm::Triple(Triple).isX86())
    return makeError("it is for " + Triple + ", and programs are mutated for X86 only");

  std::vector<Case> Parts;
  for (const llvm::Function &F : *M) {
    if (F.isDeclaration() || F.getInstructionCount() > MaxInstructions ||
        Parts.size() == MaxFunctions)
      continue;
    Target Tgt = Loaded.Cases[Parts.size() % Loaded.Cases.size()].Tgt;
    Tgt.Triple = Tgt.Triple.empty() ? Triple : Tgt.Triple;
    Tgt.OptFlags.clear();
    Tgt.ISel = Selector::Default;
    llvm::erase_if(Tgt.Flags, [](const std::string &Flag) {
      return !Worker::foreignFlag({.Flags = {Flag}}).empty();
    });
    Parts.push_back({printIR(*extract(F)), std::move(Tgt)});
  }
  if (Parts.empty())
    return makeError("it defines no function of up to " + Twine(MaxInstructions) + " instructions");
  return Parts;
}

} // namespace lanefuzz
