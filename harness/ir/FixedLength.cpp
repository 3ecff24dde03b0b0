#include "harness/ir/FixedLength.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz {

using namespace llvm;

/// The type that an instruction names besides those of its result and operands, or else its own.
static Type *namedType(const Instruction &I) {
  if (const auto *Step = dyn_cast<GetElementPtrInst>(&I))
    return Step->getSourceElementType();
  const auto *Slot = dyn_cast<AllocaInst>(&I);
  return Slot ? Slot->getAllocatedType() : I.getType();
}

bool dependsOnVScale(const Module &M) {
  auto IsScalable = [](const Type *Ty) { return Ty->isScalableTy(); };
  return any_of(M, [&](const Function &F) {
    return (F.getIntrinsicID() == Intrinsic::vscale && !F.use_empty()) ||
           any_of(F.getFunctionType()->subtypes(), IsScalable) ||
           any_of(instructions(F), [&](const Instruction &I) {
             return IsScalable(namedType(I)) ||
                    any_of(I.operand_values(), [&](auto *V) { return IsScalable(V->getType()); });
           });
  });
}

namespace {

class LengthFixer {
public:
  LengthFixer(Module &M, unsigned VScale) : M(M), VScale(VScale) {}

  Error run() {
    std::vector<Instruction *> All;
    for (Function &F : M)
      append_range(All, make_pointer_range(instructions(F)));
    for (Instruction *I : All)
      if (isa<LoadInst, StoreInst>(I))
        checkLayout(getLoadStoreType(I));
      else if (auto *Call = dyn_cast<IntrinsicInst>(I))
        scalePosition(*Call);
    for (Instruction *I : All)
      retype(*I);
    for (Function *F : to_vector(make_pointer_range(M)))
      retype(*F);
    for (Instruction *I : All)
      if (Value *Known = isa<IntrinsicInst>(I) ? fold(cast<IntrinsicInst>(*I)) : nullptr) {
        I->replaceAllUsesWith(Known);
        I->eraseFromParent();
      }
    return Problem.empty() ? Error::success() : makeError(Problem);
  }

private:
  Type *map(Type *Ty) {
    auto Each = [&](ArrayRef<Type *> Types) {
      return map_to_vector(Types, [&](Type *Part) { return map(Part); });
    };
    if (auto *Signature = dyn_cast<FunctionType>(Ty))
      return FunctionType::get(map(Signature->getReturnType()), Each(Signature->params()),
                               Signature->isVarArg());
    if (!Ty->isScalableTy())
      return Ty;
    if (auto *Vector = dyn_cast<ScalableVectorType>(Ty)) {
      constexpr uint64_t MostLanes = 1 << 16;
      uint64_t Lanes = uint64_t(VScale) * Vector->getMinNumElements();
      if (Lanes > MostLanes)
        Problem = "a scalable vector of more than " + std::to_string(MostLanes) + " lanes";
      return FixedVectorType::get(Vector->getElementType(), std::min(Lanes, MostLanes));
    }
    if (auto *Array = dyn_cast<ArrayType>(Ty))
      return ArrayType::get(map(Array->getElementType()), Array->getNumElements());
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return StructType::get(Ty->getContext(), Each(Struct->elements()), Struct->isPacked());
    Problem = "a target's own scalable type";
    return Ty;
  }

  /// Such a type takes vscale whole bytes, and no document says where its lanes lie in them.
  void checkLayout(Type *Ty) {
    if (isa<ScalableVectorType>(Ty) && Ty->getPrimitiveSizeInBits().getKnownMinValue() % 8)
      Problem = "a scalable vector of less than whole bytes in memory";
    else if (Ty->isScalableTy())
      for_each(Ty->subtypes(), [&](Type *Part) { checkLayout(Part); });
  }

  /// The position of a scalable part of a vector counts in units of vscale.
  void scalePosition(IntrinsicInst &Call) const {
    bool Inserts = Call.getIntrinsicID() == Intrinsic::vector_insert;
    if (!Inserts && Call.getIntrinsicID() != Intrinsic::vector_extract)
      return;
    Use &Position = Call.getArgOperandUse(Inserts ? 2 : 1);
    if ((Inserts ? Call.getArgOperand(1) : &Call)->getType()->isScalableTy())
      Position.set(
          ConstantInt::get(Position->getType(), cast<ConstantInt>(Position)->getValue() * VScale));
  }

