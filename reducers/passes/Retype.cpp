#include "reducers/passes/Retype.h"

#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Retyper {
public:
  Retyper(Draft &D, function_ref<Type *(Type *)> Map) : D(D), Map(Map) {}

  void run() {
    std::vector<Instruction *> All = allInstructions(*D.M);
    for (Instruction *I : All)
      retype(*I);
    for (Function &F : make_early_inc_range(*D.M))
      if (!F.isIntrinsic())
        retype(F);
    D.Abandoned |= !all_of(All, hasFittingResult);
    for (Instruction *I : All)
      if (auto *Call = dyn_cast<CallBase>(I)) {
        redeclare(*Call);
      } else if (isa<CastInst>(I) && I->getType() == I->getOperand(0)->getType()) {
        I->replaceAllUsesWith(I->getOperand(0));
        I->eraseFromParent();
      }
    if (!D.Abandoned)
      applyAll(dropUnusedSymbols, D);
  }

private:
  /// Checks the rules that the verifier assumes and does not check.
  static bool hasFittingResult(const Instruction *I) {
    if (const auto *Cast = dyn_cast<CastInst>(I))
      return Cast->getSrcTy() == Cast->getDestTy() ||
             CastInst::castIsValid(Cast->getOpcode(), Cast->getSrcTy(), Cast->getDestTy());
    return !isa<CmpInst>(I) ||
           I->getType() == CmpInst::makeCmpResultType(I->getOperand(0)->getType());
  }

  Type *map(Type *Ty) {
    auto Each = [&](ArrayRef<Type *> Types) {
      return map_to_vector(Types, [&](Type *Part) { return map(Part); });
    };
    if (auto *Array = dyn_cast<ArrayType>(Ty))
      return ArrayType::get(map(Array->getElementType()), Array->getNumElements());
    if (auto *Struct = dyn_cast<StructType>(Ty); Struct && Struct->isLiteral())
      return StructType::get(Ty->getContext(), Each(Struct->elements()), Struct->isPacked());
    if (auto *Signature = dyn_cast<FunctionType>(Ty))
      return FunctionType::get(map(Signature->getReturnType()), Each(Signature->params()),
                               Signature->isVarArg());
    return Map(Ty);
  }

  Constant *convert(Constant *Old, Type *Ty) {
    if (Old->getType() == Ty)
      return Old;
    if (isa<UndefValue>(Old))
      return PoisonValue::get(Ty);
    if (Constant *Lane = isa<ScalableVectorType>(Ty) ? Old->getSplatValue() : nullptr)
      return ConstantVector::getSplat(cast<VectorType>(Ty)->getElementCount(),
                                      convert(Lane, Ty->getScalarType()));
    if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
      SmallVector<Constant *> Lanes;
      for (unsigned I = 0; I < Vector->getNumElements(); ++I) {
        Constant *Lane = Old->getAggregateElement(I % lanesOf(Old->getType()));
        if (!Lane)
          return Constant::getNullValue(Ty);
        Lanes.push_back(convert(Lane, Vector->getElementType()));
      }
      return ConstantVector::get(Lanes);
    }
    if (Constant *Lane = Old->getType()->isVectorTy() ? Old->getAggregateElement(0U) : nullptr)
      return convert(Lane, Ty);
    if (auto *Integer = dyn_cast<ConstantInt>(Old); Integer && Ty->isIntegerTy())
      return ConstantInt::get(Ty, Integer->getValue().sextOrTrunc(Ty->getIntegerBitWidth()));
    if (auto *Float = dyn_cast<ConstantFP>(Old); Float && Ty->isFloatingPointTy()) {
      APFloat Value = Float->getValue();
      bool Inexact = false;
      Value.convert(Ty->getFltSemantics(), APFloat::rmNearestTiesToEven, &Inexact);
      return ConstantFP::get(Ty, Value);
    }
    return !Old->isNullValue() && Ty->isIntegerTy() ? ConstantInt::get(Ty, 1)
                                                    : Constant::getNullValue(Ty);
  }

  static unsigned lanesOf(Type *Ty) { return cast<FixedVectorType>(Ty)->getNumElements(); }

  /// The position of the operand that names a lane, if I has one.
  static std::optional<unsigned> laneOperand(const Instruction &I) {
    if (!isa<ExtractElementInst, InsertElementInst>(I) ||
        !isa<FixedVectorType>(I.getOperand(0)->getType()))
      return std::nullopt;
    return I.getNumOperands() - 1;
  }

  static bool keepsType(const Use &Operand) {
    const auto *I = cast<Instruction>(Operand.getUser());
    if (const auto *Call = dyn_cast<CallBase>(I))
      return !Call->isArgOperand(&Operand) ||
             Call->paramHasAttr(Operand.getOperandNo(), Attribute::ImmArg);
    return laneOperand(*I) == Operand.getOperandNo() || isa<AllocaInst>(I) ||
           (isa<GetElementPtrInst>(I) && !Operand->getType()->isVectorTy());
  }

  void retype(Instruction &I) {
    Type *Source = I.getNumOperands() ? oldType(I.getOperand(0)) : nullptr;
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I); Shuffle && isa<FixedVectorType>(Source))
      refitMask(*Shuffle, lanesOf(Source), lanesOf(map(Source)));
    if (std::optional<unsigned> Position = laneOperand(I))
      if (auto *Lane = dyn_cast<ConstantInt>(I.getOperand(*Position)))
        I.setOperand(*Position, ConstantInt::get(Lane->getType(),
                                                 Lane->getValue().urem(lanesOf(map(Source)))));
    for (Use &Operand : I.operands())
      if (auto *Old = dyn_cast<Constant>(Operand); Old && !keepsType(Operand))
        Operand.set(convert(Old, map(Old->getType())));
    OldTypes[&I] = I.getType();
    I.mutateType(map(I.getType()));
    if (auto *Splat = dyn_cast<ShuffleVectorInst>(&I); Splat && I.getType()->isScalableTy())
      Splat->setShuffleMask(
          SmallVector<int>(Splat->getType()->getElementCount().getKnownMinValue(), 0));
  }

  Type *oldType(Value *V) { return OldTypes.lookup_or(V, V->getType()); }

  void refitMask(ShuffleVectorInst &Shuffle, int Before, int After) {
    ArrayRef<int> Old = Shuffle.getShuffleMask();
    Type *Result = map(Shuffle.getType());
    SmallVector<int> Mask;
    // A run of consecutive lanes is a subvector or a concatenation, and stays one.
    bool IsRun = Old[0] >= 0 && equal(Old, seq<int>(Old[0], Old[0] + Old.size()));
    for (unsigned I = 0; I < lanesOf(Result); ++I) {
      int Lane = Old[I % Old.size()];
      if (IsRun)
        Mask.push_back((divideCeil(Old[0] * After, Before) + I) % (2 * After));
      else
        Mask.push_back(Lane < 0 ? Lane : (Lane / Before * After) + (Lane % Before % After));
    }
    Shuffle.setShuffleMask(Mask);
  }

  void retype(Function &F) {
    auto *Signature = cast<FunctionType>(map(F.getFunctionType()));
    if (Signature == F.getFunctionType())
      return;
    D.Abandoned |= D.isEntry(F);
    Function *New = Function::Create(Signature, F.getLinkage(), F.getAddressSpace());
    D.M->getFunctionList().insert(F.getIterator(), New);
    New->copyAttributesFrom(&F);
    New->takeName(&F);
    New->splice(New->begin(), &F);
    for (auto [Old, Argument] : zip(F.args(), New->args())) {
      Old.mutateType(Argument.getType());
      Old.replaceAllUsesWith(&Argument);
      Argument.takeName(&Old);
    }
    F.replaceAllUsesWith(New);
    F.eraseFromParent();
  }

  /// The overload of an intrinsic, or its sibling of another width, that has this signature.
  Function *findIntrinsic(Function &Old, FunctionType *Signature) {
    StringRef Stem = Old.getName();
    for (StringRef Width : {".512", ".256", ".128"})
      Stem.consume_back(Width);
    for (StringRef Width : {"", ".128", ".256", ".512"}) {
      Intrinsic::ID ID = Intrinsic::lookupIntrinsicID((Stem + Width).str());
      SmallVector<Type *> Overloads;
      if (ID && Intrinsic::getIntrinsicSignature(ID, Signature, Overloads))
        return Intrinsic::getOrInsertDeclaration(D.M.get(), ID, Overloads);
    }
    return nullptr;
  }

  void redeclare(CallBase &Call) {
    auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    if (!Callee || !Callee->isIntrinsic())
      return Call.mutateFunctionType(cast<FunctionType>(map(Call.getFunctionType())));
    auto Types = map_to_vector(Call.args(), [](Value *V) { return V->getType(); });
    FunctionType *Signature = FunctionType::get(Call.getType(), Types, false);
    if (Signature == Call.getFunctionType() || Callee->isVarArg())
      return;
    if (Function *New = findIntrinsic(*Callee, Signature))
      Call.setCalledFunction(New);
    else
      D.Abandoned = true;
  }

  Draft &D;
  function_ref<Type *(Type *)> Map;
  DenseMap<Value *, Type *> OldTypes;
};
} // namespace

void retypeAll(Draft &D, function_ref<Type *(Type *)> Map) { Retyper(D, Map).run(); }

} // namespace lanefuzz
