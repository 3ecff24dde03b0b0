#include "fuzz/explain/Variants.h"

#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

namespace lanefuzz {

static bool canHide(const llvm::Use &Operand) {
  const auto *User = llvm::cast<llvm::Instruction>(Operand.getUser());
  llvm::Type *Type = Operand->getType();
  return (Type->isIntOrIntVectorTy() || Type->isFPOrFPVectorTy()) &&
         !llvm::isa<llvm::PHINode, llvm::GetElementPtrInst>(User) &&
         llvm::canReplaceOperandWithVariable(User, Operand.getOperandNo());
}

static void hide(llvm::Instruction &User, unsigned Index) {
  llvm::Value *Operand = User.getOperand(Index);
  llvm::IRBuilder<> Builder(&*User.getFunction()->getEntryBlock().getFirstInsertionPt());
  llvm::Value *Slot = Builder.CreateAlloca(Operand->getType());
  Builder.SetInsertPoint(&User);
  Builder.CreateStore(Operand, Slot, /*isVolatile=*/true);
  User.setOperand(Index, Builder.CreateLoad(Operand->getType(), Slot, /*isVolatile=*/true));
}

std::vector<Case> variantsOf(const Case &C, const llvm::Module &M, unsigned Major, size_t Limit) {
  std::vector<const llvm::Use *> Operands;
  for (const llvm::Function &F : M)
    for (const llvm::Instruction &I : llvm::instructions(F))
      for (const llvm::Use &Operand : I.operands())
        if (canHide(Operand))
          Operands.push_back(&Operand);

  std::vector<Case> Variants;
  size_t Count = std::min(Limit, Operands.size());
  for (size_t I = 0; I < Count; ++I) {
    const llvm::Use &Chosen = *Operands[I * Operands.size() / Count];
    llvm::ValueToValueMapTy Copies;
    std::unique_ptr<llvm::Module> Copy = llvm::CloneModule(M, Copies);
    hide(*llvm::cast<llvm::Instruction>(Copies[Chosen.getUser()]), Chosen.getOperandNo());
    if (!llvm::errorToBool(verifyIR(*Copy)))
      Variants.push_back({printIR(*Copy, Major, /*KeepTriple=*/true), C.Tgt, C.Input});
  }
  return Variants;
}

} // namespace lanefuzz
