// Control flow and calls.
#include "harness/interp/Call.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lanefuzz::interp {

using llvm::dyn_cast;
using llvm::isa;

static constexpr unsigned MaxDepth = 1000;

void Machine::charge(uint64_t Count) {
  if (Count > Budget - Steps)
    cannotJudge("it runs for more than " + Twine(Budget) + " steps");
  Steps += Count;
}

void Machine::nest() {
  if (++Depth > MaxDepth)
    cannotJudge("calls or constants nest more than " + Twine(MaxDepth) + " deep");
}

LanesRef Machine::value(const llvm::Value *V) {
  const auto *C = dyn_cast<llvm::Constant>(V);
  if (!C)
    return Top->Values.at(V);
  if (auto Found = Constants.find(C); Found != Constants.end())
    return Found->second;
  llvm::SaveAndRestore Nesting(Depth);
  nest();
  Lanes Value = constant(*C);
  Floats.allowForMoves(Value, C->getType());
  return Constants.try_emplace(C, std::move(Value)).first->second;
}

void Machine::define(const llvm::Value &V, Lanes Value) {
  if (const auto *I = dyn_cast<llvm::Instruction>(&V)) {
    applyFastMath(Value, *I);
    applyMetadata(Value, *I);
  }
  Floats.allowForMoves(Value, V.getType());
  if (Floats.tolerates(StrictBfloatCall) && Top->Strict &&
      V.getType()->getScalarType()->isBFloatTy())
    for (Lane &Each : Value)
      Each = Lane::unknown(Each.width(), Each.Taint);
  if (Watch)
    Watch(V, Value);
  Top->Values[&V] = std::move(Value);
}

Lane Machine::allocateStack(uint64_t Size, llvm::Align Align) {
  Lane Address = Mem.allocate(
      {.What = Block::Stack, .End = static_cast<int64_t>(Size), .Align = Align.value()});
  Top->Allocas.push_back(Address.Block);
  return Address;
}

void Machine::enterBlock(const llvm::BasicBlock &To, const llvm::BasicBlock *From) {
  llvm::SmallVector<Lanes, 4> Incoming;
  for (const llvm::PHINode &Phi : To.phis())
    Incoming.push_back(value(Phi.getIncomingValueForBlock(From)).vec());
  for (auto [Phi, Value] : llvm::zip(To.phis(), Incoming)) {
    charge(Value.size());
    define(Phi, std::move(Value));
  }
}

const llvm::BasicBlock *Machine::successor(const llvm::Instruction &Terminator) {
  if (const auto *Branch = dyn_cast<llvm::BranchInst>(&Terminator))
    return Branch->getSuccessor(Branch->isConditional() &&
                                decisive(value(Branch->getCondition())[0], "a branch").isZero());
  if (const auto *Switch = dyn_cast<llvm::SwitchInst>(&Terminator)) {
    const APInt &Key = decisive(value(Switch->getCondition())[0], "a switch");
    charge(Switch->getNumCases() / 8);
    for (const auto &Case : Switch->cases())
      if (Case.getCaseValue()->getValue() == Key)
        return Case.getCaseSuccessor();
    return Switch->getDefaultDest();
  }
  if (isa<llvm::UnreachableInst>(Terminator))
    undefined("unreachable code is reached");
  notModelled(Terminator.getOpcodeName());
}

Lanes Machine::runBody(const llvm::Function &F) {
  for (const llvm::BasicBlock *Here = &F.getEntryBlock();;) {
    for (const llvm::Instruction &I : llvm::make_range(Here->getFirstNonPHIIt(), Here->end())) {
      Current = &I;
      if (I.isTerminator())
        break;
      const auto *Site = dyn_cast<llvm::CallInst>(&I);
      Lanes Value = Site ? call(*Site) : evaluate(llvm::cast<llvm::Operator>(I));
      charge(std::max<size_t>(Value.size(), 1));
      if (!I.getType()->isVoidTy())
        define(I, std::move(Value));
    }
    charge(1);
    if (const auto *Return = dyn_cast<llvm::ReturnInst>(Current))
      return Return->getReturnValue() ? value(Return->getReturnValue()).vec() : Lanes();
    const llvm::BasicBlock *From = std::exchange(Here, successor(*Current));
    enterBlock(*Here, From);
  }
}

