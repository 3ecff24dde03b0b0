#include "fuzz/mutate/Mutator.h"

#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Shapes.h"
#include "fuzz/gen/Strict.h"
#include "fuzz/gen/Targets.h"
#include "fuzz/mutate/Editor.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/model/Case.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz {

using namespace llvm;

static bool insertOperations(Editor &E) {
  return E.replaceOperand([](Builder &B, Type *T) {
    size_t Earlier = B.values().size();
    B.build(B.R.pick({1, 1, 2, 3}));
    bool Fits =
        B.values().size() > Earlier && (lanesOf(B.values().back()) == lanesOf(T) || B.R.oneIn(2));
    return Fits ? B.values().back() : B.variable(T);
  });
}

static bool useOtherValue(Editor &E) {
  return E.replaceOperand([](Builder &B, Type *T) { return B.variable(T); });
}

static bool useConstant(Editor &E) {
  return E.replaceOperand([](Builder &B, Type *T) { return B.constant(T); });
}

static bool useMemory(Editor &E) {
  return E.replaceOperand([](Builder &B, Type *T) {
    return T->isVectorTy() && B.R.oneIn(2) ? B.broadcast(T) : B.load(T);
  });
}

static bool maskOperand(Editor &E) {
  return E.replaceOperand([](Builder &B, Type *T) {
    Value *Old = B.values().empty() ? nullptr : B.values().back();
    return Old && Old->getType()->isVectorTy() ? masked(B, Old) : B.variable(T);
  });
}

namespace {

struct Change {
  bool (*Make)(Editor &);
  /// In a program that may grow, and in one that is too large.
  unsigned Weight, WeightWhenLarge;
};

/// Copies the computation of a value in another module, as far back as it is pure.
class Graft {
public:
  Graft(Builder &B, const Function &Donor) : B(B), Guards(findGuards(Donor)) {}

  static bool isPure(const Instruction &I) {
    auto Portable = [](const Value *V) { return kindOf(V->getType()) != 0; };
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
      return Call->doesNotAccessMemory() && Portable(&I) && all_of(Call->args(), Portable);
    return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, ShuffleVectorInst,
               ExtractElementInst, InsertElementInst, FreezeInst>(I) &&
           Portable(&I) && all_of(I.operand_values(), Portable);
  }

  Value *copy(Value *V, unsigned Depth) {
    if (auto *Fixed = dyn_cast<Constant>(V); Fixed && Fixed->isManifestConstant())
      return V;
    if (Value *Known = Copies.lookup(V))
      return Known;
    Value *Copy = make(V, Depth);
    return Copies[V] = Copy;
  }

private:
  Value *make(Value *V, unsigned Depth) {
    auto *I = dyn_cast<Instruction>(V);
    auto *Call = dyn_cast<IntrinsicInst>(V);
    // What keeps an operation defined comes whole.
    bool Guard = I && !B.wild() && Guards.contains(I);
    if (!I || !isPure(*I) || (Call && !B.canCall(Call->getIntrinsicID())) ||
        (!Depth && !Guard && (B.wild() || !isPartial(I))))
      return Guard ? B.exact(V->getType()) : B.variable(V->getType());

    Instruction *Copy = I->clone();
    for (Use &Operand : drop_end(Copy->operands(), Call ? 1 : 0))
      Operand.set(copy(Operand, Depth ? Depth - 1 : 0));
    if (Call)
      cast<CallInst>(Copy)->setCalledFunction(B.function().getParent()->getOrInsertFunction(
          Call->getCalledFunction()->getName(), Call->getFunctionType()));
    Copy->dropPoisonGeneratingFlags();
    Copy->dropUnknownNonDebugMetadata();
    Copy->setDebugLoc({});
    return B.IR.Insert(Copy);
  }

  Builder &B;
  InstructionSet Guards;
  DenseMap<Value *, Value *> Copies;
};

} // namespace

static constexpr Change Changes[] = {
    {insertOperations, 40, 0}, {useOtherValue, 8, 1},   {useConstant, 8, 2},   {useMemory, 8, 2},
    {maskOperand, 6, 0},       {changePredicate, 3, 0}, {changeOpcode, 5, 0},  {swapOperands, 5, 0},
    {changeShuffle, 5, 0},     {changeImmediate, 4, 0}, {removeEffect, 6, 10}, {removeBranch, 1, 2},
    {addAttribute, 14, 0},     {hintAtChoice, 4, 0},    {hintAtAccess, 6, 0},
};

/// A function that has room for new instructions, the more likely the larger.
static Function *pickFunction(Module &M, Random &R) {
  return R.pickWeighted(M, [](Function &F) {
    return F.hasPersonalityFn() || F.hasFnAttribute(Attribute::Naked) ? 0 : F.getInstructionCount();
  });
}

