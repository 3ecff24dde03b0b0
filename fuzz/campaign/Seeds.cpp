#include "fuzz/campaign/Seeds.h"

#include "fuzz/optimize/Extract.h"
#include "harness/intake/Input.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/runner/Worker.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/FileSystem.h"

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

Expected<std::vector<Case>> loadSeed(StringRef Path, const Architecture &Arch,
                                     const StopFlag *Stop) {
  LF_TRY(Loaded, loadInput(Path, {}, Stop));
  llvm::LLVMContext Context;
  LF_TRY(M, parseIR(Loaded.Cases.front(), Context));
  llvm::StripDebugInfo(*M);
  std::string Triple = tripleOf({}, M.get()).str();
  if (!Arch.handles(llvm::Triple(Triple)))
    return makeError("it is for " + Triple + ", and this campaign is for " + Arch.name());
  // The target alone says what each part is compiled for.
  M->setTargetTriple({});
  M->setDataLayout("");

  std::vector<Case> Parts;
  for (const llvm::Function &F : *M) {
    if (F.isDeclaration() || F.getInstructionCount() > MaxInstructions ||
        Parts.size() == MaxFunctions)
      continue;
    Target Tgt = Loaded.Cases[Parts.size() % Loaded.Cases.size()].Tgt;
    Tgt.Triple = Arch.handles(llvm::Triple(Tgt.Triple)) ? Tgt.Triple : Triple;
    Tgt.OptFlags.clear();
    llvm::erase_if(Tgt.Flags, [](const std::string &Flag) {
      return !Worker::foreignFlag({.Flags = {Flag}}).empty();
    });
    Parts.push_back({printIR(*extractFunction(F, MaxInstructions)), std::move(Tgt)});
  }
  if (Parts.empty())
    return makeError("it defines no function of up to " + Twine(MaxInstructions) + " instructions");
  return Parts;
}

} // namespace lanefuzz