Lanes Machine::run(const llvm::Function &F, ArrayRef<LanesRef> Args) {
  checkFunction(F);
  Frame Own{.Strict = F.hasFnAttribute(llvm::Attribute::StrictFP)};
  llvm::SaveAndRestore Caller(Top, &Own);
  llvm::SaveAndRestore Nesting(Depth);
  nest();
  uint32_t FirstOwn = Mem.nextBlock();
  llvm::AttributeList Attributes = F.getAttributes();
  for (const llvm::Argument &Parameter : F.args()) {
    Lanes Value = Args[Parameter.getArgNo()].vec();
    if (llvm::Type *Copied = Parameter.getParamByValType()) {
      uint64_t Size = Layout.getTypeAllocSize(Copied);
      Lane Copy =
          allocateStack(Size, Parameter.getParamAlign().value_or(Layout.getABITypeAlign(Copied)));
      charge(Size);
      Mem.copy(Copy, Value[0], Size, llvm::Type::getInt8Ty(F.getContext()));
      Value = {Copy};
    }
    applyAttributes(Value, Parameter.getType(), Attributes.getParamAttrs(Parameter.getArgNo()));
    define(Parameter, std::move(Value));
  }

  llvm::SaveAndRestore Reads(Mem.FirstReadable,
                             F.doesNotAccessMemory() ? FirstOwn : Mem.FirstReadable);
  llvm::SaveAndRestore Writes(Mem.FirstWritable,
                              F.onlyReadsMemory() ? FirstOwn : Mem.FirstWritable);
  Lanes Result = runBody(F);
  if (F.doesNotReturn())
    undefined("a noreturn function returns");
  for (const llvm::Argument &Parameter : F.args())
    if (Parameter.hasReturnedAttr())
      for (auto [Returned, Given] : llvm::zip(Result, value(&Parameter)))
        Returned = either(Returned, Given);
  applyAttributes(Result, F.getReturnType(), Attributes.getRetAttrs());
  for (uint32_t Alloca : Own.Allocas)
    Mem.release(Alloca);
  return Result;
}

Lanes Machine::call(const llvm::CallBase &Site) {
  if (Site.isInlineAsm())
    notModelled("inline assembly");
  if (Site.hasOperandBundles())
    notModelled("operand bundles");
  const llvm::Function *Callee = Site.getCalledFunction();
  if (!Callee) {
    const Lane &Pointer = value(Site.getCalledOperand())[0];
    if (!Pointer.Block)
      decisive(Pointer, "a call");
    else if (Pointer.Bits.isZero())
      Callee = Mem.block(Pointer.Block).Function;
    if (!Callee)
      undefined("a call of something that is not a function");
  }

  llvm::AttributeList Attributes = Site.getAttributes();
  llvm::SmallVector<Lanes, 4> Values;
  for (auto [Index, Arg] : llvm::enumerate(Site.args())) {
    if (Arg->getType()->isMetadataTy())
      continue;
    Values.push_back(value(Arg).vec());
    // The alignment of an intrinsic's pointer counts only where it is used.
    if (!Callee->isIntrinsic() || !Arg->getType()->isPtrOrPtrVectorTy())
      applyAttributes(Values.back(), Arg->getType(), Attributes.getParamAttrs(Index));
  }
  llvm::SmallVector<LanesRef, 4> Args(Values.begin(), Values.end());

  Lanes Result;
  if (Callee->isIntrinsic()) {
    Result = callIntrinsic({*this, Site, Args}, Callee->getIntrinsicID());
  } else {
    checkCall(Site, *Callee, Values);
    Result = Callee->isDeclaration() ? callLibrary({*this, Site, Args}, Callee->getName())
                                     : run(*Callee, Args);
  }
  Current = &Site;
  if (Site.doesNotReturn())
    undefined("a noreturn call returns");
  applyAttributes(Result, Site.getType(), Attributes.getRetAttrs());
  return Result;
}

} // namespace lanefuzz::interp
