// The changes of Editor.h that need no new instructions.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/mutate/Editor.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace lanefuzz {

using namespace llvm;

static bool changed(Instruction &I) {
  dropPoisonFlags(I);
  return true;
}

bool changePredicate(Editor &E) {
  auto *Compare = cast_or_null<CmpInst>(E.pick(IsaPred<CmpInst>));
  if (!Compare)
    return false;
  Compare->setPredicate(drawPredicate(E.R, Compare->getOperand(0)->getType()));
  return changed(*Compare);
}

ArrayRef<unsigned> relatedOpcodes(const Instruction &I) {
  using Op = Instruction;
  static constexpr unsigned Integer[] = {Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or, Op::Xor},
                            Float[] = {Op::FAdd, Op::FSub, Op::FMul, Op::FDiv},
                            Shift[] = {Op::Shl, Op::LShr, Op::AShr},
                            Extend[] = {Op::ZExt, Op::SExt}, Convert[] = {Op::SIToFP, Op::UIToFP};
  for (ArrayRef<unsigned> Group : {ArrayRef(Integer), {Float}, {Shift}, {Extend}, {Convert}})
    if (is_contained(Group, I.getOpcode()))
      return Group;
  return {};
}

Instruction &replaceOpcode(Instruction &Old, unsigned Opcode) {
  Instruction *New = nullptr;
  if (Old.isCast())
    New = CastInst::Create(Instruction::CastOps(Opcode), Old.getOperand(0), Old.getType());
  else
    New = BinaryOperator::Create(Instruction::BinaryOps(Opcode), Old.getOperand(0),
                                 Old.getOperand(1));
  ReplaceInstWithInst(&Old, New);
  return *New;
}

bool changeOpcode(Editor &E) {
  Instruction *Old = E.pick([](Instruction &I) { return !relatedOpcodes(I).empty(); });
  if (!Old)
    return false;
  ArrayRef<unsigned> Group = relatedOpcodes(*Old);
  unsigned Opcode = *E.R.pickWeighted(Group, [&](unsigned Op) { return Op != Old->getOpcode(); });
  return changed(replaceOpcode(*Old, Opcode));
}

static bool hasPoisonOperand(const Instruction &I) {
  return any_of(I.operand_values(), mayHavePoison);
}

bool swapOperands(Editor &E) {
  auto Pairs = [](Instruction &I) {
    SmallVector<std::pair<Use *, Use *>, 4> Found;
    for (Use &First : I.operands())
      for (Use &Second : drop_begin(I.operands(), First.getOperandNo() + 1))
        if (First != Second && First->getType() == Second->getType() && !canCauseUB(First) &&
            !canCauseUB(Second))
          Found.emplace_back(&First, &Second);
    return Found;
  };
  Instruction *I = E.pick([&](Instruction &I) {
    return !isa<PHINode>(I) && I.getNumOperands() < 8 && !hasPoisonOperand(I) && !Pairs(I).empty();
  });
  if (!I)
    return false;
  auto [First, Second] = std::pair(E.R.pick(Pairs(*I)));
  First->swap(*Second);
  return changed(*I);
}

bool changeShuffle(Editor &E) {
  auto *Shuffle = cast_or_null<ShuffleVectorInst>(E.pick([&](Instruction &I) {
    return isa<ShuffleVectorInst>(I) && kindOf(I.getType()) &&
           (E.compileOnly() || (!mayHavePoison(&I) && !mayHavePoison(I.getOperand(0))));
  }));
  if (!Shuffle)
    return false;
  int Size = lanesOf(Shuffle->getOperand(0));
  int Limit = E.compileOnly() || !mayHavePoison(Shuffle->getOperand(1)) ? 2 * Size : Size;
  SmallVector<int, 64> Order(Shuffle->getShuffleMask());
  size_t Point = E.R.below(Order.size());
  if (E.R.oneIn(2))
    Order[Point] = E.R.between(-E.compileOnly(), Limit - 1);
  else if (E.R.oneIn(2))
    std::rotate(Order.begin(), Order.begin() + Point, Order.end());
  else
    for (int &Lane : Order)
      Lane = (Lane + 1 + Point) % Limit;
  Shuffle->setShuffleMask(Order);
  return changed(*Shuffle);
}

/// Another legal value for a constant that the builder cannot replace, or null.
static Constant *otherImmediate(Editor &E, Use &Operand) {
  auto &I = *cast<Instruction>(Operand.getUser());
  Type *T = Operand->getType();
  if (!isa<Constant>(Operand) || !(kindOf(T) & Ints))
    return nullptr;
  if (I.isShift() && Operand.getOperandNo() == 1)
    return number(T, E.R.below(T->getScalarSizeInBits()));
  if (isa<ExtractElementInst>(I) && Operand.getOperandNo() == 1)
    return number(T, E.R.below(lanesOf(I.getOperand(0))));

  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  ArrayRef<uint8_t> Legal =
      E.tables().Arch.legalImmediates(Call->getIntrinsicID(), Operand.getOperandNo(), E.features());
  return Legal.empty() ? nullptr : number(T, E.R.pick(Legal));
}

bool changeImmediate(Editor &E) {
  auto Changeable = [&](Use &Operand) { return otherImmediate(E, Operand) != nullptr; };
  Instruction *I = E.pick([&](Instruction &I) { return any_of(I.operands(), Changeable); });
  if (!I)
    return false;
  auto Operands = I->operands();
  Use &Operand = *E.R.pickWeighted(Operands, Changeable);
  Operand.set(otherImmediate(E, Operand));
  return changed(*I);
}

bool removeEffect(Editor &E) {
  auto Removable = [&](Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      // Nothing that is loaded from these two is taken to be deterministic.
      const Value *Object = getUnderlyingObject(Store->getPointerOperand());
      return E.compileOnly() || Object == findBuffer(E.F, Output) || isa<AllocaInst>(Object);
    }
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->mayHaveSideEffects() && !Call->isMustTailCall() &&
           (Call->use_empty() || kindOf(Call->getType()));
  };
  Instruction *I = count_if(instructions(E.F), Removable) > 1 ? E.pick(Removable) : nullptr;
  if (!I)
    return false;
  // Without any markers, an alloca is live throughout.
  if (I->isLifetimeStartOrEnd() && isa<AllocaInst>(I->getOperand(0)))
    for (User *Other : make_early_inc_range(I->getOperand(0)->users()))
      if (Other != I && cast<Instruction>(Other)->isLifetimeStartOrEnd())
        cast<Instruction>(Other)->eraseFromParent();
  dropPoisonFlags(*I);
  if (!I->use_empty())
    I->replaceAllUsesWith(zeroLike(I));
  I->eraseFromParent();
  return true;
}

bool removeBranch(Editor &E) {
  Instruction *Branch = E.pick(
      [](Instruction &I) { return isa<BranchInst, SwitchInst>(I) && I.getNumSuccessors() > 1; });
  if (!Branch)
    return false;
  // A generated loop ends on a false condition.
  Branch->setOperand(0, zeroLike(Branch->getOperand(0)));
  ConstantFoldTerminator(Branch->getParent());
  EliminateUnreachableBlocks(E.F);
  for (BasicBlock &Block : make_early_inc_range(E.F))
    MergeBlockIntoPredecessor(&Block);
  return true;
}

} // namespace lanefuzz
