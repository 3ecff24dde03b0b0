// Passes that remove instructions, or put plainer ones in their place.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

static void replace(Instruction &I, Value *With) {
  I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

/// The instructions that no side effect or terminator depends on. Finds dead cycles too.
static std::vector<Instruction *> deadInstructions(Function &F) {
  SmallPtrSet<Instruction *, 32> Live;
  SmallVector<Instruction *> Pending;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && Live.insert(&I).second)
      Pending.push_back(&I);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand); Source && Live.insert(Source).second)
        Pending.push_back(Source);
  std::vector<Instruction *> Dead;
  for (Instruction &I : instructions(F))
    if (!Live.contains(&I))
      Dead.push_back(&I);
  return Dead;
}

void dropDeadCode(Draft &D, Chooser &C) {
  for (Function &F : *D.M) {
    std::vector<Instruction *> Dead = deadInstructions(F);
    erase_if(Dead, [&](Instruction *) { return !C.take(); });
    for (Instruction *I : Dead)
      I->dropAllReferences();
    for (Instruction *I : Dead)
      if (I->use_empty())
        I->eraseFromParent();
      else
        D.Abandoned = true;
  }
}

void dropEffects(Draft &D, Chooser &C) {
  for (Instruction *I : allInstructions(*D.M))
    if (I->use_empty() && I->mayHaveSideEffects() && !I->isTerminator() && !I->isEHPad() &&
        C.take())
      I->eraseFromParent();
  for (Function *F : definedFunctions(*D.M))
    if (!D.isRun() && F->use_empty() && !F->getReturnType()->isVoidTy())
      for (BasicBlock &Block : *F)
        if (isa<ReturnInst>(Block.getTerminator())) {
          if (C.take()) {
            Block.getTerminator()->eraseFromParent();
            finishWith(D, Block, nullptr);
          }
          break;
        }
}

static bool isReplaceable(const Instruction &I) {
  return isOrdinary(I.getType()) && !I.isTerminator() && !I.isEHPad();
}

static bool takesInputs(const Draft &D, const Function &F) { return !D.isRun() || D.isEntry(F); }

void valuesToInputs(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M)) {
    std::vector<Instruction *> Chosen;
    for (Instruction &I : instructions(*F)) {
      bool IsInput = D.Form == Kernel && isa<LoadInst>(I) && isa<Argument>(I.getOperand(0));
      if (takesInputs(D, *F) && isReplaceable(I) && !IsInput && C.take())
        Chosen.push_back(&I);
    }
    if (!Chosen.empty())
      replaceWithInputs(D, Chosen, valuesOnInput(D, Chosen));
  }
}

/// A mask from an argument or from memory is lowered unlike one that is computed. This gives a
/// computed mask its plainest source.
void masksToCompares(Draft &D, Chooser &C) {
  std::vector<Instruction *> All = allInstructions(*D.M);
  for (Instruction *I : All) {
    if (All.size() > FewInstructions || !I->getType()->isIntOrIntVectorTy(1) ||
        !isReplaceable(*I) || isa<PHINode>(I) || !takesInputs(D, *I->getFunction()))
      continue;
    for (unsigned Bits : {8, 32}) {
      if (!C.take())
        continue;
      Instruction *Input =
          makePlaceholder(I->getType()->getWithNewBitWidth(Bits), I->getIterator());
      // A sign test is true for about half of all inputs, so both values of the mask stay possible.
      replace(*I, new ICmpInst(I->getIterator(), D.isRun() ? CmpInst::ICMP_SLT : CmpInst::ICMP_EQ,
                               Input, Constant::getNullValue(Input->getType())));
      return replaceWithInputs(D, Input);
    }
  }
}

/// The values of I's own type among its operands and theirs, and any earlier copy of I.
static SmallVector<Value *> sourcesLike(Instruction &I) {
  SmallVector<Value *> Sources(I.operand_values());
  for (Value *Operand : I.operand_values())
    if (auto *Source = dyn_cast<Instruction>(Operand); Source && !isa<PHINode>(Source))
      append_range(Sources, Source->operand_values());
  for (Instruction &Earlier : make_range(I.getParent()->begin(), I.getIterator()))
    if (Earlier.isIdenticalTo(&I))
      Sources.push_back(&Earlier);
  erase_if(Sources, [&](Value *V) {
    return V == &I || V->getType() != I.getType() || isa<UndefValue, Function>(V);
  });
  return Sources;
}

