#include "fuzz/mutate/Editor.h"

#include "fuzz/gen/Catalog.h"
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Filter.h"
#include "fuzz/gen/ProgramConfig.h"
#include "harness/arch/Architecture.h"
#include "harness/model/Case.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace lanefuzz {

using namespace llvm;

/// Keeps the time to run a program bounded.
static constexpr unsigned MaxLoopDepth = 2;

bool hasBuffers(const Function &F) {
  return findBuffer(F, Input) && findBuffer(F, Output) && findBuffer(F, Scratch);
}

bool isCompileOnly(const Module &M) {
  return any_of(M, [](const Function &F) { return F.hasFnAttribute(CompileOnlyAttribute); });
}

InstructionSet findGuards(const Function &F) {
  SmallVector<const Value *, 64> Pending;
  for (const Instruction &I : instructions(F))
    for (const Use &Operand : I.operands())
      if (isa<Instruction>(Operand) && !Operand->getType()->isAggregateType() &&
          canCauseUB(Operand))
        Pending.push_back(Operand);
  InstructionSet Guards;
  while (!Pending.empty())
    if (const auto *I = dyn_cast<Instruction>(Pending.pop_back_val()); I && Guards.insert(I).second)
      append_range(Pending, I->operand_values());
  return Guards;
}

void dropPoisonFlags(Instruction &I) {
  SmallSetVector<Instruction *, 32> Reached;
  Reached.insert(&I);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (!isa<GetElementPtrInst>(Reached[Next]) && !isa<FPMathOperator>(Reached[Next]))
      Reached[Next]->dropPoisonGeneratingFlags();
    for (User *U : Reached[Next]->users())
      Reached.insert(cast<Instruction>(U));
  }
}

Editor::Editor(const Generator &Gen, Program &P, Function &F, Random &R)
    : R(R), F(F), Gen(Gen), P(P), CompileOnly(isCompileOnly(*P.IR)),
      Features(enabledFeatures(P.Tgt, Gen.capabilities().Major, &F)) {
  if (!CompileOnly)
    Guards = findGuards(F);
}

Instruction *Editor::pick(function_ref<bool(Instruction &)> Fits) {
  SmallVector<Instruction *, 64> Found;
  for (Instruction &I : instructions(F))
    if (!Guards.contains(&I) && Fits(I))
      Found.push_back(&I);
  return Found.empty() ? nullptr : R.pick(Found);
}

SmallVector<Value *, BufferCount> Editor::buffers() const {
  SmallVector<Value *, BufferCount> Buffers;
  while (Argument *Next =
             Buffers.size() < BufferCount ? findBuffer(F, BufferRole(Buffers.size())) : nullptr)
    Buffers.push_back(Next);
  return Buffers;
}

/// About where the bytes in use end. An overlap is harmless, but hides a result.
static unsigned usedBytes(const Value &Pointer) {
  unsigned End = 0;
  for (const User *U : Pointer.users()) {
    const auto *Step = dyn_cast<GetElementPtrInst>(U);
    const auto *Offset = Step ? dyn_cast<ConstantInt>(Step->getOperand(1)) : nullptr;
    unsigned Reach = Offset && Step->getNumIndices() == 1
                         ? Offset->getLimitedValue(KernelBufferSize) + usedBytes(*Step)
                     : isa<LoadInst, StoreInst>(U) ? bytesOf(getLoadStoreType(U))
                                                   : 256;
    End = std::max(End, Reach);
  }
  return End;
}

/// A configuration that mostly has the types that are already in the program.
static ProgramConfig configFor(ArrayRef<Value *> Offered, Random &R, LLVMContext &Context,
                               const TargetTables &Tables, bool CompileOnly) {
  bool Scalar = !Offered.empty() && !Offered.back()->getType()->isVectorTy() && R.percent(70);
  ProgramConfig Config =
      drawConfig(R, Context, Tables, {}, {Numbers, /*Ordinary=*/true, CompileOnly, Scalar});
  Config.Lanes = {std::min(Config.Lanes[0], 16U)};
  for (unsigned Left = Offered.empty() ? 0 : 6; Left; --Left) {
    Type *T = (Left > 4 ? Offered.back() : R.pick(Offered))->getType();
    if (T->isVectorTy() && lanesOf(T) <= 64)
      Config.Lanes.push_back(lanesOf(T));
    if (kindOf(T) != Masks && T->getScalarSizeInBits() <= 64)
      Config.Elements.push_back(T->getScalarType());
  }
  return Config;
}

