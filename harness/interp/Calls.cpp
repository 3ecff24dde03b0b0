// Calls, and the entry to and return from a function.
#include "harness/interp/Call.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lanefuzz::interp {

using llvm::Attribute;

static void checkFunction(const llvm::Function &F) {
  if (F.isVarArg() || F.hasPrologueData() || F.hasFnAttribute(Attribute::Naked) ||
      F.hasAvailableExternallyLinkage())
    notModelled("the kind of function that @" + F.getName() + " is");
  // Such as "no-nans-fp-math", "denormal-fp-math-f32" and "use-soft-float".
  for (Attribute Each : F.getAttributes().getFnAttrs()) {
    if (!Each.isStringAttribute())
      continue;
    StringRef Name = Each.getKindAsString(), Setting = Each.getValueAsString();
    if ((Name.contains("fp-math") || Name.contains("fpmad") || Name.contains("soft-float")) &&
        Setting != "false" && Setting != "ieee" && Setting != "ieee,ieee")
      notModelled("the attribute \"" + Name + "\"");
  }
}

const ModuleCache::FunctionFacts &Machine::factsOf(const llvm::Function &F) {
  if (auto Found = Cache.Functions.find(&F); Found != Cache.Functions.end())
    return Found->second;
  checkFunction(F);
  ModuleCache::FunctionFacts &Facts = Cache.Functions[&F];
  for (const llvm::Argument &Parameter : F.args())
    Facts.HasAliasPromises |=
        Parameter.hasNoAliasAttr() || Parameter.hasAttribute(Attribute::DeadOnReturn);
  for (const llvm::Instruction &I : llvm::instructions(F)) {
    Facts.HasAliasPromises |= bool(I.getAAMetadata());
    if (const auto *Marker = llvm::dyn_cast<llvm::IntrinsicInst>(&I);
        Marker && Marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
      Facts.MarkedAllocas.insert(Marker->getArgOperand(0));
  }
  return Facts;
}

/// Code may use the argument in place of the result, so both are right.
static void allowForReturned(Lanes &Returned, LanesRef Argument) {
  if (Returned.empty())
    return;
  for (auto [Each, Given] :
       llvm::zip(Returned, regroup(Argument, Returned[0].width(), Returned.size())))
    Each = either(Each, Given);
}

Lanes Machine::run(const llvm::Function &F, Operands Args, const llvm::CallBase *Site) {
  Activation Own{.Facts = factsOf(F),
                 .FirstBlock = Mem.nextBlock(),
                 .Strict = F.hasFnAttribute(Attribute::StrictFP),
                 .ArgumentRights = argumentRights(F, Site, Args)};
  llvm::SaveAndRestore Caller(Top, &Own);
  llvm::SaveAndRestore Nesting(Depth);
  llvm::SaveAndRestore Values(LiveWords);
  llvm::SaveAndRestore Observing(Mem.Observed, false);
  nest();
  llvm::AttributeList Attributes = F.getAttributes();
  for (const llvm::Argument &Parameter : F.args()) {
    Lanes Value = Args[Parameter.getArgNo()].vec();
    charge(Value.size());
    if (llvm::Type *Copied = Parameter.getParamByValType()) {
      uint64_t Size = Layout.getTypeAllocSize(Copied);
      Lane Copy =
          allocateStack(Size, Parameter.getParamAlign().value_or(Layout.getABITypeAlign(Copied)));
      charge(Size);
      Mem.copy(Copy, Value[0], Size, llvm::Type::getInt8Ty(F.getContext()));
      Value = {Copy};
    } else if (llvm::Type *Pointee = Parameter.getPointeeInMemoryValueType()) { // sret or byref
      if (!Pointee->isSized() || Pointee->isScalableTy())
        notModelled("the type " + typeName(Pointee));
      requireDereferenceable(Value[0], Layout.getTypeStoreSize(Pointee), 0);
      claimAlignment(Value[0], Parameter.getParamAlign().value_or(Layout.getABITypeAlign(Pointee)));
    }
    applyAttributes(Value, Parameter.getType(), Attributes.getParamAttrs(Parameter.getArgNo()));
    define(Parameter, std::move(Value));
  }

  llvm::SaveAndRestore Rights(Mem.Rights);
  restrictMemory(F.getMemoryEffects(), Args, Own.FirstBlock);
  Mem.Observed = Own.Facts.HasAliasPromises || !Own.ArgumentRights.empty();
  llvm::scope_exit Halted([this] { noteSuspects(); });
  Lanes Returned = runBody(F);
  Halted.release();

  if (F.doesNotReturn())
    undefined("a noreturn function returns");
  finishAccesses();
  for (const llvm::Argument &Parameter : F.args())
    if (Parameter.hasReturnedAttr())
      allowForReturned(Returned, value(&Parameter));
  applyAttributes(Returned, F.getReturnType(), Attributes.getRetAttrs());
  for (uint32_t Alloca : Own.Allocas)
    Mem.release(Alloca);
  return Returned;
}

static bool holdsVector(const llvm::Type *Ty) {
  laneCount(Ty); // Refuses a type that is too large to walk.
  return Ty->isVectorTy() || llvm::any_of(Ty->subtypes(), holdsVector);
}

/// Whether Site expects a way of passing a value that the callee does not provide.
static bool passesDifferently(llvm::AttributeSet Site, llvm::AttributeSet Callee) {
  return Site.hasAttributes() && llvm::any_of(PassingAttributes, [&](Attribute::AttrKind Kind) {
           return Site.hasAttribute(Kind) && Site.getAttribute(Kind) != Callee.getAttribute(Kind);
         });
}

void Machine::checkCall(const llvm::CallBase &Site, const llvm::Function &Callee, Operands Args) {
  if (Site.getCallingConv() != Callee.getCallingConv())
    undefined("a call with the wrong calling convention");
  if (Site.getFunctionType() != Callee.getFunctionType())
    cannotJudge("a call does not have the type of its callee");
  if (Callee.isDeclaration())
    return;

  llvm::AttributeList Given = Site.getAttributes(), Taken = Callee.getAttributes();
  bool Differs = passesDifferently(Given.getRetAttrs(), Taken.getRetAttrs());
  for (auto [I, Arg] : llvm::enumerate(Args)) {
    Differs |= passesDifferently(Given.getParamAttrs(I), Taken.getParamAttrs(I));
    if (!Site.getCalledFunction())
      Differs |= passesDifferently(Taken.getParamAttrs(I), Given.getParamAttrs(I));
    if (Site.isByValArgument(I))
      Differs |= Site.getParamAlign(I) != Callee.getParamAlign(I);
    else if (Site.isTailCall())
      for (const Lane &Each : Arg)
        if (Each.Block >= Top->FirstBlock && Mem.block(Each.Block).What == Block::Stack)
          cannotJudge("a tail call is given an address in its caller's frame");
  }
  if (Differs)
    undefined("a call and its callee disagree on how a value is passed");

  // The tuning only supplies a preferred width, which counts only beside a smallest legal one.
  bool TuningCounts = Callee.hasFnAttribute("min-legal-vector-width") &&
                      !Callee.hasFnAttribute("prefer-vector-width");
  if (llvm::any_of(Site.getFunctionType()->subtypes(), holdsVector))
    for (StringRef Name : VectorPassingAttributes)
      if (Site.getFunction()->getFnAttribute(Name) != Callee.getFnAttribute(Name) &&
          (TuningCounts || Name != "tune-cpu"))
        cannotJudge("vectors are passed between functions that differ in \"" + Name + "\"");
}

const llvm::Function &Machine::calleeOf(const llvm::CallBase &Site) {
  if (const llvm::Function *Callee = Site.getCalledFunction())
    return *Callee;
  const Lane &Pointer = value(Site.getCalledOperand())[0];
  if (!Pointer.Block)
    decisive(Pointer, "a call");
  else if (const Block &In = Mem.block(Pointer.Block); In.What == Block::Buffer)
    notModelled("a call through a pointer from the input");
  else if (In.What == Block::Code && Pointer.Bits.isZero())
    return *llvm::cast<llvm::Function>(In.Named);
  undefined("a call of something that is not a function");
}

/// Only an empty statement is modelled. It clobbers registers, or hides a value from the compiler.
static Lanes callAssembly(const llvm::CallBase &Site, ArrayRef<LanesRef> Args) {
  const auto &Statement = llvm::cast<llvm::InlineAsm>(*Site.getCalledOperand());
  if (StringRef(Statement.getAsmString()).trim().empty() && llvm::isa<llvm::CallInst>(Site)) {
    llvm::InlineAsm::ConstraintInfoVector Operands = Statement.ParseConstraints();
    auto Outputs = llvm::count_if(
        Operands, [](const auto &Each) { return Each.Type == llvm::InlineAsm::isOutput; });
    if (Outputs == 0)
      return {};
    if (Outputs == 1 && Operands[0].MatchingInput == 1 && !Operands[0].isIndirect &&
        Site.getType() == Site.getArgOperand(0)->getType())
      return Args[0].vec();
  }
  notModelled("inline assembly");
}

Lanes Machine::call(const llvm::CallBase &Site, Operands Given) {
  if (Site.isInlineAsm())
    return callAssembly(Site, Given);
  const llvm::Function &Callee = calleeOf(Site);
  if (Callee.getIntrinsicID() == llvm::Intrinsic::assume)
    applyAssumptions(Site);
  else if (Site.hasOperandBundles())
    notModelled("operand bundles");

  llvm::SmallVector<LanesRef, 4> Args(Given);
  llvm::SmallVector<Lanes, 2> Changed;
  uint64_t Words = 0;
  for (unsigned I = 0; I < Args.size(); ++I) {
    llvm::Type *Ty = Site.getArgOperand(I)->getType();
    llvm::AttributeSet Own = Site.getAttributes().getParamAttrs(I), Declared;
    // run() applies a definition's. The alignment of an intrinsic's pointer counts where it is
    // used.
    if (!Callee.isIntrinsic() && Callee.isDeclaration())
      Declared = Callee.getAttributes().getParamAttrs(I);
    if ((!Own.hasAttributes() && !Declared.hasAttributes()) ||
        (Callee.isIntrinsic() && Ty->isPtrOrPtrVectorTy()))
      continue;
    keep(Args[I], Words);
    Lanes &Value = Changed.emplace_back(Args[I].vec());
    applyAttributes(Value, Ty, Own);
    applyAttributes(Value, Ty, Declared);
    Args[I] = Value;
  }

  llvm::SaveAndRestore Rights(Mem.Rights);
  restrictMemory(Site.getAttributes().getMemoryEffects(), Args, Mem.nextBlock());
  Lanes Returned;
  if (Callee.isIntrinsic()) {
    Returned = callIntrinsic({*this, Site, Args}, Callee.getIntrinsicID());
  } else if (checkCall(Site, Callee, Args); Callee.isDeclaration()) {
    restrictMemory(Callee.getMemoryEffects(), Args, Mem.nextBlock());
    Returned = callLibrary({*this, Site, Args}, Callee.getName());
    applyAttributes(Returned, Site.getType(), Callee.getAttributes().getRetAttrs());
  } else {
    Returned = run(Callee, Args, &Site);
  }
  Mem.Accessor = Current = &Site;
  if (Site.doesNotReturn())
    undefined("a noreturn call returns");
  if (unsigned Index = 0; Site.getAttributes().hasAttrSomewhere(Attribute::Returned, &Index))
    allowForReturned(Returned, Args[Index - llvm::AttributeList::FirstArgIndex]);
  applyAttributes(Returned, Site.getType(), Site.getAttributes().getRetAttrs());
  return Returned;
}

} // namespace lanefuzz::interp