void forwardOperands(Draft &D, Chooser &C) {
  std::vector<Instruction *> All = allInstructions(*D.M);
  for (Instruction *I : All)
    if (All.size() <= FewInstructions && isReplaceable(*I))
      for (Value *Source : sourcesLike(*I))
        if (C.take())
          return replace(*I, Source);
}

void valuesToConstants(Draft &D, Chooser &C) {
  std::vector<Instruction *> All = allInstructions(*D.M);
  for (Instruction *I : All) {
    Type *Ty = I->getType();
    if (All.size() > FewInstructions || !isReplaceable(*I) || Ty->isPtrOrPtrVectorTy())
      continue;
    Constant *Folded = ConstantFoldInstruction(I, D.M->getDataLayout());
    if (Folded && (isa<UndefValue>(Folded) || Folded->containsUndefOrPoisonElement()))
      Folded = nullptr;
    Constant *Ones = Ty->isIntOrIntVectorTy(1) ? Constant::getAllOnesValue(Ty) : nullptr;
    for (Constant *Value : {Folded, Constant::getNullValue(Ty), Ones})
      if (Value && C.take())
        return replace(*I, Value);
  }
}

/// Whether I makes a value of its first two operands' type, lane by lane or not.
static bool isBinary(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return isa<BinaryOperator>(I) ||
         (Call && !Call->mayReadOrWriteMemory() && Call->arg_size() >= 2 &&
          (I.getType()->isIntOrIntVectorTy() || I.getType()->isFPOrFPVectorTy()) &&
          I.getOperand(0)->getType() == I.getType() && I.getOperand(1)->getType() == I.getType());
}

static ArrayRef<Instruction::BinaryOps> plainOpcodes(Type *Ty) {
  static constexpr Instruction::BinaryOps Integer[] = {Instruction::And, Instruction::Add};
  static constexpr Instruction::BinaryOps Float[] = {Instruction::FAdd};
  return Ty->isFPOrFPVectorTy() ? ArrayRef(Float) : ArrayRef(Integer);
}

static std::optional<Instruction::CastOps> plainerCast(const Instruction &I) {
  static constexpr std::pair<unsigned, Instruction::CastOps> Casts[] = {
      {Instruction::SExt, Instruction::ZExt},
      {Instruction::UIToFP, Instruction::SIToFP},
      {Instruction::FPToUI, Instruction::FPToSI}};
  for (auto [From, To] : Casts)
    if (I.getOpcode() == From)
      return To;
  return std::nullopt;
}

static CmpInst::Predicate plainPredicate(const CmpInst &Compare) {
  return Compare.isIntPredicate() ? CmpInst::ICMP_EQ : CmpInst::FCMP_OEQ;
}

static bool isUnusualReduction(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && I.getType()->isIntegerTy() &&
         Call->getCalledFunction()->getName().starts_with("llvm.vector.reduce.") &&
         Call->getIntrinsicID() != Intrinsic::vector_reduce_add;
}

unsigned operationRank(const Instruction &I) {
  if (isBinary(I)) {
    ArrayRef<Instruction::BinaryOps> Plain = plainOpcodes(I.getType());
    return find(Plain, I.getOpcode()) - Plain.begin();
  }
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return Compare->getPredicate() != plainPredicate(*Compare);
  return plainerCast(I) || isUnusualReduction(I);
}

void plainOperations(Draft &D, Chooser &C) {
  for (Instruction *I : allInstructions(*D.M)) {
    if (operationRank(*I) == 0)
      continue;
    IRBuilder<NoFolder> Builder(I);
    Value *First = I->getOperand(0);
    if (isBinary(*I)) {
      for (Instruction::BinaryOps Opcode : plainOpcodes(I->getType()))
        if (C.take())
          return replace(*I, Builder.CreateBinOp(Opcode, First, I->getOperand(1)));
    } else if (C.take()) {
      if (auto *Compare = dyn_cast<CmpInst>(I))
        return Compare->setPredicate(plainPredicate(*Compare));
      std::optional<Instruction::CastOps> Cast = plainerCast(*I);
      return replace(*I, Cast ? Builder.CreateCast(*Cast, First, I->getType())
                              : Builder.CreateAddReduce(First));
    }
  }
}

} // namespace lanefuzz
