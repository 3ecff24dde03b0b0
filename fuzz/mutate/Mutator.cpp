#include "fuzz/mutate/Mutator.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Scalable.h"
#include "fuzz/gen/Strict.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/gen/Targets.h"
#include "fuzz/mutate/Editor.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/model/Case.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueSymbolTable.h"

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
class ExpressionCopier {
public:
  ExpressionCopier(Builder &B, const Function &Donor) : B(B), Guards(findGuards(Donor)) {}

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
    // The instructions that bound a divisor or an index are copied whatever the depth.
    bool Guard = I && !B.compileOnly() && Guards.contains(I);
    if (!I || !isPure(*I) || (Call && !B.canCall(Call->getIntrinsicID())) ||
        (!Depth && !Guard && (B.compileOnly() || !mayHavePoison(I))))
      return Guard ? B.deterministic(V->getType()) : B.variable(V->getType());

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

/// A function that can take new instructions. A larger one is more likely.
static Function *pickFunction(Module &M, Random &R) {
  return R.pickWeighted(M, [](Function &F) { return hasBuffers(F) ? F.getInstructionCount() : 0; });
}

static bool canTakeBuffers(const Function &F) {
  return !F.isDeclaration() && F.use_empty() && !F.isVarArg() && !F.hasPersonalityFn() &&
         !F.hasFnAttribute(Attribute::Naked) &&
         none_of(F, [](const BasicBlock &Block) { return Block.getTerminatingMustTailCall(); });
}

/// Appends the input, output and scratch pointers to the parameters of a user's function.
static void addBuffers(Function &Old) {
  SmallVector<Type *> Parameters(Old.getFunctionType()->params());
  Parameters.append(EdgeInput, PointerType::getUnqual(Old.getContext()));
  Function *New = Function::Create(FunctionType::get(Old.getReturnType(), Parameters, false),
                                   Function::ExternalLinkage, "", Old.getParent());
  New->setAttributes(Old.getAttributes());
  New->setCallingConv(Old.getCallingConv());
  New->removeFnAttr(Attribute::Memory);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New->args()))
    From.replaceAllUsesWith(&To);
  for (auto [Arg, Name] : zip(drop_begin(New->args(), Old.arg_size()), BufferNames)) {
    if (Value *Taken = New->getValueSymbolTable()->lookup(Name))
      Taken->setName("");
    Arg.setName(Name);
  }
  // These two names promise a signature that the function no longer has.
  std::string Name =
      (Old.getName() == "main" || Old.getName() == KernelName ? "former." + Old.getName()
                                                              : Twine(Old.getName()))
          .str();
  Old.eraseFromParent();
  New->setName(Name);
}

/// Keeps the triple, which calling conventions and the data layout depend on.
static bool retarget(const Generator &Gen, Program &P, Random &R) {
  Triple Current = tripleOf(P.Tgt, P.IR.get());
  if (!Gen.tables().Arch.handles(Current))
    return false;
  Target Drawn = Gen.targets().draw(R, "", Current.str(), /*Ordinary=*/R.oneIn(2));
  if (findMisuse(*P.IR, Drawn, Gen.capabilities().Major))
    return false;
  P.Tgt = std::move(Drawn);
  return true;
}

/// Prepares P for changes. False if it cannot have the target that the options ask for.
static bool begin(const Generator &Gen, Program &P, Random &R) {
  P.Operations.clear();
  if (none_of(*P.IR, hasBuffers))
    for (Function *F : to_vector(make_pointer_range(make_filter_range(*P.IR, canTakeBuffers))))
      addBuffers(*F);
  if (Gen.targets().allows(P.Tgt))
    return true;
  for (Function &F : *P.IR)
    F.removeFnAttrs(AttributeMask().addAttribute("target-cpu").addAttribute("target-features"));
  return retarget(Gen, P, R);
}

/// Scalable says that makeFixed() has changed P.
static bool finish(const Generator &Gen, Program &P, bool Scalable) {
  if (Function *First =
          Scalable ? &*find_if_not(*P.IR, std::mem_fn(&Function::isDeclaration)) : nullptr)
    makeScalable(*P.IR, Gen.tables().Arch, enabledFeatures(P.Tgt, Gen.capabilities().Major, First),
                 Gen.capabilities());
  for (Function &F : *P.IR)
    if (F.hasFnAttribute(Attribute::StrictFP))
      constrainFloats(F);
  removeUnused(*P.IR);
  // IR from a user or from opt may have rules that the changes know nothing of.
  return !errorToBool(verifyIR(*P.IR)) && !findMisuse(*P.IR, P.Tgt, Gen.capabilities().Major) &&
         Gen.admits(P);
}

static bool isLarge(const Module &M) { return M.getInstructionCount() > Mutator::MaxInstructions; }

bool Mutator::mutate(Program &P, Random &R) const {
  if (!begin(Gen, P, R))
    return false;
  bool Changed = R.oneIn(5) && retarget(Gen, P, R);
  bool Scalable = makeFixed(*P.IR, Gen.tables().Arch), Large = isLarge(*P.IR);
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
  return Changed && finish(Gen, P, Scalable);
}

bool Mutator::crossOver(Program &P, const Module &Donor, Random &R) const {
  if (!begin(Gen, P, R) || isLarge(*P.IR) || (!isCompileOnly(*P.IR) && isCompileOnly(Donor)))
    return false;
  SmallVector<const Instruction *, 64> Roots;
  for (const Function &F : Donor)
    for (const Instruction &I : instructions(F))
      if (ExpressionCopier::isPure(I) && !mayHavePoison(&I))
        Roots.push_back(&I);
  Function *F = pickFunction(*P.IR, R);
  if (Roots.empty() || !F)
    return false;
  // The later of two instructions tends to have the deeper expression.
  size_t Choices[] = {R.below(Roots.size()), R.below(Roots.size())};
  auto *Root = const_cast<Instruction *>(Roots[std::max(Choices[0], Choices[1])]);
  auto Copy = [&](Builder &B, Type *T) {
    Value *V = B.keep(ExpressionCopier(B, *Root->getFunction()).copy(Root, R.between(2, 6)));
    if (lanesOf(V) != lanesOf(T))
      B.store(V);
    return V;
  };
  bool Scalable = makeFixed(*P.IR, Gen.tables().Arch);
  F = Scalable ? pickFunction(*P.IR, R) : F;
  return Editor(Gen, P, *F, R).replaceOperand(Copy) && finish(Gen, P, Scalable);
}

} // namespace lanefuzz
