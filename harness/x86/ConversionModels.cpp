// X86 intrinsics that convert between formats. A template's From is the argument that is converted,
// and its Rounding is the argument with the rounding immediate, if there is one.
#include "harness/x86/Bfloat.h"
#include "harness/x86/FloatModels.h"

#include "llvm/ADT/APSInt.h"

namespace lanefuzz::interp {

using X = X86Operands;

/// In place of an argument for Rounding.
constexpr unsigned Truncating = ~0U;

static uint64_t toBfloat(X &O, size_t I) { return I < O.count(0) ? convertToBfloat(O.u(0, I)) : 0; }

/// The second argument gives the lower half of the result, and the first the upper.
template <uint64_t (*Convert)(X &, const APFloat &)> static uint64_t fromTwo(X &O, size_t I) {
  size_t Half = O.Count / 2;
  return Convert(O, O.f(I < Half ? 1 : 0, I % Half));
}

static uint64_t floatToBfloat(X &, const APFloat &Value) { return convertToBfloat(bitsOf(Value)); }

static uint64_t floatToHalf(X &O, const APFloat &Value) {
  return O.result(resized(Value, O.format(), rounding(O, 4)));
}

enum OutOfRange {
  /// The lowest signed or the highest unsigned integer.
  Indefinite,
  /// The nearest integer, and zero for a NaN.
  Saturates,
  /// The same, for an 8-bit integer with zeros above it.
  SaturatesToByte,
};

template <bool Signed, unsigned Rounding, OutOfRange Beyond = Indefinite>
static uint64_t toInteger(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  llvm::APSInt Result(Beyond == SaturatesToByte ? 8 : O.Width, !Signed);
  RoundingMode Mode = Rounding == Truncating ? RoundingMode::TowardZero : rounding(O, Rounding);
  bool Exact = false;
  if (O.f(0, I).convertToInteger(Result, Mode, &Exact) == APFloat::opInvalidOp &&
      Beyond == Indefinite)
    return Signed ? uint64_t(1) << (O.Width - 1) : -1;
  return Result.getZExtValue();
}

template <bool Signed, unsigned From, unsigned Rounding>
static uint64_t fromInteger(X &O, size_t I) {
  APFloat Result(O.format());
  Result.convertFromAPInt(APInt(O.width(From), O.u(From, I)), Signed, rounding(O, Rounding));
  return bitsOf(Result);
}

template <unsigned From, unsigned Rounding> static uint64_t resize(X &O, size_t I) {
  return I < O.count(From) ? O.result(resized(O.f(From, I), O.format(), rounding(O, Rounding))) : 0;
}

/// These two have the half typed as an integer.
static uint64_t toHalf(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  APFloat Half = resized(O.f(0, I), APFloat::IEEEhalf(), rounding(O, 1));
  return Half.isNaN() ? O.unspecified() : bitsOf(Half);
}

static uint64_t fromHalf(X &O, size_t I) {
  return O.result(resized({APFloat::IEEEhalf(), APInt(16, O.u(0, I))}, O.format()));
}

/// BF8 is E5M2, and HF8 is E4M3 without infinities. Drafts of AVX10.2 disagree on what an infinity
/// gives, and on overflow without saturation.
template <const fltSemantics &(*Format)(), bool Saturating>
static uint64_t toFloat8(X &O, const APFloat &Value) {
  APFloat Result = resized(Value, Format());
  if (Saturating && Value.isFinite() && !Result.isFinite())
    Result = APFloat::getLargest(Format(), Value.isNegative());
  return Result.isFinite() ? bitsOf(Result) : O.unspecified();
}

template <uint64_t (*Convert)(X &, const APFloat &)> static uint64_t fromOne(X &O, size_t I) {
  return Convert(O, O.f(0, I));
}

static uint64_t fromFloat8(X &O, size_t I) {
  return O.result(resized({APFloat::Float8E4M3FN(), APInt(8, O.u(0, I))}, O.format()));
}

ArrayRef<X86Row> x86ConversionModels() {
  constexpr bool S = true, U = false;
  static constexpr auto BF8 = APFloat::Float8E5M2, HF8 = APFloat::Float8E4M3FN;
  static constexpr X86Row Table[] = {
      {"cvtneps2bf16 vcvtneps2bf16", toBfloat},
      {"mask.cvtneps2bf16", masked<toBfloat, 1>},
      {"cvtne2ps2bf16", fromTwo<floatToBfloat>},
      {"mask.vcvt2ps2phx",
       [](X &O, size_t I) { return O.bit(3, I) ? fromTwo<floatToHalf>(O, I) : O.u(2, I); }},
      {"cvtpd2ps cvt.pd2.ps", resize<0, 3>},
      {"mask.cvtpd2ps mask.cvtps2pd mask.vcvtpd2ph mask.vcvtph2pd mask.vcvtph2psx mask.vcvtps2phx",
       masked<resize<0, 3>, 1>},
      {"cvtsd2ss", scalar<resize<1, 4>>},
      {"mask.cvtsd2ss.round mask.cvtss2sd.round mask.vcvtsd2sh.round mask.vcvtsh2sd.round "
       "mask.vcvtsh2ss.round mask.vcvtss2sh.round",
       MaskedScalar<resize<1, 4>, 2>},
      {"vcvtps2ph", toHalf},
      {"mask.vcvtps2ph", masked<toHalf, 2>},
      {"mask.vcvtph2ps", masked<fromHalf, 1>},
      {"mask.vcvtph2bf8", masked<fromOne<toFloat8<BF8, false>>, 1>},
      {"mask.vcvtph2bf8s", masked<fromOne<toFloat8<BF8, true>>, 1>},
      {"mask.vcvtph2hf8", masked<fromOne<toFloat8<HF8, false>>, 1>},
      {"mask.vcvtph2hf8s", masked<fromOne<toFloat8<HF8, true>>, 1>},
      {"vcvt2ph2bf8", fromTwo<toFloat8<BF8, false>>},
      {"vcvt2ph2bf8s", fromTwo<toFloat8<BF8, true>>},
      {"vcvt2ph2hf8", fromTwo<toFloat8<HF8, false>>},
      {"vcvt2ph2hf8s", fromTwo<toFloat8<HF8, true>>},
      {"mask.vcvthf82ph", masked<fromFloat8, 1>},

      {"cvtps2dq cvtpd2dq cvt.ps2dq cvt.pd2dq cvtss2si cvtss2si64 cvtsd2si cvtsd2si64 vcvtss2si32 "
       "vcvtss2si64 vcvtsd2si32 vcvtsd2si64 vcvtsh2si32 vcvtsh2si64",
       toInteger<S, 1>},
      {"cvttps2dq cvttpd2dq cvtt.ps2dq cvtt.pd2dq cvttss2si cvttss2si64 cvttsd2si cvttsd2si64 "
       "vcvttsh2si32 vcvttsh2si64",
       toInteger<S, Truncating>},
      {"vcvtss2usi32 vcvtss2usi64 vcvtsd2usi32 vcvtsd2usi64 vcvtsh2usi32 vcvtsh2usi64",
       toInteger<U, 1>},
      {"cvttss2usi cvttss2usi64 cvttsd2usi cvttsd2usi64 vcvttsh2usi32 vcvttsh2usi64",
       toInteger<U, Truncating>},
      {"mask.cvtps2dq mask.cvtpd2dq mask.cvtps2qq mask.cvtpd2qq mask.vcvtph2w mask.vcvtph2dq "
       "mask.vcvtph2qq",
       masked<toInteger<S, 3>, 1>},
      {"mask.cvttps2dq mask.cvttpd2dq mask.cvttps2qq mask.cvttpd2qq mask.vcvttph2w mask.vcvttph2dq "
       "mask.vcvttph2qq",
       masked<toInteger<S, Truncating>, 1>},
      {"mask.cvtps2udq mask.cvtpd2udq mask.cvtps2uqq mask.cvtpd2uqq mask.vcvtph2uw mask.vcvtph2udq "
       "mask.vcvtph2uqq",
       masked<toInteger<U, 3>, 1>},
      {"mask.cvttps2udq mask.cvttpd2udq mask.cvttps2uqq mask.cvttpd2uqq mask.vcvttph2uw "
       "mask.vcvttph2udq mask.vcvttph2uqq",
       masked<toInteger<U, Truncating>, 1>},
      {"vcvttss2sis vcvttss2sis64 vcvttsd2sis vcvttsd2sis64", toInteger<S, Truncating, Saturates>},
      {"vcvttss2usis vcvttss2usis64 vcvttsd2usis vcvttsd2usis64",
       toInteger<U, Truncating, Saturates>},
      {"mask.vcvttps2dqs mask.vcvttps2qqs mask.vcvttpd2dqs mask.vcvttpd2qqs mask.vcvttps2dqs.round "
       "mask.vcvttps2qqs.round mask.vcvttpd2dqs.round mask.vcvttpd2qqs.round",
       masked<toInteger<S, Truncating, Saturates>, 1>},
      {"mask.vcvttps2udqs mask.vcvttps2uqqs mask.vcvttpd2udqs mask.vcvttpd2uqqs "
       "mask.vcvttps2udqs.round mask.vcvttps2uqqs.round mask.vcvttpd2udqs.round "
       "mask.vcvttpd2uqqs.round",
       masked<toInteger<U, Truncating, Saturates>, 1>},
      {"vcvtbf162ibs", toInteger<S, 3, SaturatesToByte>},
      {"vcvtbf162iubs", toInteger<U, 3, SaturatesToByte>},
      {"vcvttbf162ibs", toInteger<S, Truncating, SaturatesToByte>},
      {"vcvttbf162iubs", toInteger<U, Truncating, SaturatesToByte>},
      {"mask.vcvtph2ibs mask.vcvtps2ibs", masked<toInteger<S, 3, SaturatesToByte>, 1>},
      {"mask.vcvtph2iubs mask.vcvtps2iubs", masked<toInteger<U, 3, SaturatesToByte>, 1>},
      {"mask.vcvttph2ibs mask.vcvttps2ibs", masked<toInteger<S, Truncating, SaturatesToByte>, 1>},
      {"mask.vcvttph2iubs mask.vcvttps2iubs", masked<toInteger<U, Truncating, SaturatesToByte>, 1>},

      {"sitofp.round", fromInteger<S, 0, 1>},
      {"uitofp.round", fromInteger<U, 0, 1>},
      {"mask.cvtqq2ps mask.vcvtdq2ph mask.vcvtqq2ph", masked<fromInteger<S, 0, 3>, 1>},
      {"mask.cvtuqq2ps mask.vcvtudq2ph mask.vcvtuqq2ph", masked<fromInteger<U, 0, 3>, 1>},
      {"cvtsi2sd64 cvtsi2ss32 cvtsi2ss64 vcvtsi2sh vcvtsi642sh", scalar<fromInteger<S, 1, 2>>},
      {"cvtusi2ss cvtusi642sd cvtusi642ss vcvtusi2sh vcvtusi642sh", scalar<fromInteger<U, 1, 2>>},
  };
  return Table;
}

} // namespace lanefuzz::interp
