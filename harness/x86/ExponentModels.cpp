// The AVX-512 and AVX10 intrinsics that take floats apart, round them to a scale, or choose among
// them under an immediate. A template's From and Control are the arguments that hold the operand
// and that immediate.
#include "harness/x86/FloatModels.h"

#include <cmath>
#include <numbers>

namespace lanefuzz::interp {

using X = X86Operands;

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APFloat constant(X &O, double Value) { return resized(APFloat(Value), O.format()); }
static uint64_t notANumber(X &O) { return O.result(APFloat::getQNaN(O.format())); }

template <unsigned From> static uint64_t getExponent(X &O, size_t I) {
  APFloat Value = flushing(O, O.f(From, I));
  if (!Value.isFiniteNonZero())
    return O.result(Value.isNaN() ? Value : APFloat::getInf(O.format(), Value.isZero()));
  return bitsOf(constant(O, ilogb(Value)));
}

template <unsigned From, unsigned Control> static uint64_t getMantissa(X &O, size_t I) {
  enum { OneToTwo, HalfToTwo, HalfToOne, ThreeQuartersUp };
  APFloat Value = flushing(O, O.f(From, I));
  uint64_t Interval = O.u(Control) & 3;
  bool ClearSign = O.u(Control) & 4, RefuseNegative = O.u(Control) & 8;
  if (Value.isNaN() || (RefuseNegative && Value.isNegative() && !Value.isZero()))
    return notANumber(O);
  APFloat Result = constant(O, 1);
  if (Value.isFiniteNonZero()) {
    Result = scalbn(abs(Value), -ilogb(Value), Nearest);
    if (Interval == HalfToOne || (Interval == HalfToTwo && ilogb(Value) % 2) ||
        (Interval == ThreeQuartersUp && Result >= constant(O, 1.5)))
      Result = scalbn(Result, -1, Nearest);
  }
  return bitsOf(Value.isNegative() && !ClearSign ? -Result : Result);
}

/// Keeps as many fraction bits as the upper half of the immediate says.
static APFloat roundedToScale(const APFloat &Value, uint64_t Control) {
  int Kept = Control >> 4 & 15;
  APFloat Wide = scalbn(resized(Value, APFloat::IEEEquad()), Kept, Nearest);
  Wide.roundToIntegral(direction(Control));
  return resized(scalbn(Wide, -Kept, Nearest), Value.getSemantics());
}

/// The bfloat instructions take only the scale from their immediate, and always round to nearest.
static uint64_t scaleControl(X &O, unsigned Arg) {
  return O.u(Arg) & (&O.format() == &APFloat::BFloat() ? 0xf0 : 0xff);
}

template <unsigned From, unsigned Control> static uint64_t roundToScale(X &O, size_t I) {
  return O.result(roundedToScale(flushing(O, O.f(From, I)), scaleControl(O, Control)));
}

template <unsigned From, unsigned Control> static uint64_t reduce(X &O, size_t I) {
  APFloat Value = flushing(O, O.f(From, I));
  if (Value.isInfinity())
    return 0;
  uint64_t How = scaleControl(O, Control);
  Value.subtract(roundedToScale(Value, How), direction(How));
  return O.result(flushing(O, Value));
}

static uint64_t scale(X &O, size_t I) {
  APFloat Value = flushing(O, O.f(0, I)), Power = flushing(O, O.f(1, I));
  if (Power.isInfinity() && Value.isNaN()) // A quiet one gives infinity or zero.
    return O.unspecified();
  if (Power.isNaN())
    return notANumber(O);
  if (Power.isInfinity())
    return O.result(Value * (Power.isNegative() ? constant(O, 0) : Power));
  constexpr double BeyondAnyFormat = 5000;
  double Exponent = std::floor(resized(Power, APFloat::IEEEdouble()).convertToDouble());
  APFloat Wide = scalbn(resized(Value, APFloat::IEEEquad()),
                        std::clamp(Exponent, -BeyondAnyFormat, BeyondAnyFormat), Nearest);
  flushing(O, resized(Wide, O.format(), RoundingMode::TowardZero));
  return O.result(resized(Wide, O.format(), rounding(O, 4)));
}

/// VRANGE and VMINMAX, where at most one operand is a NaN and the other is then the result. Bit 0
/// of Control asks for the larger, bit 1 compares magnitudes first, and bits 2 and 3 give the sign.
static uint64_t choose(const APFloat &A, const APFloat &B, uint64_t Control) {
  enum { OfFirst, OfResult, Clear, Set };
  APFloat Result = Control & 1 ? maximumnum(A, B) : minimumnum(A, B);
  if (Control & 2 && !A.isNaN() && !B.isNaN() && abs(A) != abs(B))
    Result = (abs(A) > abs(B)) == (Control & 1) ? A : B;
  uint64_t Sign = Control >> 2 & 3;
  if (Sign != OfResult && Result.isNegative() != (Sign == OfFirst ? A.isNegative() : Sign == Set))
    Result.changeSign();
  return bitsOf(Result);
}

template <unsigned Control> static uint64_t range(X &O, size_t I) {
  APFloat A = O.f(0, I), B = O.f(1, I);
  if (A.isSignaling() || B.isSignaling() || (A.isNaN() && B.isNaN()))
    return notANumber(O);
  return choose(A, B, O.u(Control));
}

static uint64_t minMax(X &O, size_t I) {
  APFloat A = flushing(O, O.f(0, I)), B = flushing(O, O.f(1, I));
  uint64_t Control = O.u(2);
  bool PrefersNumbers = Control & 16;
  if (PrefersNumbers ? A.isNaN() && B.isNaN() : A.isNaN() || B.isNaN())
    return notANumber(O);
  if (A.isNaN() && !(Control & 12)) // It asks for the sign of a NaN.
    return O.unspecified();
  return choose(A, B, Control);
}

/// The class of the second argument picks four bits of the third, which name the result.
static uint64_t fixUp(X &O, size_t I) {
  APFloat Value = O.f(1, I);
  unsigned Class = Value.isNaN()               ? Value.isSignaling()
                   : Value.isZero()            ? 2
                   : Value.isExactlyValue(1.0) ? 3
                                               : (Value.isInfinity() ? 4 : 6) + !Value.isNegative();
  constexpr double Infinity = std::numeric_limits<double>::infinity();
  static constexpr double Constants[] = {-0.0, 0.0, -1, 1, 0.5, 90, std::numbers::pi / 2};
  switch (unsigned Response = O.u(2, I) >> 4 * Class & 15) {
  case 0:
    return O.u(0, I);
  case 1:
    return O.result(Value);
  case 2:
  case 3:
    return notANumber(O);
  case 4:
  case 5:
  case 6:
    return bitsOf(
        constant(O, Response == 4 || (Response == 6 && Value.isNegative()) ? -Infinity : Infinity));
  case 14:
  case 15:
    return bitsOf(APFloat::getLargest(O.format(), Response == 15));
  default:
    return bitsOf(constant(O, Constants[Response - 7]));
  }
}

template <bool Zeroing, bool Scalar> static uint64_t maskedFixUp(X &O, size_t I) {
  if (Scalar && I > 0)
    return O.u(1, I);
  return O.bit(4, I) ? fixUp(O, I) : Zeroing ? 0 : O.u(0, I);
}

ArrayRef<X86Row> x86ExponentModels() {
  static constexpr X86Row Table[] = {
      {"mask.getexp.ps mask.getexp.pd mask.getexp.ph mask.getexp.bf16", masked<getExponent<0>, 1>},
      {"mask.getexp.ss mask.getexp.sd mask.getexp.sh", MaskedScalar<getExponent<1>, 2>},
      {"mask.getmant.ps mask.getmant.pd mask.getmant.ph mask.getmant.bf16",
       masked<getMantissa<0, 1>, 2>},
      {"mask.getmant.ss mask.getmant.sd mask.getmant.sh", MaskedScalar<getMantissa<1, 2>, 3>},
      {"round.ps round.pd",
       [](X &O, size_t I) { return O.result(roundedToScale(O.f(0, I), O.u(1) & 15)); }},
      {"round.ss round.sd",
       [](X &O, size_t I) {
         return I ? O.u(0, I) : O.result(roundedToScale(O.f(1), O.u(2) & 15));
       }},
      {"mask.rndscale.ps mask.rndscale.pd mask.rndscale.ph mask.rndscale.bf16",
       masked<roundToScale<0, 1>, 2>},
      {"mask.rndscale.ss mask.rndscale.sd mask.rndscale.sh", MaskedScalar<roundToScale<1, 4>, 2>},
      {"mask.reduce.ps mask.reduce.pd mask.reduce.ph mask.reduce.bf16", masked<reduce<0, 1>, 2>},
      {"mask.reduce.ss mask.reduce.sd mask.reduce.sh", MaskedScalar<reduce<1, 4>, 2>},
      {"mask.scalef.ps mask.scalef.pd mask.scalef.ph mask.scalef.bf16", masked<scale, 2>},
      {"mask.scalef.ss mask.scalef.sd mask.scalef.sh", MaskedScalar<scale, 2>},
      {"mask.range.ps mask.range.pd", masked<range<2>, 3>},
      {"mask.range.ss mask.range.sd", MaskedScalar<range<4>, 2>},
      {"vminmaxbf16", minMax},
      {"mask.vminmaxps mask.vminmaxpd mask.vminmaxph mask.vminmaxps.round mask.vminmaxpd.round "
       "mask.vminmaxph.round",
       masked<minMax, 3>},
      {"mask.vminmaxss.round mask.vminmaxsd.round mask.vminmaxsh.round", MaskedScalar<minMax, 3>},
      {"mask.fixupimm.ps mask.fixupimm.pd", maskedFixUp<false, false>},
      {"maskz.fixupimm.ps maskz.fixupimm.pd", maskedFixUp<true, false>},
      {"mask.fixupimm.ss mask.fixupimm.sd", maskedFixUp<false, true>},
      {"maskz.fixupimm.ss maskz.fixupimm.sd", maskedFixUp<true, true>},
  };
  return Table;
}

} // namespace lanefuzz::interp
