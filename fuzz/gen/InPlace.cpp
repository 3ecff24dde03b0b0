#include "fuzz/gen/InPlace.h"

#include "fuzz/gen/Builder.h"
#include "fuzz/gen/Defined.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz {

using namespace llvm;

/// Stores a constant to exactly the bytes that Read reads. A loop may read them again, and an input
/// has to be deterministic.
static void overwrite(Builder &B, Instruction &Read) {
  Value *Pointer = Read.getOperand(0), *New = B.constant(Read.getType());
  if (auto *Load = dyn_cast<LoadInst>(&Read)) {
    B.IR.CreateAlignedStore(New, Pointer, Load->getAlign());
    return;
  }
  auto &Call = cast<IntrinsicInst>(Read);
  Align Alignment = Call.getParamAlign(0).valueOrOne();
  if (Call.getIntrinsicID() == Intrinsic::masked_load)
    B.IR.CreateMaskedStore(New, Pointer, Alignment, Call.getArgOperand(1));
  else if (Call.getIntrinsicID() == Intrinsic::masked_gather)
    B.IR.CreateMaskedScatter(New, Pointer, Alignment, Call.getArgOperand(1));
  else
    B.IR.CreateMaskedCompressStore(New, Pointer, {}, Call.getArgOperand(1));
}

/// Sends a result of the last block to where Load came from, if there is one of its type.
static bool redirectResult(Builder &B, LoadInst &Load) {
  BasicBlock &Last = *B.IR.GetInsertBlock();
  if (Load.getParent() != &Last && !Load.getParent()->isEntryBlock())
    return false;
  for (Instruction &I : Last)
    if (auto *Store = dyn_cast<StoreInst>(&I);
        Store && Store->getValueOperand()->getType() == Load.getType() &&
        Store->getPointerOperand()->stripInBoundsConstantOffsets() == B.buffer(Output) &&
        (Load.getParent() != &Last || Load.comesBefore(Store))) {
      Store->setOperand(1, Load.getPointerOperand());
      Store->setAlignment(Load.getAlign());
      return true;
    }
  return false;
}

void workInPlace(Builder &B) {
  SmallVector<Instruction *, 32> Reads;
  for (Instruction &I : instructions(B.function()))
    if (isInputRead(I) && !I.use_empty() && B.R.percent(60))
      Reads.push_back(&I);
  for (Instruction *Read : Reads) {
    if (auto *Load = dyn_cast<LoadInst>(Read); Load && B.R.oneIn(3) && redirectResult(B, *Load))
      continue;
    Instruction *Before = Read->getNextNode();
    while (!Before->isTerminator() && B.R.oneIn(3))
      Before = Before->getNextNode();
    IRBuilderBase::InsertPointGuard Restore(B.IR);
    B.IR.SetInsertPoint(Before);
    overwrite(B, *Read);
  }
}

} // namespace lanefuzz