  Constant *convert(Constant *Old) {
    Type *Ty = map(Old->getType());
    if (isa<UndefValue>(Old))
      return isa<PoisonValue>(Old) ? PoisonValue::get(Ty) : UndefValue::get(Ty);
    if (Old->isNullValue())
      return Constant::getNullValue(Ty);
    if (Constant *Lane = Ty->isVectorTy() ? Old->getSplatValue() : nullptr)
      return ConstantVector::getSplat(cast<VectorType>(Ty)->getElementCount(), Lane);
    Problem = "this kind of scalable constant";
    return PoisonValue::get(Ty);
  }

  void retype(Instruction &I) {
    for (Use &Operand : I.operands())
      if (auto *Old = dyn_cast<Constant>(Operand); Old && Old->getType()->isScalableTy())
        Operand.set(convert(Old));
    bool WasScalable = I.getType()->isScalableTy();
    I.mutateType(map(I.getType()));
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I); Shuffle && WasScalable) {
      Shuffle->setShuffleMask(SmallVector<int>(cast<FixedVectorType>(I.getType())->getNumElements(),
                                               Shuffle->getMaskValue(0)));
    } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
      checkLayout(Step->getSourceElementType());
      Step->setSourceElementType(map(Step->getSourceElementType()));
      Step->setResultElementType(map(Step->getResultElementType()));
    } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
      Slot->setAllocatedType(map(Slot->getAllocatedType()));
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      Call->mutateFunctionType(cast<FunctionType>(map(Call->getFunctionType())));
    }
  }

  void retype(Function &F) {
    auto *Signature = cast<FunctionType>(map(F.getFunctionType()));
    if (Signature == F.getFunctionType())
      return;
    Function *New = Function::Create(Signature, F.getLinkage(), F.getAddressSpace());
    M.getFunctionList().insert(F.getIterator(), New);
    New->copyAttributesFrom(&F);
    New->splice(New->begin(), &F);
    for (auto [Old, Argument] : zip(F.args(), New->args())) {
      Old.mutateType(Argument.getType());
      Old.replaceAllUsesWith(&Argument);
      Argument.takeName(&Old);
    }
    F.replaceAllUsesWith(New);
    std::string Name = F.getName().str();
    F.eraseFromParent();
    New->setName(Name); // Unlike takeName(), this makes it an intrinsic.
  }

  /// The value of a call that the length has decided, or null.
  Value *fold(IntrinsicInst &Call) const {
    Type *Ty = Call.getType();
    if (Call.getIntrinsicID() == Intrinsic::vscale)
      return isUIntN(Ty->getIntegerBitWidth(), VScale) ? ConstantInt::get(Ty, VScale)
                                                       : cast<Constant>(PoisonValue::get(Ty));
    bool Inserts = Call.getIntrinsicID() == Intrinsic::vector_insert;
    if (!Inserts && Call.getIntrinsicID() != Intrinsic::vector_extract)
      return nullptr;
    auto LanesOf = [](Value *V) { return cast<FixedVectorType>(V->getType())->getNumElements(); };
    Value *Whole = Call.getArgOperand(0), *Part = Inserts ? Call.getArgOperand(1) : &Call;
    uint64_t Position = cast<ConstantInt>(Call.getArgOperand(Inserts ? 2 : 1))->getZExtValue();
    if (Position > LanesOf(Whole) || LanesOf(Part) > LanesOf(Whole) - Position)
      return PoisonValue::get(Ty);
    return LanesOf(Part) != LanesOf(Whole) ? nullptr : Inserts ? Part : Whole;
  }

  Module &M;
  unsigned VScale;
  std::string Problem;
};

} // namespace

Error fixVectorLength(Module &M, unsigned VScale) { return LengthFixer(M, VScale).run(); }

void remangleIntrinsics(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M)))
    if (F->isIntrinsic() && F->use_empty()) {
      F->eraseFromParent();
    } else if (std::optional<Function *> Named = Intrinsic::remangleIntrinsicFunction(F)) {
      F->replaceAllUsesWith(*Named);
      F->eraseFromParent();
    }
}

} // namespace lanefuzz
