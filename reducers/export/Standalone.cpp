#include "reducers/export/Standalone.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "reducers/lit/Names.h"
#include "reducers/passes/Edit.h"
#include "reducers/regress/Judge.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

/// Each edit costs a compile, and a function with more accesses than this should be reduced first.
static constexpr size_t MostAccessesTried = 16;

/// The accesses of one kind to a parameter or a variable, in the functions that nothing calls.
template <typename Access> static std::vector<Access *> boundaryAccesses(Module &M) {
  std::vector<Access *> Found;
  for (Function *F : definedFunctions(M))
    for (Instruction &I : F->getEntryBlock())
      if (auto *Each = dyn_cast<Access>(&I); Each && F->use_empty() && !Each->isAtomic()) {
        const Value *Object = getUnderlyingObject(Each->getPointerOperand());
        const auto *Global = dyn_cast<GlobalVariable>(Object);
        if (isa<Argument>(Object) || (Global && !Global->isConstant()))
          Found.push_back(Each);
      }
  return Found;
}

static bool loadsToArguments(Draft &D, size_t First, size_t Count) {
  bool Changed = false;
  for (; Count > 0; --Count) {
    std::vector<LoadInst *> Loads = boundaryAccesses<LoadInst>(*D.M);
    if (First >= Loads.size())
      break;
    Loads[First]->setName("");
    replaceWithInputs(D, Loads[First]);
    Changed = true;
  }
  return Changed;
}

/// Ends a function of one block at a store, and returns the stored value.
static bool storeToResult(Draft &D, size_t Index) {
  std::vector<StoreInst *> Stores = boundaryAccesses<StoreInst>(*D.M);
  if (Index >= Stores.size() || Stores[Index]->getFunction()->size() != 1)
    return false;
  BasicBlock &Block = *Stores[Index]->getParent();
  Value *Stored = Stores[Index]->getValueOperand();
  for (bool Reached = false; !Reached; Block.back().eraseFromParent())
    Reached = &Block.back() == Stores[Index];
  // A new signature replaces the arguments, so an argument that is returned needs a stand-in.
  Instruction *Result = new FreezeInst(Stored, "", &Block);
  finishWith(D, Block, Result);
  Result->replaceAllUsesWith(Result->getOperand(0));
  Result->eraseFromParent();
  return true;
}

static bool lastStoreToResult(Draft &D) {
  std::vector<StoreInst *> Stores = boundaryAccesses<StoreInst>(*D.M);
  return !Stores.empty() && Stores.back()->getFunction()->getReturnType()->isVoidTy() &&
         Stores.back()->getNextNode()->isTerminator() && storeToResult(D, Stores.size() - 1);
}

static bool dropMain(Draft &D) {
  Function *Main = D.M->getFunction("main");
  if (!Main || !Main->use_empty() || definedFunctions(*D.M).size() < 2)
    return false;
  Main->eraseFromParent();
  for (Function *F : definedFunctions(*D.M))
    if (F->use_empty()) {
      F->setLinkage(Function::ExternalLinkage);
      if (!F->hasOptNone())
        F->removeFnAttr(Attribute::NoInline);
    }
  return true;
}

/// LLVM's review rejects new tests with undef.
static bool undefToPoison(Draft &D) {
  bool Changed = false;
  for (Instruction *I : allInstructions(*D.M))
    for (Use &Operand : I->operands()) {
      auto *Old = dyn_cast<Constant>(Operand);
      if (!Old || isa<PoisonValue>(Old) || !(isa<UndefValue>(Old) || Old->containsUndefElement()))
        continue;
      Type *Ty = isa<UndefValue>(Old) ? Old->getType() : Old->getType()->getScalarType();
      Operand.set(Constant::replaceUndefsWith(Old, PoisonValue::get(Ty)));
      Changed = true;
    }
  return Changed;
}

/// This keeps CFI directives out of the checks.
static bool addNoUnwind(Draft &D) {
  bool Changed = false;
  for (Function *F : definedFunctions(*D.M))
    if (!F->doesNotThrow() && !F->hasPersonalityFn()) {
      F->setDoesNotThrow();
      Changed = true;
    }
  return Changed;
}

