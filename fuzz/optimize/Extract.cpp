#include "fuzz/optimize/Extract.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

using namespace llvm;

std::unique_ptr<Module> extractFunction(const Function &F, size_t MaxInstructions) {
  SmallPtrSet<const Constant *, 32> Seen, Defined;
  SmallVector<const Constant *, 32> Pending = {&F};
  auto Follow = [&](const User &From) {
    for (const Value *Operand : From.operand_values())
      if (isa_and_nonnull<Constant>(Operand) && !isa<ConstantData>(Operand))
        Pending.push_back(cast<Constant>(Operand));
  };
  for (size_t Instructions = 0; !Pending.empty();) {
    const Constant *Next = Pending.pop_back_val();
    if (!Seen.insert(Next).second)
      continue;
    if (const auto *Body = dyn_cast<Function>(Next)) {
      if (Body != &F && Instructions + Body->getInstructionCount() > MaxInstructions)
        continue;
      Instructions += Body->getInstructionCount();
      for_each(instructions(*Body), Follow);
    }
    Defined.insert(Next);
    Follow(*Next);
  }

  ValueToValueMapTy Copies;
  auto Part = CloneModule(*F.getParent(), Copies,
                          [&](const GlobalValue *GV) { return Defined.contains(GV); });
  auto *Kept = cast<Function>(Copies[&F]);
  Kept->setLinkage(GlobalValue::ExternalLinkage);
  std::vector<GlobalValue *> Unused;
  for (GlobalValue &GV : Part->global_values())
    if (GV.removeDeadConstantUsers(); &GV != Kept && GV.use_empty())
      Unused.push_back(&GV);
  for (GlobalValue *GV : Unused)
    GV->eraseFromParent();
  return Part;
}

} // namespace lanefuzz
