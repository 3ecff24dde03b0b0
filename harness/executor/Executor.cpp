#include "harness/executor/Executor.h"

#include "harness/arch/Architecture.h"

#include "llvm/IR/Module.h"

#include <set>

namespace lanefuzz {

Expected<std::vector<std::string>> Executor::missingFeatures(const CompiledCode &Code) {
  LF_TRY(Machine, features());
  const Architecture &Arch = architectureOf(Code.Tgt, Code.M);
  if (!Code.M)
    return Arch.missingOn(Machine, Code.Tgt, nullptr, Code.Object);
  std::set<std::string> Missing;
  llvm::SmallDenseSet<std::pair<void *, void *>> Seen;
  for (const llvm::Function &F : *Code.M)
    if (!F.isDeclaration() && Seen.insert({F.getFnAttribute("target-cpu").getRawPointer(),
                                           F.getFnAttribute("target-features").getRawPointer()})
                                  .second)
      for (std::string &Name : Arch.missingOn(Machine, Code.Tgt, &F, Code.Object))
        Missing.insert(std::move(Name));
  return std::vector(Missing.begin(), Missing.end());
}

} // namespace lanefuzz
