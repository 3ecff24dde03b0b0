// Passes that remove branches and blocks.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

void dropUnwinding(Function &F) {
  for (BasicBlock &Block : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

/// Runs every block once, each after those that dominate it.
static void flatten(Draft &D, Function &F) {
  dropUnwinding(F);
  if (any_of(F, [](BasicBlock &Block) { return isa<CallBrInst>(Block.getTerminator()); })) {
    D.Abandoned = true;
    return;
  }
  auto Order = to_vector(ReversePostOrderTraversal<Function *>(&F));
  SmallPtrSet<BasicBlock *, 16> Earlier;
  Instruction *Return = nullptr;
  for (BasicBlock *Block : Order) {
    for (PHINode &Phi : make_early_inc_range(Block->phis())) {
      auto *From = find_if(Phi.blocks(), [&](BasicBlock *B) { return Earlier.contains(B); });
      Phi.replaceAllUsesWith(Phi.getIncomingValueForBlock(*From));
      Phi.eraseFromParent();
    }
    Earlier.insert(Block);
    if (isa<ReturnInst>(Block->getTerminator()))
      Return = Block->getTerminator();
  }
  BasicBlock &Entry = F.getEntryBlock();
  Instruction *Last = Return ? Return->clone() : new UnreachableInst(F.getContext());
  for (BasicBlock *Block : Order) {
    Block->getTerminator()->eraseFromParent();
    if (Block != &Entry)
      Entry.splice(Entry.end(), Block);
  }
  Last->insertInto(&Entry, Entry.end());
  for (BasicBlock *Block : drop_begin(Order))
    Block->eraseFromParent();
}

void flattenFunctions(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M))
    if (F->size() > 1 && C.take())
      flatten(D, *F);
}

static void branchOnlyTo(Instruction &Terminator, unsigned Index) {
  if (auto *Invoke = dyn_cast<InvokeInst>(&Terminator)) {
    changeToCall(Invoke);
    return;
  }
  for (unsigned Other = 0; Other < Terminator.getNumSuccessors(); ++Other)
    if (Other != Index)
      Terminator.getSuccessor(Other)->removePredecessor(Terminator.getParent(),
                                                        /*KeepOneInputPHIs=*/true);
  IRBuilder<>(&Terminator).CreateBr(Terminator.getSuccessor(Index));
  Terminator.eraseFromParent();
}

static bool canEnd(Function &F) {
  return any_of(F, [](BasicBlock &Block) { return succ_empty(&Block); });
}

static void takeSuccessors(Draft &D, Chooser &C, bool First) {
  for (Function *F : definedFunctions(*D.M)) {
    bool Changed = false, CouldEnd = canEnd(*F);
    for (BasicBlock &Block : *F) {
      Instruction *Terminator = Block.getTerminator();
      unsigned Count = Terminator->getNumSuccessors();
      if (Count > 1 && isa<BranchInst, SwitchInst, IndirectBrInst, InvokeInst>(Terminator) &&
          C.take()) {
        branchOnlyTo(*Terminator, First ? 0 : Count - 1);
        Changed = true;
      }
    }
    if (!Changed)
      continue;
    EliminateUnreachableBlocks(*F);
    for (BasicBlock &Block : make_early_inc_range(*F))
      MergeBlockIntoPredecessor(&Block);
    D.Abandoned |= CouldEnd && !canEnd(*F); // An endless loop would make all its values dead.
  }
}

void takeFirstSuccessors(Draft &D, Chooser &C) { takeSuccessors(D, C, true); }
void takeLastSuccessors(Draft &D, Chooser &C) { takeSuccessors(D, C, false); }

void mergeBlocks(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M)) {
    if (any_of(drop_begin(*F), [](BasicBlock &Block) { return pred_empty(&Block); }) && C.take())
      EliminateUnreachableBlocks(*F);
    for (BasicBlock &Block : make_early_inc_range(drop_begin(*F))) {
      BasicBlock *Before = Block.getUniquePredecessor();
      auto *Jump = dyn_cast<BranchInst>(Block.getFirstNonPHIIt());
      if (Before && Before->getUniqueSuccessor()) {
        if (C.take())
          MergeBlockIntoPredecessor(&Block);
      } else if (Jump && Jump->isUnconditional() && C.take()) {
        TryToSimplifyUncondBranchFromEmptyBlock(&Block);
      }
    }
  }
}

} // namespace lanefuzz