/// A user's module is never run once it is changed, and is cut to a few functions: LLVM's tests
/// hold hundreds.
static void adopt(Module &M, Random &R) {
  if (isRunnable(M))
    return;
  StripDebugInfo(M);
  if (Function *Kernel = M.getFunction(KernelName))
    Kernel->addFnAttr(CompileOnlyAttribute);
  if (Function *Main = M.getFunction("main"))
    Main->setName("former.main");

  SmallVector<Function *, 64> Roots;
  for (Function &F : M)
    if (!F.isDeclaration() && F.use_empty() && !F.hasComdat())
      Roots.push_back(&F);
  for (unsigned Size = M.getInstructionCount();
       Size > Mutator::MaxInstructions && Roots.size() > 1;) {
    std::swap(Roots[R.below(Roots.size())], Roots.back());
    Size -= Roots.back()->getInstructionCount();
    Roots.pop_back_val()->eraseFromParent();
  }
  // Else it would go as unused.
  for (Function *Root : Roots)
    Root->setLinkage(Function::ExternalLinkage);
}

/// Keeps the triple, which calling conventions and data layout depend on.
static bool retarget(const Generator &Gen, Program &P, Random &R) {
  std::string Name = P.Tgt.Triple.empty() ? P.IR->getTargetTriple().str() : P.Tgt.Triple;
  if (!Name.empty() && !Triple(Name).isX86())
    return false;
  Target Drawn = Gen.targets().draw(R, "", Name.empty() ? DefaultTriple : Name);
  if (findMisuse(*P.IR, Drawn, Gen.capabilities().Major))
    return false;
  P.Tgt = std::move(Drawn);
  return true;
}

/// Readies P for changes. False if it cannot have the target that the options ask for.
static bool begin(const Generator &Gen, Program &P, Random &R) {
  P.Operations.clear();
  adopt(*P.IR, R);
  if (Gen.targets().allows(P.Tgt))
    return true;
  for (Function &F : *P.IR)
    F.removeFnAttrs(AttributeMask().addAttribute("target-cpu").addAttribute("target-features"));
  return retarget(Gen, P, R);
}

static bool finish(const Generator &Gen, Program &P) {
  for (Function &F : *P.IR)
    if (F.hasFnAttribute(Attribute::StrictFP))
      constrainFloats(F);
  removeUnused(*P.IR);
  // A user's IR may have rules that the changes know nothing of.
  return (isRunnable(*P.IR) || !errorToBool(verifyIR(*P.IR))) &&
         !findMisuse(*P.IR, P.Tgt, Gen.capabilities().Major);
}

static bool isLarge(const Module &M) { return M.getInstructionCount() > Mutator::MaxInstructions; }

bool Mutator::mutate(Program &P, Random &R) const {
  if (!begin(Gen, P, R))
    return false;
  bool Changed = R.oneIn(5) && retarget(Gen, P, R);
  bool Large = isLarge(*P.IR);
  for (unsigned Left = R.pick({1, 2, 3, 5}), Tries = 20; Left && Tries; --Tries) {
    Function *F = pickFunction(*P.IR, R);
    if (!F)
      break;
    auto Weight = [&](const Change &Row) { return Large ? Row.WeightWhenLarge : Row.Weight; };
    if (Editor E(Gen, P, *F, R); R.pickWeighted(Changes, Weight)->Make(E)) {
      Changed = true;
      Large = isLarge(*P.IR);
      --Left;
    }
  }
  return Changed && finish(Gen, P);
}

bool Mutator::crossOver(Program &P, const Module &Donor, Random &R) const {
  if (!begin(Gen, P, R) || isLarge(*P.IR) || (isRunnable(*P.IR) && !isRunnable(Donor)))
    return false;
  SmallVector<const Instruction *, 64> Roots;
  for (const Function &F : Donor)
    for (const Instruction &I : instructions(F))
      if (I.getType()->isVectorTy() && Graft::isPure(I) && !isPartial(&I))
        Roots.push_back(&I);
  Function *F = pickFunction(*P.IR, R);
  if (Roots.empty() || !F)
    return false;
  // The later of two has more behind it.
  size_t Choices[] = {R.below(Roots.size()), R.below(Roots.size())};
  auto *Root = const_cast<Instruction *>(Roots[std::max(Choices[0], Choices[1])]);
  auto Copy = [&](Builder &B, Type *T) {
    Value *V = B.keep(Graft(B, *Root->getFunction()).copy(Root, R.between(2, 6)));
    if (lanesOf(V) != lanesOf(T))
      B.store(V);
    return V;
  };
  return Editor(Gen, P, *F, R).replaceOperand(Copy) && finish(Gen, P);
}

} // namespace lanefuzz
