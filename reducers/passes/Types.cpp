// Passes that change a type everywhere in the module at once.
#include "harness/arch/Architecture.h"
#include "harness/exec/Witness.h"
#include "harness/ir/FixedLength.h"
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"
#include "reducers/passes/Retype.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

/// The types of all values, in order of appearance. Empty for a large module, where trying each
/// would be slow.
static SmallSetVector<Type *, 8> valueTypes(Module &M) {
  SmallSetVector<Type *, 8> Types;
  std::vector<Instruction *> All = allInstructions(M);
  if (All.size() > FewInstructions)
    return Types;
  for (Instruction *I : All) {
    Types.insert(I->getType());
    for (Value *Operand : I->operands())
      Types.insert(Operand->getType());
  }
  return Types;
}

/// Changes the lane counts. An integer that is a vector's bits changes with that vector.
static void changeLanes(Draft &D, function_ref<unsigned(unsigned)> NewCount) {
  DenseMap<Type *, Type *> Tied;
  auto Map = [&](Type *Ty) -> Type * {
    if (auto *Vector = dyn_cast<VectorType>(Ty))
      return VectorType::get(Vector->getElementType(),
                             NewCount(Vector->getElementCount().getKnownMinValue()),
                             Ty->isScalableTy());
    return Tied.lookup_or(Ty, Ty);
  };
  for (Instruction *I : allInstructions(*D.M)) {
    if (!isa<BitCastInst>(I))
      continue;
    Type *Vector = I->getType(), *Scalar = I->getOperand(0)->getType();
    if (Scalar->isVectorTy())
      std::swap(Vector, Scalar);
    if (isa<FixedVectorType>(Vector) && Scalar->isIntegerTy())
      Tied[Scalar] = IntegerType::get(I->getContext(), Map(Vector)->getPrimitiveSizeInBits());
  }
  retypeAll(D, Map);
}

/// The lane counts to try in place of Count, fewest first. An odd width may be what matters.
static SmallVector<unsigned> fewerLanes(unsigned Count) {
  SmallVector<unsigned> Fewer;
  for (unsigned Power = 1; Power < Count; Power *= 2) {
    Fewer.push_back(Power);
    if (isPowerOf2_32(Count) || Power == 1)
      continue;
    for (unsigned Odd : {Power + 1, Power + (Power / 2)})
      if (Odd < Count && Odd != Fewer.back())
        Fewer.push_back(Odd);
  }
  return Fewer;
}

void narrowLanes(Draft &D, Chooser &C) {
  std::set<unsigned, std::greater<>> Counts;
  for (Type *Ty : valueTypes(*D.M))
    if (auto *Vector = dyn_cast<VectorType>(Ty))
      Counts.insert(Vector->getElementCount().getKnownMinValue());
  if (Counts.size() > 1)
    for (unsigned Most = *Counts.begin(); unsigned To : fewerLanes(Most))
      if (C.take())
        return changeLanes(D, [&](unsigned N) { return divideCeil(uint64_t(N) * To, Most); });
  for (unsigned From : Counts)
    for (unsigned To : fewerLanes(From))
      if (C.take())
        return changeLanes(D, [&](unsigned N) { return N == From ? To : N; });
}

/// Puts the upper half of a constant's lanes first.
static void rotateConstant(Use &Operand) {
  auto *Old = dyn_cast<Constant>(Operand);
  auto *Ty = dyn_cast<FixedVectorType>(Operand->getType());
  if (!Old || !Ty || isa<ConstantExpr>(Old))
    return;
  SmallVector<Constant *> Lanes;
  for (unsigned Count = Ty->getNumElements(), I = 0; I < Count; ++I)
    Lanes.push_back(Old->getAggregateElement((I + Count / 2) % Count));
  Operand.set(ConstantVector::get(Lanes));
}

/// Halves the lanes, and keeps the upper half of each input and constant: the lane that goes wrong
/// may need a rare value.
void keepUpperLanes(Draft &D, Chooser &C) {
  if (!D.Input || none_of(valueTypes(*D.M), IsaPred<FixedVectorType>) || !C.take())
    return;
  // Each vector of the input, with its size before and after.
  SmallVector<std::tuple<InputPlace, int64_t, int64_t>> Vectors;
  auto Note = [&](const Value &V) {
    auto *Ty = dyn_cast<FixedVectorType>(V.getType());
    if (std::optional<InputPlace> Start = Ty ? placeOf(V) : std::nullopt) {
      uint64_t Bits = inputLaneBits(V), Count = Ty->getNumElements();
      Vectors.emplace_back(*Start, divideCeil(Bits * Count, 8),
                           divideCeil(Bits * divideCeil(Count, 2), 8));
    }
  };
  for (Function *F : definedFunctions(*D.M))
    if (D.isEntry(*F))
      for_each(F->args(), Note);
  for (Instruction *I : allInstructions(*D.M)) {
    for_each(I->operands(), rotateConstant);
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (isa<LoadInst>(I) || (Call && Call->getIntrinsicID() == Intrinsic::masked_load))
      Note(*I);
  }
  changeLanes(D, [](unsigned N) { return divideCeil(N, 2); });
  moveInput(D, [&](InputPlace From) -> std::optional<InputPlace> {
    for (auto [Start, Before, After] : Vectors)
      if (int64_t At = From.second - Start.second, Cut = Before - After;
          From.first == Start.first && At >= 0 && At < Before)
        return At < Cut ? std::nullopt : std::optional(InputPlace(From.first, From.second - Cut));
    return From;
  });
}