void Editor::buildBefore(Instruction &Point, ArrayRef<Value *> Offered,
                         function_ref<void(Builder &)> Build) {
  OperationPicker Operations(Gen.catalog(), Gen.catalog().drawMixableFamily(R), R);
  BuildContext Shared{
      R,         Gen.tables(), Gen.capabilities(),
      P.Tgt,     Features,     configFor(Offered, R, F.getContext(), Gen.tables(), CompileOnly),
      Operations};
  Shared.Depth = 1;
  SmallVector<Value *, BufferCount> Buffers = buffers();
  for (BufferRole Which : {Input, Output, Scratch}) {
    unsigned &Used = Shared.Used[Which];
    for (const Function &Other : *P.IR)
      if (const Argument *Buffer = findBuffer(Other, Which))
        Used = std::max(Used, usedBytes(*Buffer));
    if (Used > KernelBufferSize * 3 / 4)
      Used = R.below(KernelBufferSize / 2);
  }

  // The builder appends to a block, so the block is split at Point and joined again afterwards.
  BasicBlock *Block = Point.getParent(), *Rest = Block->splitBasicBlock(&Point);
  Block->getTerminator()->eraseFromParent();
  Builder B(Shared, Block, Buffers);
  B.addValues(Offered);
  size_t Earlier = B.values().size();
  Build(B);
  B.storeUnused(Earlier);
  B.IR.CreateBr(Rest);
  MergeBlockIntoPredecessor(Rest);
  append_range(P.Operations, Operations.Built);
}

/// Where the value of an operand is needed.
static Instruction &pointOf(Use &Operand) {
  if (auto *Phi = dyn_cast<PHINode>(Operand.getUser()))
    return *Phi->getIncomingBlock(Operand)->getTerminator();
  return *cast<Instruction>(Operand.getUser());
}

static bool isOperand(Value *V) {
  return kindOf(V->getType()) && bytesOf(V->getType()) <= Builder::MaxAccess / 2 &&
         !mayHavePoison(V);
}

static SmallVector<Value *, 64> valuesBefore(Instruction &Point, const DominatorTree &Dominators) {
  constexpr size_t Nearest = 48;
  SmallVector<Value *, 64> Values;
  for (Argument &Parameter : Point.getFunction()->args())
    if (isOperand(&Parameter))
      Values.push_back(&Parameter);
  for (Instruction &I : instructions(Point.getFunction()))
    if (isOperand(&I) && Dominators.dominates(&I, &Point))
      Values.push_back(&I);
  return SmallVector<Value *, 64>(ArrayRef(Values).take_back(Nearest));
}

bool Editor::replaceOperand(function_ref<Value *(Builder &, Type *)> Make) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  auto Replaceable = [&](Use &Operand) {
    BasicBlock *Block = pointOf(Operand).getParent();
    auto *Phi = dyn_cast<PHINode>(Operand.getUser());
    return isOperand(Operand) && !canCauseUB(Operand) && Dominators.isReachableFromEntry(Block) &&
           Loops.getLoopDepth(Block) <= MaxLoopDepth && !Block->getTerminatingMustTailCall() &&
           (!Phi || count(Phi->blocks(), Block) == 1);
  };
  Instruction *Consumer = pick([&](Instruction &I) { return any_of(I.operands(), Replaceable); });
  if (!Consumer)
    return false;
  auto Operands = Consumer->operands();
  Use &Operand = *R.pickWeighted(Operands, Replaceable);

  Value *Old = Operand;
  SmallVector<Value *, 64> Offered = valuesBefore(pointOf(Operand), Dominators);
  erase(Offered, Old);
  if (!isa<Constant>(Old))
    Offered.push_back(Old);
  // In a loop, an earlier value may depend on this operand through a phi. A placeholder keeps such
  // values from passing as deterministic.
  Argument Unknown(Old->getType());
  Operand.set(&Unknown);
  buildBefore(pointOf(Operand), Offered, [&](Builder &B) {
    Value *New = Make(B, Old->getType());
    Unknown.replaceAllUsesWith(B.convert(New, Old->getType()));
    if (isa<Instruction>(Old) && Old->use_empty() && R.oneIn(2))
      B.store(Old);
  });
  dropPoisonFlags(*Consumer);
  return true;
}

} // namespace lanefuzz
