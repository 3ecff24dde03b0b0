#include "reducers/passes/Edit.h"

#include "harness/model/Case.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

std::vector<Instruction *> allInstructions(Module &M) {
  std::vector<Instruction *> All;
  for (Function &F : M)
    append_range(All, make_pointer_range(instructions(F)));
  return All;
}

std::vector<Function *> definedFunctions(Module &M) {
  std::vector<Function *> Defined;
  for (Function &F : M)
    if (!F.isDeclaration())
      Defined.push_back(&F);
  return Defined;
}

bool isOrdinary(Type *Ty) { return Ty->isSized() && !Ty->isX86_AMXTy() && !Ty->isTargetExtTy(); }

static AttributeList keptAttributes(LLVMContext &Context, AttributeList Old,
                                    ArrayRef<unsigned> Kept, bool SameResult) {
  SmallVector<AttributeSet> Parameters;
  for (unsigned Index : Kept)
    Parameters.push_back(Old.getParamAttrs(Index));
  return AttributeList::get(Context, Old.getFnAttrs(),
                            SameResult ? Old.getRetAttrs() : AttributeSet(), Parameters);
}

static void redirectCall(CallInst &Call, Function &Callee, ArrayRef<unsigned> Kept) {
  SmallVector<Value *> Arguments;
  for (unsigned Index : Kept)
    Arguments.push_back(Call.getArgOperand(Index));
  for (Argument &Extra : drop_begin(Callee.args(), Kept.size()))
    Arguments.push_back(Constant::getNullValue(Extra.getType()));
  CallInst *New = CallInst::Create(&Callee, Arguments, "", Call.getIterator());
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(keptAttributes(Call.getContext(), Call.getAttributes(), Kept, true));
  New->setDebugLoc(Call.getDebugLoc());
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

Function *changeSignature(Function &F, Type *Result, function_ref<bool(Argument &)> Keep,
                          ArrayRef<Type *> Extra) {
  SmallVector<unsigned> Kept;
  SmallVector<Type *> Parameters;
  for (Argument &Old : F.args())
    if (Keep(Old)) {
      Kept.push_back(Old.getArgNo());
      Parameters.push_back(Old.getType());
    }
  append_range(Parameters, Extra);
  bool SameResult = Result == F.getReturnType();
  Function *New = Function::Create(FunctionType::get(Result, Parameters, F.isVarArg()),
                                   F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->setAttributes(keptAttributes(F.getContext(), F.getAttributes(), Kept, SameResult));
  New->setComdat(F.getComdat());
  New->copyMetadata(&F, 0);
  New->takeName(&F);
  New->splice(New->begin(), &F);
  for (auto [Index, Old] : enumerate(Kept)) {
    F.getArg(Old)->replaceAllUsesWith(New->getArg(Index));
    New->getArg(Index)->takeName(F.getArg(Old));
  }

  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser()))
      if (SameResult && Call->isCallee(&U) && Call->getFunctionType() == F.getFunctionType())
        Calls.push_back(Call);
  for (CallInst *Call : Calls)
    redirectCall(*Call, *New, Kept);
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
  return New;
}

static Function *addArguments(Function &F, ArrayRef<Type *> Extra) {
  return changeSignature(F, F.getReturnType(), [](Argument &) { return true; }, Extra);
}

/// Memory for one more value of a kernel: a buffer of its own while there is one, and after that a
/// place near the end of the last.
static Value *kernelSlot(IRBuilder<> &Builder) {
  Function *F = Builder.GetInsertBlock()->getParent();
  if (F->arg_size() < MaxKernelBuffers) {
    F = addArguments(*F, Builder.getPtrTy());
    return F->getArg(F->arg_size() - 1);
  }
  for (Argument &Buffer : F->args())
    if (Buffer.use_empty())
      return &Buffer;
  constexpr unsigned SlotSize = 512, Slots = 16;
  Argument *Last = F->getArg(F->arg_size() - 1);
  unsigned Slot = 1 + (Last->getNumUses() % Slots);
  return Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Last,
                                    KernelBufferSize - KernelBufferOrigin - (Slot * SlotSize));
}

