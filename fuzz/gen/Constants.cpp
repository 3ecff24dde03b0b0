// Builder::constant().
#include "fuzz/gen/Builder.h"

namespace lanefuzz {

using namespace llvm;

static Constant *drawFloat(Random &R, Type *T) {
  const fltSemantics &Format = T->getFltSemantics();
  bool Negative = R.oneIn(3);
  double Sign = Negative ? -1 : 1;
  switch (R.below(12)) {
  case 0:
  case 1:
    return ConstantFP::getZero(T, Negative);
  case 2:
    return R.oneIn(3) ? ConstantFP::getQNaN(T) : ConstantFP::getInfinity(T, Negative);
  case 3:
    return ConstantFP::get(T, R.pick({APFloat::getLargest, APFloat::getSmallest,
                                      APFloat::getSmallestNormalized})(Format, Negative));
  case 4:
    return ConstantFP::get(T, std::ldexp(Sign, R.between(-16, 64)));
  case 5:
  case 6:
    return ConstantFP::get(T, Sign * R.fraction() * 300);
  default:
    return ConstantFP::get(T, Sign * R.pick({1.0, 1.0, 2.0, 0.5, 3.0, 255.0}));
  }
}

static Constant *drawScalar(Builder &B, Type *T) {
  return T->isIntegerTy() ? ConstantInt::get(T, B.Integers.number(T->getIntegerBitWidth()))
                          : drawFloat(B.R, T);
}

/// Which lanes take the first of two values: one lane, a prefix, a period or no pattern.
static void fillFromTwo(Random &R, MutableArrayRef<Constant *> Lanes, Constant *On, Constant *Off) {
  unsigned Shape = R.below(5), Period = 1U << R.below(4);
  size_t Point = R.oneIn(3) ? 0 : R.below(Lanes.size());
  for (size_t I = 0; I < Lanes.size(); ++I) {
    bool Chosen[] = {I == Point, I == Point, I <= Point, (I & Period) != 0, R.oneIn(2)};
    Lanes[I] = Chosen[Shape] ? On : Off;
  }
}

Constant *Builder::constant(Type *T) {
  Type *Element = T->getScalarType();
  if (!T->isVectorTy())
    return drawScalar(*this, T);
  bool IsMask = Element->isIntegerTy(1);
  if (R.oneIn(IsMask ? 12 : 6))
    return Constant::getNullValue(T);

  SmallVector<Constant *, 64> Lanes(lanesOf(T), drawScalar(*this, Element));
  if (IsMask ? !R.oneIn(8) : R.oneIn(5)) {
    Constant *Off =
        IsMask || R.oneIn(2) ? Constant::getNullValue(Element) : drawScalar(*this, Element);
    Constant *On = IsMask ? IR.getTrue() : Lanes[0];
    if (R.oneIn(4))
      std::swap(On, Off);
    fillFromTwo(R, Lanes, On, Off);
  } else if (!IsMask && R.oneIn(3)) {
    size_t Period = R.pick({2, 4, 16, 16});
    for (size_t I = 1; I < Lanes.size(); ++I)
      Lanes[I] = I < Period ? drawScalar(*this, Element) : Lanes[I - Period];
  }
  return ConstantVector::get(Lanes);
}

Constant *Builder::withPoisonLanes(Constant *Whole) {
  Type *T = Whole->getType(), *Element = T->getScalarType();
  if (!makesPoison() || !T->isVectorTy() || R.oneIn(2))
    return Whole;
  SmallVector<Constant *, 64> Lanes;
  for (unsigned I = 0; I < lanesOf(T); ++I)
    if (!R.oneIn(4))
      Lanes.push_back(Whole->getAggregateElement(I));
    else
      Lanes.push_back(R.oneIn(4) ? UndefValue::get(Element) : PoisonValue::get(Element));
  return ConstantVector::get(Lanes);
}

} // namespace lanefuzz
