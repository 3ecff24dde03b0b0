#include "reducers/lit/Miscompiles.h"

#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "reducers/passes/Edit.h"

#include "llvm/IR/IRBuilder.h"

namespace lanefuzz {

/// C with a kernel that calls Name, if that can be run here.
static std::optional<Case> withKernel(const Case &C, StringRef Name, unsigned Major) {
  llvm::LLVMContext Context;
  Draft D{llvm::expectedToOptional(parseIR(C, Context)).value_or(nullptr), C.Tgt, Kernel};
  llvm::Function *Callee = D.M ? D.M->getFunction(Name) : nullptr;
  if (!Callee || D.M->getNamedValue(KernelName) || !Executors().canRun({C.Tgt, D.M.get()}))
    return std::nullopt;
  auto *Entry =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(Context), false),
                             llvm::Function::ExternalLinkage, KernelName, *D.M);
  Entry->addFnAttrs({Context, Callee->getAttributes().getFnAttrs().removeAttribute(
                                  Context, llvm::Attribute::Memory)});
  auto *Block = llvm::BasicBlock::Create(Context, "", Entry);
  std::vector<llvm::Instruction *> Inputs;
  for (llvm::Argument &A : Callee->args())
    Inputs.push_back(makePlaceholder(A.getType(), Block));
  auto *Call =
      llvm::IRBuilder<>(Block).CreateCall(Callee, llvm::to_vector_of<llvm::Value *>(Inputs));
  Call->setCallingConv(Callee->getCallingConv());
  Call->setAttributes(Callee->getAttributes());
  finishWith(D, *Block, Call->getType()->isVoidTy() ? nullptr : Call);
  replaceWithInputs(D, Inputs);
  if (D.Abandoned || llvm::errorToBool(verifyIR(*D.M)))
    return std::nullopt;
  Case Runnable{printIR(*D.M, Major, C.Tgt.Triple.empty()), C.Tgt};
  return isCheckable(*D.M, Runnable) ? std::optional(Runnable) : std::nullopt;
}

bool miscompiles(Oracle &On, const Case &C, ArrayRef<std::string> Functions) {
  return llvm::any_of(Functions, [&](StringRef Name) {
    std::optional<Case> Runnable =
        Name == KernelName || Name == "main" ? C : withKernel(C, Name, On.toolchain().Major);
    std::optional<Outcome> Seen =
        Runnable ? llvm::expectedToOptional(On.judge(*Runnable, {.Repeat = false})) : std::nullopt;
    return Seen && Seen->Result == Verdict::WrongCode && Seen->Sig.Broad;
  });
}

} // namespace lanefuzz
