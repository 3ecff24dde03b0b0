// Passes over functions, globals and arguments.
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

/// An alias or an ifunc must point to a definition. If that has become a declaration, uses refer to
/// it directly.
static void dropDanglingAliases(Module &M) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases()))
    if (GlobalObject *Object = Alias.getAliaseeObject(); Object && Object->isDeclaration()) {
      Alias.replaceAllUsesWith(Alias.getAliasee());
      Alias.eraseFromParent();
    }
  for (GlobalIFunc &IFunc : make_early_inc_range(M.ifuncs()))
    if (Function *Resolver = IFunc.getResolverFunction();
        Resolver && Resolver->isDeclaration() && Resolver->getType() == IFunc.getType()) {
      IFunc.replaceAllUsesWith(Resolver);
      IFunc.eraseFromParent();
    }
}

static void dropBody(Function &F) {
  F.deleteBody();
  F.setComdat(nullptr);
}

void dropBodies(Draft &D, Chooser &C) {
  std::vector<Function *> Defined = definedFunctions(*D.M);
  if (Defined.size() == 1 && D.M->global_empty() && D.M->getModuleInlineAsm().empty())
    return;
  for (Function *F : Defined)
    if (C.take())
      dropBody(*F);
  dropDanglingAliases(*D.M);
}

bool keepOnlyFunction(Draft &D, StringRef Name) {
  Function *Kept = D.M->getFunction(Name);
  if (!Kept || Kept->isDeclaration())
    return false;
  for (Function *F : definedFunctions(*D.M))
    if (F != Kept)
      dropBody(*F);
  applyAll(dropInitializers, D);
  dropDanglingAliases(*D.M);
  applyAll(dropUnusedSymbols, D);
  return true;
}

void dropInitializers(Draft &D, Chooser &C) {
  for (GlobalVariable &Global : D.M->globals())
    if (Global.hasInitializer() && C.take()) {
      Global.setInitializer(nullptr);
      Global.setLinkage(GlobalValue::ExternalLinkage);
      Global.setComdat(nullptr);
    }
  dropDanglingAliases(*D.M);
}

static bool isUnused(const Draft &D, GlobalValue &Symbol) {
  Symbol.removeDeadConstantUsers();
  if (!Symbol.use_empty())
    return false;
  auto *F = dyn_cast<Function>(&Symbol);
  if (!D.isRun())
    return !F || F->isDeclaration();
  // Constructors run without being named, and the backend itself calls runtime helpers.
  bool Implicit = Symbol.getName().starts_with("__") || Symbol.hasAppendingLinkage();
  return Symbol.isDeclaration() || !(Implicit || (F && D.isEntry(*F)));
}

void dropUnusedSymbols(Draft &D, Chooser &C) {
  std::vector<GlobalValue *> Unused;
  for (GlobalValue &Symbol : D.M->global_values())
    if (isUnused(D, Symbol) && C.take())
      Unused.push_back(&Symbol);
  for (GlobalValue *Symbol : Unused)
    Symbol->eraseFromParent();
  if (!Unused.empty() && C.takesAll())
    dropUnusedSymbols(D, C);
}

void dropUnusedArguments(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M)) {
    if (F->hasAddressTaken() || !all_of(F->users(), IsaPred<CallInst>) || F->isVarArg())
      continue;
    SmallPtrSet<Argument *, 8> Dropped;
    for (Argument &A : F->args())
      if (A.use_empty() && C.take())
        Dropped.insert(&A);
    if (Dropped.empty())
      continue;
    if (D.isEntry(*F))
      dropArgumentsFromInput(D, *F, Dropped);
    changeSignature(*F, F->getReturnType(), [&](Argument &A) { return !Dropped.contains(&A); });
  }
}

void inlineCalls(Draft &D, Chooser &C) {
  for (Function *F : definedFunctions(*D.M)) {
    auto IsCallFromOutside = [F](const Use &U) {
      auto *Call = dyn_cast<CallInst>(U.getUser());
      return Call && Call->isCallee(&U) && Call->getFunction() != F &&
             Call->getFunctionType() == F->getFunctionType();
    };
    // The limit keeps a tree of calls from growing without bound.
    if (F->use_empty() || !all_of(F->uses(), IsCallFromOutside) ||
        (F->getNumUses() - 1) * size_t(F->getInstructionCount()) > FewInstructions || !C.take())
      continue;
    for (User *Call : to_vector(F->users())) {
      InlineFunctionInfo Info;
      InlineFunction(*cast<CallInst>(Call), Info, false, nullptr, /*InsertLifetime=*/false);
    }
    if (F->use_empty())
      F->eraseFromParent();
  }
}

} // namespace lanefuzz
