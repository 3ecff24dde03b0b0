// How the builder finds or makes an operand.
#include "fuzz/gen/Builder.h"
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"

namespace lanefuzz {

using namespace llvm;

Value *Builder::recent(function_ref<bool(Value *)> Fits) {
  SmallVector<Value *, 32> Found;
  // An operation whose operands are the same value is usually folded away, so that is rare.
  bool Again = R.oneIn(10);
  copy_if(Values, std::back_inserter(Found),
          [&](Value *V) { return Fits(V) && (Again || !is_contained(Drawn, V)); });
  if (Found.empty())
    return nullptr;
  // Unused results first: long chains give the backend more to combine, and need fewer stores.
  if (R.percent(70))
    for (Value *V : reverse(Found))
      if (V->use_empty() && R.percent(80))
        return Drawn.emplace_back(V);
  return Drawn.emplace_back(R.pick(Found));
}

/// An earlier value, converted if need be, or null.
Value *Builder::derive(Type *T, bool Deterministic) {
  auto Find = [&](function_ref<bool(Type *)> Fits) -> Value * {
    Value *V = recent([&](Value *Candidate) { return Fits(Candidate->getType()); });
    return V && Deterministic && !isDeterministic(V) ? nullptr : V;
  };
  if (Value *Same = R.percent(80) ? Find([&](Type *Other) { return Other == T; }) : nullptr)
    return Same;
  if (R.percent(kindOf(T) == Masks ? 25 : 55))
    return nullptr;
  bool Far = R.oneIn(6);
  Value *Source = Find([&](Type *Other) {
    return Other != T && (Far || lanesOf(Other) == lanesOf(T) || totalBits(Other) == totalBits(T));
  });
  if (!Source)
    return nullptr;
  Value *Result = keep(convert(Source, T));
  return Deterministic && !isDeterministic(Result) ? nullptr : Result;
}

Value *Builder::get(Type *T) {
  return R.percent(Shared.Config.ConstantShare) ? withPoisonLanes(constant(T)) : variable(T);
}

/// A new input: loaded, broadcast or, for a mask, compared.
static Value *fresh(Builder &B, Type *T) {
  Value *V = nullptr;
  if (kindOf(T) == Masks && B.R.percent(70)) {
    Value *Left = B.load(T->getWithNewType(B.element(Numbers)));
    Value *Right = B.R.oneIn(2) ? B.load(Left->getType()) : B.constant(Left->getType());
    V = B.IR.CreateCmp(drawPredicate(B.R, Left->getType()), Left, Right);
  } else {
    V = T->isVectorTy() && B.R.oneIn(7) ? B.broadcast(T) : B.load(T);
  }
  return B.R.oneIn(2) ? B.keep(V) : V;
}

Value *Builder::variable(Type *T) {
  Value *V = R.percent(Shared.Config.LoadShare) ? nullptr : derive(T, false);
  return V ? V : fresh(*this, T);
}

Value *Builder::deterministic(Type *T) {
  if (R.percent(Shared.Config.ConstantShare))
    return constant(T);
  Value *V = derive(T, !compileOnly());
  return V ? V : fresh(*this, T);
}

Value *Builder::vector(unsigned Kinds) {
  auto Fits = [&](Value *V) { return V->getType()->isVectorTy() && kindOf(V->getType()) & Kinds; };
  Value *V = R.percent(Shared.Config.LoadShare) ? nullptr : recent(Fits);
  return V ? V : variable(vectorType(Kinds));
}

Value *Builder::operand(unsigned Kinds) {
  if (!R.percent(Shared.Config.ScalarShare))
    return vector(Kinds);
  Value *V = recent([&](Value *Candidate) {
    return !Candidate->getType()->isVectorTy() && kindOf(Candidate->getType()) & Kinds &&
           elementBits(Candidate) <= 128;
  });
  return V ? V : variable(element(Kinds));
}

Value *Builder::condition() {
  if (Shared.Config.isScalar() || R.oneIn(3)) {
    Value *Known = derive(IR.getInt1Ty(), !compileOnly());
    return Known ? Known : fresh(*this, IR.getInt1Ty());
  }
  return testMask(*this, mask(lanes()));
}

Value *Builder::load(Type *T) {
  unsigned Bits = totalBits(T), Lanes = lanesOf(T);
  if (bytesOf(T) > MaxAccess)
    return Lanes > 1 ? broadcast(T) : convert(load(IR.getInt64Ty()), T);
  if (kindOf(T) == Masks && Lanes > 1 && R.percent(75)) {
    unsigned Whole = PowerOf2Ceil(std::max(Lanes, 8U));
    if (R.oneIn(2))
      return IR.CreateBitCast(load(IR.getIntNTy(Lanes)), T);
    return takeLanes(*this, IR.CreateBitCast(load(IR.getIntNTy(Whole)), intType(1, Whole)), 0,
                     Lanes);
  }
  // A type with padding may only be loaded from where the same type was stored.
  if (Bits % 8)
    return IR.CreateTrunc(load(T->getWithNewBitWidth(alignTo(T->getScalarSizeInBits(), 8))), T);
  Address From = place(Input, T);
  return IR.CreateAlignedLoad(T, From.Pointer, From.Alignment);
}

Value *Builder::broadcast(Type *T) {
  // An instruction's embedded broadcast may be wider than the elements that it works on.
  unsigned Wide = R.pick({32, 32, 64});
  if (T->getScalarSizeInBits() < Wide && totalBits(T) % Wide == 0 && R.oneIn(2))
    return IR.CreateBitCast(splat(*this, load(IR.getIntNTy(Wide)), totalBits(T) / Wide), T);
  return splat(*this, load(T->getScalarType()), lanesOf(T));
}

Value *Builder::compare(Value *V) {
  CmpInst::Predicate Predicate = drawPredicate(R, V->getType());
  return IR.CreateCmp(Predicate, V, R.oneIn(5) ? Constant::getNullValue(V->getType()) : like(V));
}

Value *Builder::convertElements(Value *V, Type *Element) {
  Type *From = V->getType(), *To = withElement(V, Element);
  bool Signed = R.oneIn(2);
  if (From == To)
    return V;
  if (Element->isIntegerTy(1))
    return From->isIntOrIntVectorTy() && R.oneIn(6) ? IR.CreateTrunc(V, To) : compare(V);
  if (From->isIntOrIntVectorTy() && Element->isIntegerTy())
    return IR.CreateIntCast(V, To, Signed);
  if (elementBits(V) > 64 && From->isIntOrIntVectorTy())
    V = IR.CreateTrunc(V, withElement(V, IR.getInt64Ty()));
  if (From->isIntOrIntVectorTy())
    return Signed ? IR.CreateSIToFP(V, To) : IR.CreateUIToFP(V, To);
  if (Element->isIntegerTy()) {
    // Saturation is scalarised on most targets.
    if (Element->getIntegerBitWidth() <= 64 && lanesOf(V) <= 16 && R.oneIn(4))
      return call(Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, To, {V});
    return IR.CreateIntCast(asIntegers(*this, V), To, Signed);
  }
  if (elementBits(V) == Element->getScalarSizeInBits())
    V = IR.CreateFPExt(V, withElement(V, IR.getFloatTy()));
  return IR.CreateFPCast(V, To);
}

/// V's elements as a scalar or vector with the lanes of Like.
static Value *resize(Builder &B, Value *V, Type *Like) {
  unsigned From = lanesOf(V), To = lanesOf(Like);
  if (!V->getType()->isVectorTy())
    return Like->isVectorTy() ? splat(B, V, To) : V;
  if (!Like->isVectorTy())
    return B.IR.CreateExtractElement(V, B.R.oneIn(2) ? 0 : B.R.below(From));
  if (To <= From)
    return takeLanes(B, V, std::min<unsigned>(alignDown(B.R.below(From), To), From - To), To);
  unsigned Later = B.R.oneIn(2) ? From : 0; // Zeros, or V again.
  SmallVector<int, 64> Order = to_vector<64>(seq<int>(From));
  while (Order.size() < To)
    append_range(Order, seq<int>(Later, Later + From));
  Order.truncate(To);
  return B.IR.CreateShuffleVector(V, Constant::getNullValue(V->getType()), Order);
}

Value *Builder::convert(Value *V, Type *To) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (totalBits(From) == totalBits(To) && (lanesOf(From) != lanesOf(To) || R.oneIn(2)))
    return IR.CreateBitCast(V, To);
  // Between a mask and an integer, a lane is a bit.
  if (kindOf(From) == Masks && From->isVectorTy() && kindOf(To) == Ints && !To->isVectorTy())
    return IR.CreateZExtOrTrunc(asBits(*this, V), To);
  if (kindOf(To) == Masks && To->isVectorTy() && From->isIntegerTy() && kindOf(From) == Ints)
    return IR.CreateBitCast(IR.CreateZExtOrTrunc(V, IR.getIntNTy(lanesOf(To))), To);
  return convertElements(resize(*this, V, To), To->getScalarType());
}

} // namespace lanefuzz
