#include "fuzz/neighbors/Neighborhood.h"

#include "fuzz/gen/Builder.h"
#include "fuzz/neighbors/Steps.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "reducers/passes/Retype.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

using namespace llvm;

using TypeMap = std::function<Type *(Type *)>;

bool isComputation(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isa<IntrinsicInst>(Call) && !cast<IntrinsicInst>(Call)->isAssumeLikeIntrinsic();
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, ShuffleVectorInst,
             ExtractElementInst, InsertElementInst, FreezeInst, AtomicRMWInst>(I);
}

/// The element type of twice or half the width, or Element itself if there is none.
static Type *resized(Type *Element, bool Wider) {
  LLVMContext &Context = Element->getContext();
  if (Element->isFloatTy())
    return Wider ? Type::getDoubleTy(Context) : Type::getHalfTy(Context);
  if (Element->isDoubleTy() ? !Wider : Element->isHalfTy() && Wider)
    return Type::getFloatTy(Context);
  unsigned Bits = Element->isIntegerTy() ? Element->getIntegerBitWidth() : 0;
  if (Bits < (Wider ? 8 : 16) || Bits > (Wider ? 64 : 256))
    return Element;
  return Type::getIntNTy(Context, Wider ? 2 * Bits : Bits / 2);
}

static std::vector<TypeMap> listTypeMaps(const Module &M) {
  SmallSetVector<Type *, 4> Elements;
  bool HasVectors = false;
  for (const Function &F : M)
    for (const Instruction &I : make_filter_range(instructions(F), isComputation))
      for (Type *T : {I.getType(), I.getOperand(0)->getType()}) {
        HasVectors |= T->isVectorTy();
        if (kindOf(T) & Numbers)
          Elements.insert(T->getScalarType());
      }

  std::vector<TypeMap> Maps;
  for (bool Wider : {true, false}) {
    // Only is the one element type that changes. If it is null, all do.
    auto Resize = [&](Type *Only) {
      Maps.emplace_back([=](Type *T) {
        Type *Element = T->getScalarType();
        return kindOf(T) && (!Only || Only == Element) ? T->getWithNewType(resized(Element, Wider))
                                                       : T;
      });
    };
    for (Type *Element : Elements)
      if (resized(Element, Wider) != Element)
        Resize(Element);
    if (Elements.size() > 1)
      Resize(nullptr);
  }
  for (int Shift : {1, -1, 2})
    if (HasVectors)
      Maps.emplace_back([=](Type *T) {
        unsigned Lanes = Shift > 0 ? lanesOf(T) << Shift : lanesOf(T) / 2;
        return isa<FixedVectorType>(T) && Lanes > 0 && Lanes <= 128
                   ? vectorOf(T->getScalarType(), Lanes)
                   : T;
      });
  return Maps;
}

Neighborhood::Neighborhood(const Module &M, Target Given, unsigned Major)
    : M(M), Tgt(std::move(Given)), Major(Major), TypeMaps(listTypeMaps(M)) {
  std::map<StepKind, std::vector<NeighborStep>> ByKind;
  for (const Function &F : M)
    if (!F.isDeclaration())
      for (NeighborStep &Step :
           listSteps(F, architectureOf(Tgt, &M), enabledFeatures(Tgt, Major, &F)))
        ByKind[Step.Kind].push_back(std::move(Step));
  ConstantSteps = ByKind[StepKind::Constant].size();
  for (auto &[Kind, OfKind] : ByKind)
    std::ranges::move(OfKind, std::back_inserter(Steps));
}

const NeighborStep *Neighborhood::step(size_t Index) const {
  if (Index < ConstantSteps)
    return &Steps[Index];
  return Index < ConstantSteps + TypeMaps.size() ? nullptr : &Steps[Index - TypeMaps.size()];
}

StepKind Neighborhood::kind(size_t Index) const {
  return step(Index) ? step(Index)->Kind : StepKind::Width;
}

std::unique_ptr<Module> Neighborhood::make(size_t Index) const {
  ValueToValueMapTy Copies;
  Draft Copy{.M = CloneModule(M, Copies), .Tgt = Tgt, .Major = Major};
  if (const NeighborStep *Step = step(Index))
    Step->Apply(*cast<Instruction>(Copies[Step->At]));
  else
    retypeAll(Copy, TypeMaps[Index - ConstantSteps]);
  if (Copy.Abandoned || errorToBool(verifyIR(*Copy.M)) || findMisuse(*Copy.M, Tgt, Major))
    return nullptr;
  removeUnused(*Copy.M);
  return std::move(Copy.M);
}

} // namespace lanefuzz