/// Tries the least number of lanes, and then the number that the failing input had.
void scalableToFixed(Draft &D, Chooser &C) {
  if (!dependsOnVScale(*D.M))
    return;
  unsigned Unit = architectureOf(D.Tgt, D.M.get()).bitsPerVScale();
  for (unsigned VScale : {1U, Unit && D.Input ? D.Input->VectorBits / Unit : 2})
    if (VScale && C.take()) {
      D.Abandoned |= errorToBool(fixVectorLength(*D.M, VScale));
      return remangleIntrinsics(*D.M);
    }
}

void oneLaneToScalar(Draft &D, Chooser &C) {
  auto IsOneLane = [](Type *Ty) {
    return isa<FixedVectorType>(Ty) && cast<FixedVectorType>(Ty)->getNumElements() == 1;
  };
  auto NeedsVector = [&](Instruction *I) {
    return isa<ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I) &&
           (IsOneLane(I->getType()) || IsOneLane(I->getOperand(0)->getType()));
  };
  if (any_of(valueTypes(*D.M), IsOneLane) && none_of(allInstructions(*D.M), NeedsVector) &&
      C.take())
    retypeAll(D, [&](Type *Ty) { return IsOneLane(Ty) ? Ty->getScalarType() : Ty; });
}

/// The element types to try, plainest first. A type is replaced only with one that comes before it.
static SmallVector<Type *> plainTypes(LLVMContext &Context) {
  auto Integer = [&](unsigned Bits) { return IntegerType::get(Context, Bits); };
  return {Integer(8),
          Integer(16),
          Integer(32),
          Integer(64),
          Type::getFloatTy(Context),
          Type::getDoubleTy(Context),
          Type::getHalfTy(Context),
          Type::getBFloatTy(Context),
          Integer(128),
          Integer(2),
          Integer(4),
          Integer(3),
          Integer(24),
          Integer(256)};
}

unsigned elementRank(Type *Ty) {
  if (Ty->isIntegerTy(1) || !(Ty->isIntegerTy() || Ty->isFloatingPointTy()))
    return 0;
  SmallVector<Type *> Plain = plainTypes(Ty->getContext());
  return 1 + (find(Plain, Ty) - Plain.begin());
}

/// Scale multiplies the lanes of every vector, or of those of From alone.
static void changeElements(Draft &D, Type *From, Type *To, unsigned Scale, bool ScaleAll) {
  retypeAll(D, [&](Type *Ty) -> Type * {
    auto *Vector = dyn_cast<VectorType>(Ty);
    if (!Vector)
      return Ty == From ? To : Ty;
    bool Changes = Vector->getElementType() == From;
    bool Scales = Changes || ScaleAll;
    return VectorType::get(Changes ? To : Vector->getElementType(),
                           Vector->getElementCount() * (Scales ? Scale : 1));
  });
}

void plainElementTypes(Draft &D, Chooser &C) {
  SmallSetVector<Type *, 8> Elements;
  for (Type *Ty : valueTypes(*D.M))
    if (elementRank(Ty->getScalarType()) > 1)
      Elements.insert(Ty->getScalarType());
  SmallVector<Type *> Plain = plainTypes(D.M->getContext());
  for (Type *From : Elements)
    for (Type *To : ArrayRef(Plain).take_front(elementRank(From) - 1)) {
      if (From->isIntegerTy() && !To->isIntegerTy())
        continue;
      if (C.take())
        return changeElements(D, From, To, 1, false);
      // A bug often depends on the vector's total width, so also try the lane count that keeps it.
      unsigned Before = From->getScalarSizeInBits(), After = To->getScalarSizeInBits();
      for (bool ScaleAll : {true, false})
        if (Before > After && Before % After == 0 && C.take())
          return changeElements(D, From, To, Before / After, ScaleAll);
    }
}

} // namespace lanefuzz