/// Removes the addresses, parameters and symbols that an edit has left unused.
static void removeUnused(Module &M) {
  std::vector<Instruction *> All = allInstructions(M);
  for (Instruction *I : reverse(All))
    if (isInstructionTriviallyDead(I))
      I->eraseFromParent();
  for (Function *F : definedFunctions(M))
    if (F->use_empty())
      changeSignature(*F, F->getReturnType(),
                      [](Argument &A) { return !A.use_empty() || !A.getType()->isPointerTy(); });
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    Global.removeDeadConstantUsers();
    if (Global.use_empty())
      Global.eraseFromParent();
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

/// The names that nameValues() gave count loads and pointers that may be gone by now.
static void renameValues(Module &M) {
  for (Function *F : definedFunctions(M)) {
    for (Argument &A : F->args())
      if (StringRef Stem = A.getName().rtrim("0123456789"); Stem == "p" || Stem == "a")
        A.setName("");
    for (Instruction &I : instructions(F))
      if (I.getName().rtrim("0123456789") == "load")
        I.setName("");
  }
  nameValues(M);
}

static bool allAccessesToValues(Draft &D) {
  bool HadLoads = loadsToArguments(D, 0, SIZE_MAX);
  return lastStoreToResult(D) || HadLoads;
}

std::unique_ptr<Module> withArgumentsAndResults(const Module &M) {
  Draft D{CloneModule(M)};
  if (!allAccessesToValues(D))
    return nullptr;
  removeUnused(*D.M);
  renameValues(*D.M);
  return std::move(D.M);
}

namespace {

/// Keeps the edits after which the failure still shows.
class Editor {
public:
  Editor(FailingCase Start, Draft Program, Oracle &Bad, Oracle *Good)
      : Best(std::move(Start)), Current(std::move(Program)), Bad(Bad), Good(Good) {}

  /// An edit that MovesValues changes the signature, so the failing input no longer fits it.
  Expected<bool> tryEdit(function_ref<bool(Draft &)> Edit, bool MovesValues = true) {
    Draft Next = Current.clone();
    if (!Edit(Next))
      return false;
    if (MovesValues)
      removeUnused(*Next.M);
    renameValues(*Next.M);
    if (errorToBool(verifyIR(*Next.M)))
      return false;
    unsigned Major = std::min(Bad.toolchain().Major, (Good ? *Good : Bad).toolchain().Major);
    Case Edited{printIR(*Next.M, Major), Next.Tgt, MovesValues ? nullptr : Best.Subject.Input};
    Verdict Bug = Best.Failure.Result;
    JudgeOptions Options{.Execute = Bug == Verdict::WrongCode,
                         .Timeout = Bug == Verdict::Hang ? KnownHangSeconds : 0,
                         .Repeat = false};
    LF_TRY(Seen, Bad.judge(Edited, Options));
    if (!Seen.sameFailure(Best.Failure))
      return false;
    Edited.Input = Seen.Input;
    if (Good) {
      LF_TRY(Control, Good->judge(Edited, Options));
      if (Control.resultFor(Bug) != Verdict::Ok)
        return false;
    }
    Current = std::move(Next);
    Best = {std::move(Edited), std::move(Seen)};
    return true;
  }

  Error run() {
    LF_CHECK(tryEdit([](Draft &) { return true; }, /*MovesValues=*/false).takeError());
    LF_CHECK(tryEdit(addNoUnwind, /*MovesValues=*/false).takeError());
    LF_CHECK(tryEdit(undefToPoison, /*MovesValues=*/false).takeError());
    LF_CHECK(tryEdit(dropMain).takeError());
    // A main goes on to check what it stored, so there the first store that fails is the result.
    for (size_t Index = 0; Index < MostAccessesTried && Current.M->getFunction("main"); ++Index) {
      LF_TRY(Kept, tryEdit([&](Draft &D) { return storeToResult(D, Index); }));
      if (Kept)
        break;
    }
    LF_TRY(AllAtOnce, tryEdit(allAccessesToValues));
    if (AllAtOnce)
      return Error::success();
    LF_CHECK(tryEdit(lastStoreToResult).takeError());
    for (size_t Index = 0, Tried = 0; Tried < MostAccessesTried; ++Tried) {
      LF_TRY(Kept, tryEdit([&](Draft &D) { return loadsToArguments(D, Index, 1); }));
      Index += !Kept;
    }
    return Error::success();
  }

  FailingCase Best;

private:
  Draft Current;
  Oracle &Bad;
  Oracle *Good;
};

} // namespace

Expected<FailingCase> makeStandalone(const FailingCase &Failing, Oracle &Bad, Oracle *Good) {
  LLVMContext Context;
  LF_TRY(M, parseIR(Failing.Subject, Context));
  FailingCase Start = Failing;
  Start.Subject.Tgt.Triple = tripleOf(Start.Subject.Tgt, M.get()).str();
  if (Start.Failure.Input)
    Start.Subject.Input = Start.Failure.Input;
  Draft Program{std::move(M), Start.Subject.Tgt};
  Editor Edits(std::move(Start), std::move(Program), Bad, Good);
  LF_CHECK(Edits.run());
  return std::move(Edits.Best);
}

} // namespace lanefuzz