/// Whether a kernel can keep a value of this type in a buffer.
static bool isData(Type *Ty) { return Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy(); }

/// Memory leaves the padding of other types unspecified, so they pass through a wider integer.
static Type *storageType(Type *Ty) {
  if (Ty->getPrimitiveSizeInBits().getKnownMinValue() % 8 == 0)
    return Ty;
  return Ty->getWithNewBitWidth(PowerOf2Ceil(std::max(8U, Ty->getScalarSizeInBits())));
}

static Value *loadInput(Draft &D, Instruction &For, const SeenValues &Had) {
  BasicBlock *Block = For.getParent();
  IRBuilder<> Builder(Block, isa<PHINode>(For) ? Block->getFirstInsertionPt() : For.getIterator());
  Value *Slot = kernelSlot(Builder);
  if (For.getType()->isPointerTy())
    return Slot;
  LoadInst *Load = Builder.CreateAlignedLoad(storageType(For.getType()), Slot, Align(1));
  if (auto Found = Had.find(&For); Found != Had.end())
    giveInput(D, *Load, Found->second);
  return Builder.CreateTrunc(Load, For.getType());
}

void replaceWithInputs(Draft &D, ArrayRef<Instruction *> Values, const SeenValues &Had) {
  for (Instruction *I : Values)
    for (Use &Operand : I->operands())
      Operand.set(PoisonValue::get(Operand->getType()));
  SmallVector<Instruction *> Used;
  SmallVector<Type *> Types;
  for (Instruction *I : Values)
    if (!I->use_empty()) {
      Used.push_back(I);
      Types.push_back(I->getType());
    }

  if (D.Form == Kernel) {
    D.Abandoned |= !all_of(Types, [](Type *Ty) { return isData(Ty) || Ty->isPointerTy(); });
    if (D.Abandoned)
      return;
    for (Instruction *I : Used)
      I->replaceAllUsesWith(loadInput(D, *I, Had));
  } else if (!Used.empty()) {
    Function *F = addArguments(*Used.front()->getFunction(), Types);
    for (auto [I, Input] : zip(Used, drop_begin(F->args(), F->arg_size() - Used.size()))) {
      if (auto Found = Had.find(I); Found != Had.end())
        giveInput(D, Input, Found->second);
      I->replaceAllUsesWith(&Input);
    }
  }
  for (Instruction *I : Values)
    I->eraseFromParent();
}

static void returnType(Function &F, Type *Result) {
  if (F.getReturnType() == Result)
    return;
  for (BasicBlock &Block : *changeSignature(F, Result, [](Argument &) { return true; }))
    if (auto *Return = dyn_cast_or_null<ReturnInst>(Block.getTerminator())) {
      Return->eraseFromParent();
      ReturnInst::Create(Block.getContext(),
                         Result->isVoidTy() ? nullptr : Constant::getNullValue(Result), &Block);
    }
}

void finishWith(Draft &D, BasicBlock &Block, Value *Result) {
  IRBuilder<> Builder(&Block);
  if (D.Form == Kernel && Result) {
    if (isData(Result->getType())) {
      Value *Stored = Builder.CreateZExt(Result, storageType(Result->getType()));
      Builder.CreateAlignedStore(Stored, kernelSlot(Builder), Align(1));
    } else {
      D.Abandoned = true;
    }
    Result = nullptr;
  }
  returnType(*Block.getParent(), Result ? Result->getType() : Builder.getVoidTy());
  ReturnInst::Create(Block.getContext(), Result, &Block);
}

Instruction *makePlaceholder(Type *Ty, InsertPosition Where) {
  return new FreezeInst(PoisonValue::get(Ty), "", Where);
}

} // namespace lanefuzz
