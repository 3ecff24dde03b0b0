// Passes over constant operands and shuffle masks.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

/// The operand, if it is a constant that stands for data, unlike a callee or an immediate.
static Constant *dataConstant(const Use &Operand) {
  auto *Value = dyn_cast<Constant>(Operand);
  const auto *I = cast<Instruction>(Operand.getUser());
  const auto *Call = dyn_cast<CallBase>(I);
  if (!Value || !isOrdinary(Value->getType()) || (Call && !Call->isArgOperand(&Operand)) ||
      I->isEHPad())
    return nullptr;
  return canReplaceOperandWithVariable(I, Operand.getOperandNo()) ? Value : nullptr;
}

static unsigned laneCount(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 0;
}

static uint64_t cost(const Constant &Value) {
  constexpr uint64_t Undefined = 1U << 20;
  if (isa<UndefValue>(Value))
    return isa<PoisonValue>(Value) ? Undefined : 2 * Undefined;
  if (Value.isNullValue())
    return Value.getType()->isPtrOrPtrVectorTy() ? Undefined : 1;
  if (Value.isOneValue() || Value.isAllOnesValue())
    return Value.isOneValue() ? 2 : 3;
  uint64_t Total = 4;
  if (isa<ConstantDataVector, ConstantVector>(Value) && !Value.getSplatValue())
    for (unsigned I = 0; I < laneCount(Value.getType()); ++I)
      Total += cost(*Value.getAggregateElement(I));
  return Total;
}

uint64_t constantCost(const Use &Operand) {
  const Constant *Value = dataConstant(Operand);
  return Value ? cost(*Value) : 0;
}

/// Whether a variable in place of this constant would make another operation of its user.
static bool isPosition(const Use &Operand) {
  const User *I = Operand.getUser();
  if (isa<UndefValue>(Operand))
    return false;
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return Operand.getOperandNo() == I->getNumOperands() - 1;
  return isa<AllocaInst>(I) || (isa<GetElementPtrInst>(I) && Operand.getOperandNo() > 0);
}

void constantsToArguments(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M)) {
    std::vector<Use *> Chosen;
    for (Instruction &I : instructions(*F))
      for (Use &Operand : I.operands())
        if (F->use_empty() && dataConstant(Operand) && !isPosition(Operand) && C.take())
          Chosen.push_back(&Operand);
    std::vector<Instruction *> Inputs;
    for (Use *Operand : Chosen) {
      auto *Shuffle = dyn_cast<ShuffleVectorInst>(Operand->getUser());
      if (Shuffle && Operand->getOperandNo() == 1 && isa<UndefValue>(*Operand))
        Operand->set(Shuffle->getOperand(0));
      else
        Operand->set(Inputs.emplace_back(
            makePlaceholder(Operand->get()->getType(), F->getEntryBlock().begin())));
    }
    replaceWithInputs(D, Inputs);
  }
}

static SmallVector<Constant *> plainerThan(Constant &Value, bool MayBePoison) {
  Type *Ty = Value.getType();
  SmallVector<Constant *> Plainer;
  if (!Ty->isPtrOrPtrVectorTy())
    Plainer.push_back(Constant::getNullValue(Ty));
  if (Ty->isIntOrIntVectorTy())
    Plainer.append({ConstantInt::get(Ty, 1), Constant::getAllOnesValue(Ty)});
  if (unsigned Lanes = laneCount(Ty))
    for (unsigned Lane : {0U, Lanes - 1})
      if (Constant *Element = Value.getAggregateElement(Lane); Element && !isa<UndefValue>(Element))
        Plainer.push_back(ConstantVector::getSplat(ElementCount::getFixed(Lanes), Element));
  if (MayBePoison && !isa<PoisonValue>(Value))
    Plainer.push_back(isa<UndefValue>(Value) ? PoisonValue::get(Ty)
                                             : Constant::replaceUndefsWith(
                                                   &Value, PoisonValue::get(Ty->getScalarType())));
  erase_if(Plainer, [&](Constant *Other) { return cost(*Other) >= cost(Value); });
  return Plainer;
}

void plainConstants(Draft &D, Chooser &C) {
  std::vector<Instruction *> All = allInstructions(*D.M);
  for (Instruction *I : All)
    for (Use &Operand : I->operands())
      if (Constant *Value = dataConstant(Operand); Value && All.size() <= FewInstructions)
        for (Constant *Plainer : plainerThan(*Value, !D.isRun()))
          if (C.take())
            return Operand.set(Plainer);
}

void zeroLanes(Draft &D, Chooser &C) {
  for (Instruction *I : allInstructions(*D.M))
    for (Use &Operand : I->operands()) {
      Constant *Value = dataConstant(Operand);
      if (!Value || !isa<ConstantDataVector, ConstantVector>(Value) || Value->getSplatValue())
        continue;
      SmallVector<Constant *> Lanes;
      for (unsigned Index = 0; Index < laneCount(Value->getType()); ++Index) {
        Constant *Lane = Value->getAggregateElement(Index);
        bool Clear = !Lane->isNullValue() && C.take();
        Lanes.push_back(Clear ? Constant::getNullValue(Lane->getType()) : Lane);
      }
      Operand.set(ConstantVector::get(Lanes));
    }
}

uint64_t maskCost(ArrayRef<int> Mask) {
  if (all_of(Mask, [](int Lane) { return Lane == 0; }))
    return 0;
  uint64_t Total = 1;
  for (auto [Index, Lane] : enumerate(Mask))
    Total += Lane < 0 ? 4 : size_t(Lane) == Index ? 0 : 1;
  return Total;
}

static std::vector<ShuffleVectorInst *> fixedShuffles(Module &M) {
  std::vector<ShuffleVectorInst *> Shuffles;
  for (Instruction *I : allInstructions(M))
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(I); Shuffle && laneCount(I->getType()))
      Shuffles.push_back(Shuffle);
  return Shuffles;
}

/// The identity shuffle's index for this lane, limited to the lanes that the operands have.
static int identityLane(const ShuffleVectorInst &Shuffle, size_t Index) {
  return Index % (2 * size_t(laneCount(Shuffle.getOperand(0)->getType())));
}

void plainShuffles(Draft &D, Chooser &C) {
  for (ShuffleVectorInst *Shuffle : fixedShuffles(*D.M)) {
    SmallVector<int> Splat, Identity, Defined;
    for (auto [Index, Lane] : enumerate(Shuffle->getShuffleMask())) {
      Splat.push_back(0);
      Identity.push_back(identityLane(*Shuffle, Index));
      Defined.push_back(std::max(Lane, 0));
    }
    for (ArrayRef<int> Mask : {ArrayRef(Splat), ArrayRef(Identity), ArrayRef(Defined)})
      if (maskCost(Mask) < maskCost(Shuffle->getShuffleMask()) && C.take())
        return Shuffle->setShuffleMask(Mask);
  }
}

void identityLanes(Draft &D, Chooser &C) {
  for (ShuffleVectorInst *Shuffle : fixedShuffles(*D.M)) {
    SmallVector<int> Mask(Shuffle->getShuffleMask());
    if (maskCost(Mask) == 0)
      continue;
    for (auto [Index, Lane] : enumerate(Mask))
      if (Lane != identityLane(*Shuffle, Index) && C.take())
        Lane = identityLane(*Shuffle, Index);
    Shuffle->setShuffleMask(Mask);
  }
}

} // namespace lanefuzz
