// Passes over what decorates a program: metadata, attributes, flags, alignments and names.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz {

void dropMetadata(Draft &D, Chooser &C) {
  Module &M = *D.M;
  if (M.getNamedMetadata("llvm.dbg.cu") && C.take())
    StripDebugInfo(M);
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    if (Node.getName() != "llvm.dbg.cu" && C.take())
      Node.eraseFromParent();
  for (GlobalObject &Symbol : M.global_objects())
    if (Symbol.hasMetadata() && C.take()) {
      if (auto *F = dyn_cast<Function>(&Symbol))
        stripDebugInfo(*F);
      Symbol.clearMetadata();
    }
  for (Instruction *I : allInstructions(M)) {
    if (I->hasMetadata() && C.take()) {
      I->dropUnknownNonDebugMetadata();
      I->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
      I->setDebugLoc({});
    }
    if (I->hasDbgRecords() && C.take())
      I->dropDbgRecords();
  }
}

/// A caller and its callee must agree on how arguments are passed, or the program is wrong.
static bool mayChangeABI(const Draft &D) {
  return !D.isRun() || count_if(*D.M, [](Function &F) { return !F.isIntrinsic(); }) == 1;
}

/// The language reference asks for strictfp on a function that uses a constrained intrinsic, and on
/// the calls in it. The verifier does not.
static bool needsStrictFP(const Module &M) {
  return any_of(M,
                [](const Function &F) { return F.isConstrainedFPIntrinsic() && !F.use_empty(); });
}

namespace {
/// Which attributes have to stay.
struct Keep {
  bool ABI, StrictFP;
};
} // namespace

static AttributeList dropAttributes(Draft &D, Chooser &C, AttributeList List, Keep Needed) {
  for (unsigned Index : List.indexes())
    for (Attribute A : List.getAttributes(Index)) {
      bool IsABI = Index != AttributeList::FunctionIndex || A.isStringAttribute();
      if ((IsABI && Needed.ABI) || (Needed.StrictFP && A.hasAttribute(Attribute::StrictFP)) ||
          !C.take())
        continue;
      LLVMContext &Context = D.M->getContext();
      List = A.isStringAttribute()
                 ? List.removeAttributeAtIndex(Context, Index, A.getKindAsString())
                 : List.removeAttributeAtIndex(Context, Index, A.getKindAsEnum());
    }
  return List;
}

/// In code that is run, an alignment may only be lowered: a higher one could be undefined.
template <typename Access> static void plainAlignment(Draft &D, Chooser &C, Access &I) {
  Align Plain = D.isRun() ? Align(1) : D.M->getDataLayout().getABITypeAlign(getLoadStoreType(&I));
  if (!I.isAtomic() && I.getAlign() != Plain && C.take())
    I.setAlignment(Plain);
  if (I.isVolatile() && C.take())
    I.setVolatile(false);
  if (I.isAtomic() && C.take())
    I.setAtomic(AtomicOrdering::NotAtomic);
}

static void dropCallNoise(Draft &D, Chooser &C, CallBase &Call, Keep Needed) {
  Call.setAttributes(dropAttributes(D, C, Call.getAttributes(), Needed));
  if (auto *Plain = dyn_cast<CallInst>(&Call); Plain && Plain->isTailCall() && C.take())
    Plain->setTailCall(false);
}

static void dropInstructionNoise(Draft &D, Chooser &C, Instruction &I, Keep Needed) {
  if (I.hasPoisonGeneratingFlags() && C.take())
    I.dropPoisonGeneratingFlags();
  if (isa<FPMathOperator>(I) && I.getFastMathFlags().any() && C.take())
    I.copyFastMathFlags(FastMathFlags());
  if (auto *Load = dyn_cast<LoadInst>(&I))
    plainAlignment(D, C, *Load);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    plainAlignment(D, C, *Store);
  else if (auto *Call = dyn_cast<CallBase>(&I))
    dropCallNoise(D, C, *Call, Needed);
}

static void dropFunctionNoise(Draft &D, Chooser &C, Function &F, Keep Needed) {
  F.setAttributes(dropAttributes(D, C, F.getAttributes(), Needed));
  if (F.getCallingConv() != CallingConv::C && C.take()) {
    F.setCallingConv(CallingConv::C);
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U); Call && Call->getCalledOperand() == &F)
        Call->setCallingConv(CallingConv::C);
  }
  if (F.hasPersonalityFn() && C.take())
    F.setPersonalityFn(nullptr);
  if (F.getAlign() && C.take())
    F.setAlignment(MaybeAlign());
}

static void dropSymbolNoise(Draft &D, Chooser &C, GlobalObject &Symbol) {
  bool IsPlain = Symbol.hasExternalLinkage() && Symbol.hasDefaultVisibility() &&
                 !Symbol.isDSOLocal() && !Symbol.hasAtLeastLocalUnnamedAddr() &&
                 !Symbol.hasSection() && !Symbol.hasComdat();
  if (!IsPlain && C.take()) {
    Symbol.setLinkage(GlobalValue::ExternalLinkage);
    Symbol.setVisibility(GlobalValue::DefaultVisibility);
    Symbol.setDSOLocal(false);
    Symbol.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    Symbol.setSection("");
    Symbol.setComdat(nullptr);
  }
  // Renaming also keeps the remains of a kernel or a main from being run as one.
  StringRef Name = !isa<Function>(Symbol) ? "global" : Symbol.isDeclaration() ? "callee" : "test";
  if (Symbol.getName().rtrim(".0123456789") != Name && C.take()) {
    unsigned Number = 1;
    std::string Free = Name.str();
    while (D.M->getNamedValue(Free) && Number < FewInstructions)
      Free = (Name + Twine(++Number)).str();
    Symbol.setName(Free);
  }
}

void dropNoise(Draft &D, Chooser &C) {
  Keep Needed{!mayChangeABI(D), needsStrictFP(*D.M)};
  for (Function &F : *D.M)
    if (!F.isIntrinsic())
      dropFunctionNoise(D, C, F, Needed);
  for (Instruction *I : allInstructions(*D.M))
    dropInstructionNoise(D, C, *I, Needed);
  if (D.isRun())
    return;
  for (GlobalObject &Symbol : D.M->global_objects())
    if (!Symbol.getName().starts_with("llvm."))
      dropSymbolNoise(D, C, Symbol);
  if (!D.M->getModuleInlineAsm().empty() && C.take())
    D.M->setModuleInlineAsm("");
}

} // namespace lanefuzz
