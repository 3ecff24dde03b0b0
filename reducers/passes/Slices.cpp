// Passes that keep one part of a function and drop the rest in a single step.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

static bool isMovable(const Instruction &I) {
  return !isa<PHINode, AllocaInst>(I) && !I.isTerminator() && !I.isEHPad();
}

namespace {
/// Copies the expression below a root into a new block, down to a given depth.
class Expression {
public:
  Expression(Draft &D, Instruction &Root, unsigned Depth)
      : D(D), Root(Root), Block(BasicBlock::Create(Root.getContext(), "", Root.getFunction())) {
    include(Root, Depth);
  }

  /// Makes the copy the function's whole body.
  void replaceBody() {
    Value *Result = copy(&Root);
    std::vector<BasicBlock *> Old;
    for (BasicBlock &Other : *Block->getParent())
      if (&Other != Block) {
        Other.dropAllReferences();
        Old.push_back(&Other);
      }
    for (BasicBlock *Other : Old)
      Other->eraseFromParent();
    finishWith(D, *Block, isOrdinary(Result->getType()) ? Result : nullptr);
    replaceWithInputs(D, Inputs);
  }

private:
  void include(Instruction &I, unsigned Depth) {
    // A kernel keeps its own loads and addresses, and so its input.
    bool Free = D.Form == Kernel && isa<LoadInst, GetElementPtrInst>(I);
    if (!isMovable(I) || (Depth == 0 && !Free))
      return;
    auto [Known, IsNew] = Depths.try_emplace(&I, Depth);
    if (!IsNew && Known->second >= Depth)
      return;
    Known->second = Depth;
    for (Value *Operand : I.operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        include(*Source, Depth ? Depth - 1 : 0);
  }

  Value *copy(Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return V;
    if (Value *Known = Copies.lookup(I))
      return Known;
    Instruction *Input = makePlaceholder(I->getType(), Block);
    Copies[I] = Input; // Unreachable code may refer to itself.
    if (!Depths.contains(I)) {
      D.Abandoned |= !isOrdinary(I->getType());
      return Inputs.emplace_back(Input);
    }
    Instruction *Copy = I->clone();
    for (Use &Operand : Copy->operands())
      Operand.set(copy(Operand));
    Copy->insertInto(Block, Block->end());
    Input->replaceAllUsesWith(Copy);
    Input->eraseFromParent();
    return Copies[I] = Copy;
  }

  Draft &D;
  Instruction &Root;
  BasicBlock *Block;
  DenseMap<Instruction *, unsigned> Depths;
  DenseMap<Instruction *, Value *> Copies;
  std::vector<Instruction *> Inputs;
};
} // namespace

/// The instructions that could be the last of their function.
static std::vector<Instruction *> possibleEndings(Draft &D) {
  std::vector<Instruction *> Endings;
  for (Instruction *I : allInstructions(*D.M)) {
    Function *F = I->getFunction();
    if (isMovable(*I) && (D.isRun() ? D.isEntry(*F) : F->use_empty()) &&
        (I->getType()->isVoidTy() || isOrdinary(I->getType())) &&
        !(isa<GetElementPtrInst>(I) && I->getType()->isPointerTy()))
      Endings.push_back(I);
  }
  return Endings;
}

/// Equal for expressions that are alike down to Depth, but for their inputs and scalar constants.
static hash_code outline(const Value &V, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(&V);
  if (isa<Constant>(V))
    return hash_combine(V.getType(), isa<ConstantInt, GlobalVariable>(V) ? nullptr : &V, true);
  if (!I || Depth == 0 || !isMovable(*I))
    return hash_value(V.getType());
  const auto *Compare = dyn_cast<CmpInst>(I);
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(I);
  hash_code Hash = hash_combine(I->getOpcode(), I->getType(), Compare ? Compare->getPredicate() : 0,
                                Shuffle ? Shuffle->getShuffleMaskForBitcode() : nullptr);
  for (const Value *Operand : I->operands())
    Hash = hash_combine(Hash, outline(*Operand, Depth - 1));
  return Hash;
}

void isolateExpressions(Draft &D, Chooser &C) {
  constexpr unsigned Whole = FewInstructions;
  // With more roots than this, halving the function needs fewer compiles than trying each root.
  constexpr std::pair<unsigned, size_t> Steps[] = {{1, 128}, {2, 48}, {3, 24}, {Whole, 12}};
  std::vector<Instruction *> All = possibleEndings(D);
  size_t Slowness = std::min<size_t>(4, 1 + (All.size() / FewInstructions));
  for (auto [Depth, MostRoots] : Steps) {
    std::set<size_t> Seen;
    std::vector<Instruction *> Roots;
    for (Instruction *I : All)
      if (Depth == Whole ? I->mayHaveSideEffects()
                         : D.isRun() || Seen.insert(outline(*I, Depth)).second)
        Roots.push_back(I);
    for (Instruction *Root : Roots) {
      if (Roots.size() > MostRoots * Slowness || !C.take())
        continue;
      Expression(D, *Root, Depth).replaceBody();
      if (D.Abandoned)
        return;
      if (D.Form != Kernel)
        applyAll(dropUnusedArguments, D);
      return applyAll(dropUnusedSymbols, D);
    }
  }
}

void endEarly(Draft &D, Chooser &C) {
  constexpr size_t MostEndings = 48;
  std::vector<Instruction *> Endings = possibleEndings(D);
  for (Instruction *Last : Endings) {
    if (Endings.size() > MostEndings || !C.take())
      continue;
    BasicBlock *Block = Last->getParent();
    Block->splitBasicBlock(Last->getNextNode());
    Block->getTerminator()->eraseFromParent();
    finishWith(D, *Block, Last->getType()->isVoidTy() ? nullptr : Last);
    EliminateUnreachableBlocks(*Block->getParent());
    return;
  }
}

} // namespace lanefuzz
