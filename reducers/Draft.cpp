#include "reducers/Draft.h"

#include "harness/exec/Witness.h"
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

Draft Draft::clone() const { return {CloneModule(*M), Tgt, Form, Major, Input}; }

bool Draft::isEntry(const Function &F) const {
  return isRun() && F.getName() == (Form == Called   ? StringRef(Input->Function)
                                    : Form == Kernel ? KernelName
                                                     : "main");
}

static void addType(Size &S, Type *Ty) {
  S.ElementTypes += elementRank(Ty->getScalarType());
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    S.VectorBits += uint64_t(Vector->getElementCount().getKnownMinValue()) *
                    (Ty->isPtrOrPtrVectorTy() ? 64 : Ty->getScalarSizeInBits()) *
                    (Ty->isScalableTy() ? 32 : 1); // More than any vscale that code is run with.
}

static void addInstruction(Size &S, const Instruction &I, Shape Form) {
  ++S.Instructions;
  S.Work += Form != Kernel || !isa<LoadInst, StoreInst, GetElementPtrInst>(I);
  S.Discarded += I.use_empty() && !I.getType()->isVoidTy();
  S.UnusualOperations += operationRank(I);
  addType(S, I.getType());
  for (const Use &Operand : I.operands()) {
    addType(S, Operand->getType());
    S.Constants += constantCost(Operand);
  }
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    S.Constants += maskCost(Shuffle->getShuffleMask());
}

static bool isCounter(const Instruction *I) {
  return isa<PHINode>(I) && any_of(I->users(), [I](const User *Step) {
           return is_contained(I->operands(), Step) && isa<Constant>(Step->operands().end()[-1]) &&
                  is_contained({Instruction::Add, Instruction::Sub},
                               cast<Instruction>(Step)->getOpcode());
         });
}

/// Whether some way out of L depends on a counter.
static bool makesProgress(const Loop &L) {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  SmallSetVector<const Instruction *, 8> Sources;
  for (const BasicBlock *Block : Exiting)
    Sources.insert(Block->getTerminator());
  for (size_t Next = 0; Next < Sources.size(); ++Next)
    for (const Value *Operand : Sources[Next]->operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand); Source && L.contains(Source))
        Sources.insert(Source);
  return any_of(Sources, isCounter);
}

static uint64_t countStuckLoops(Module &M) {
  uint64_t Count = 0;
  for (Function *F : definedFunctions(M)) {
    LoopInfo Loops{DominatorTree(*F)};
    Count += count_if(Loops.getLoopsInPreorder(), [](Loop *L) { return !makesProgress(*L); });
  }
  return Count;
}

static uint64_t countFoldable(Module &M) {
  std::vector<Instruction *> All = allInstructions(M);
  if (All.size() > FewInstructions)
    return FewInstructions + 1;
  if (All.size() <= 2) // One operation that fails only on constants is the bug itself.
    return 0;
  SimplifyQuery Query(M.getDataLayout());
  return count_if(All, [&](Instruction *I) { return simplifyInstruction(I, Query) != nullptr; });
}

Size measure(Draft &D) {
  Size S{.StuckLoops = D.isRun() ? countStuckLoops(*D.M) : 0, .Foldable = countFoldable(*D.M)};
  for (const Function &F : *D.M) {
    S.Functions += !F.isDeclaration();
    S.Blocks += F.size();
    S.Symbols += 1 + F.arg_size();
    for (const Instruction &I : instructions(F))
      addInstruction(S, I, D.Form);
  }
  for (const GlobalVariable &Global : D.M->globals())
    S.Symbols += 1 + Global.hasInitializer();
  S.Symbols += D.M->alias_size() + D.M->ifunc_size();
  S.Noise = countChoices(dropMetadata, D) + countChoices(dropNoise, D);
  S.Machine = targetCost(D);
  return S;
}

} // namespace lanefuzz
