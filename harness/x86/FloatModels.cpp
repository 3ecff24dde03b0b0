// X86 floating-point intrinsics, under the default MXCSR.
#include "harness/x86/Bfloat.h"
#include "harness/x86/Models.h"

#include "llvm/ADT/APSInt.h"

namespace lanefuzz::interp {

using X = X86Operands;
using llvm::RoundingMode;

static uint64_t bitsOf(const APFloat &Value) { return Value.bitcastToAPInt().getZExtValue(); }

/// A rounding immediate: the low two bits choose a direction, unless bit 2 leaves it to MXCSR.
static RoundingMode direction(uint64_t Control) {
  using enum RoundingMode;
  static constexpr RoundingMode Modes[] = {NearestTiesToEven, TowardNegative, TowardPositive,
                                           TowardZero};
  return Modes[Control & 4 ? 0 : Control & 3];
}

/// By argument Arg, which only the widest form of most intrinsics has.
static RoundingMode rounding(X &O, unsigned Arg) {
  return direction(Arg < O.arguments() ? O.u(Arg) : 4);
}

static uint64_t toBfloat(X &O, size_t I) { return I < O.count(0) ? convertToBfloat(O.u(0, I)) : 0; }

static uint64_t twoToBfloat(X &O, size_t I) {
  size_t Half = O.Count / 2;
  return convertToBfloat(O.u(I < Half ? 1 : 0, I % Half));
}

static uint64_t dotProduct(X &O, size_t I) {
  if (!dotProductModelFitsHost())
    notModelled("VDPBF16PS as this CPU computes it");
  auto Pair = [&](unsigned Arg) { return O.u(Arg, 2 * I) | O.u(Arg, 2 * I + 1) << 16; };
  std::optional<uint32_t> Sum = bfloatDotProduct(O.u(0, I), Pair(1), Pair(2));
  return Sum ? O.result(APFloat(llvm::bit_cast<float>(*Sum))) : O.unspecified();
}

using Arithmetic = APFloat::opStatus (APFloat::*)(const APFloat &, RoundingMode);

static uint64_t compute(X &O, Arithmetic Op, APFloat A, const APFloat &B,
                        RoundingMode Mode = RoundingMode::NearestTiesToEven) {
  (A.*Op)(B, Mode);
  return O.result(A);
}

template <Arithmetic Op> static uint64_t packed(X &O, size_t I) {
  return compute(O, Op, O.f(0, I), O.f(1, I), rounding(O, 2));
}

/// The arguments are two operands, the lane to keep, a mask and a rounding immediate.
template <Arithmetic Op> static uint64_t maskedScalar(X &O, size_t I) {
  if (I > 0)
    return O.u(0, I);
  return O.bit(3, 0) ? compute(O, Op, O.f(0), O.f(1), rounding(O, 4)) : O.u(2);
}

template <Arithmetic Op> static uint64_t horizontal(X &O, size_t I) {
  size_t Half = O.perBlock() / 2, Within = I % O.perBlock();
  size_t First = I - Within + Within % Half * 2;
  return compute(O, Op, O.f(Within / Half, First), O.f(Within / Half, First + 1));
}

static uint64_t addSubtract(X &O, size_t I) {
  return compute(O, I % 2 ? &APFloat::add : &APFloat::subtract, O.f(0, I), O.f(1, I));
}

template <bool Alternating> static uint64_t fused(X &O, size_t I) {
  APFloat Result = O.f(0, I), Addend = O.f(2, I);
  Result.fusedMultiplyAdd(O.f(1, I), Alternating && I % 2 == 0 ? -Addend : Addend, rounding(O, 3));
  return O.result(Result);
}

/// The second operand, unless the first is strictly beyond it.
template <APFloat::cmpResult Beyond> static uint64_t extreme(X &O, size_t I) {
  APFloat A = O.f(0, I), B = O.f(1, I);
  return O.result(A.compare(B) == Beyond ? A : B);
}

/// Only lane 0 is computed. The others are those of the first argument.
template <uint64_t (*Packed)(X &, size_t)> static uint64_t scalar(X &O, size_t I) {
  return I == 0 ? Packed(O, 0) : O.u(0, I);
}

template <APFloat::cmpResult Beyond> static uint64_t maskedExtreme(X &O, size_t I) {
  return I == 0 && !O.bit(3, 0) ? O.u(2) : scalar<extreme<Beyond>>(O, I);
}

static uint64_t compare(X &O, size_t I) {
  using enum llvm::CmpInst::Predicate;
  static constexpr llvm::CmpInst::Predicate Predicates[] = {
      FCMP_OEQ, FCMP_OLT, FCMP_OLE, FCMP_UNO,   FCMP_UNE, FCMP_UGE, FCMP_UGT, FCMP_ORD,
      FCMP_UEQ, FCMP_ULT, FCMP_ULE, FCMP_FALSE, FCMP_ONE, FCMP_OGE, FCMP_OGT, FCMP_TRUE};
  return llvm::FCmpInst::compare(O.f(0, I), O.f(1, I), Predicates[O.u(2) % 16]) ? -1 : 0;
}

template <llvm::CmpInst::Predicate How> static uint64_t compareScalars(X &O, size_t) {
  return llvm::FCmpInst::compare(O.f(0), O.f(1), How);
}

static uint64_t classify(X &O, size_t I) {
  using enum llvm::FPClassTest;
  static constexpr unsigned Classes[] = {fcQNan,
                                         fcPosZero,
                                         fcNegZero,
                                         fcPosInf,
                                         fcNegInf,
                                         fcSubnormal,
                                         unsigned(fcNegNormal) | unsigned(fcNegSubnormal),
                                         fcSNan};
  unsigned Class = O.f(0, I).classify();
  for (auto [Bit, Tested] : llvm::enumerate(Classes))
    if (O.u(1) >> Bit & 1 && Class & Tested)
      return 1;
  return 0;
}

static uint64_t roundLane(X &O, APFloat Value, uint64_t Control) {
  Value.roundToIntegral(direction(Control));
  return O.result(Value);
}

/// Out of range, it gives the lowest signed or the highest unsigned integer.
template <bool Signed> static uint64_t toInteger(X &O, size_t I, RoundingMode Mode) {
  llvm::APSInt Result(O.Width, !Signed);
  bool Exact = false;
  if (O.f(0, I).convertToInteger(Result, Mode, &Exact) == APFloat::opInvalidOp)
    return Signed ? uint64_t(1) << (O.Width - 1) : -1;
  return Result.getZExtValue();
}

template <bool Signed, bool Truncating> static uint64_t convert(X &O, size_t I) {
  return I < O.count(0)
             ? toInteger<Signed>(O, I, Truncating ? RoundingMode::TowardZero : rounding(O, 1))
             : 0;
}

/// The arguments are the operand, the lanes to keep, a mask and perhaps a rounding immediate.
template <bool Signed, bool Truncating> static uint64_t maskedConvert(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  if (!O.bit(2, I))
    return O.u(1, I);
  return toInteger<Signed>(O, I, Truncating ? RoundingMode::TowardZero : rounding(O, 3));
}

static APFloat resized(APFloat Value, const fltSemantics &To, RoundingMode Mode) {
  bool Inexact = false;
  Value.convert(To, Mode, &Inexact);
  return Value;
}

static uint64_t resize(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  if (O.arguments() > 1 && !O.bit(2, I))
    return O.u(1, I);
  return O.result(resized(O.f(0, I), O.format(), rounding(O, 3)));
}

/// The result is typed as integers. The masked form adds the lanes to keep and a mask.
static uint64_t toHalf(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  if (O.arguments() > 2 && !O.bit(3, I))
    return O.u(2, I);
  APFloat Half = resized(O.f(0, I), APFloat::IEEEhalf(), rounding(O, 1));
  return Half.isNaN() ? O.unspecified() : bitsOf(Half);
}

template <bool Signed> static uint64_t fromInteger(X &O, size_t I) {
  APFloat Result(O.format());
  Result.convertFromAPInt(APInt(O.width(0), O.u(0, I)), Signed, rounding(O, 1));
  return bitsOf(Result);
}

ArrayRef<X86Row> x86FloatModels() {
  using enum llvm::CmpInst::Predicate;
  constexpr auto Less = APFloat::cmpLessThan, Greater = APFloat::cmpGreaterThan;
  static constexpr X86Row Table[] = {
      {"cvtneps2bf16 vcvtneps2bf16", toBfloat},
      {"mask.cvtneps2bf16",
       [](X &O, size_t I) { return I < O.count(0) && !O.bit(2, I) ? O.u(1, I) : toBfloat(O, I); }},
      {"cvtne2ps2bf16", twoToBfloat},
      {"dpbf16ps", dotProduct},
      {"add.ps add.pd add.ph", packed<&APFloat::add>},
      {"sub.ps sub.pd sub.ph", packed<&APFloat::subtract>},
      {"mul.ps mul.pd mul.ph", packed<&APFloat::multiply>},
      {"div.ps div.pd div.ph", packed<&APFloat::divide>},
      {"mask.add.ss.round mask.add.sd.round mask.add.sh.round", maskedScalar<&APFloat::add>},
      {"mask.sub.ss.round mask.sub.sd.round mask.sub.sh.round", maskedScalar<&APFloat::subtract>},
      {"mask.mul.ss.round mask.mul.sd.round mask.mul.sh.round", maskedScalar<&APFloat::multiply>},
      {"mask.div.ss.round mask.div.sd.round mask.div.sh.round", maskedScalar<&APFloat::divide>},
      {"hadd.ps hadd.pd", horizontal<&APFloat::add>},
      {"hsub.ps hsub.pd", horizontal<&APFloat::subtract>},
      {"addsub.ps addsub.pd", addSubtract},
      {"vfmadd.ps vfmadd.pd vfmadd.ph vfmadd.f16 vfmadd.f32 vfmadd.f64", fused<false>},
      {"vfmaddsub.ps vfmaddsub.pd vfmaddsub.ph fma.vfmaddsub.ps fma.vfmaddsub.pd", fused<true>},
      {"min.ps min.pd min.ph", extreme<Less>},
      {"max.ps max.pd max.ph", extreme<Greater>},
      {"min.ss min.sd", scalar<extreme<Less>>},
      {"max.ss max.sd", scalar<extreme<Greater>>},
      {"mask.min.ss.round mask.min.sd.round mask.min.sh.round", maskedExtreme<Less>},
      {"mask.max.ss.round mask.max.sd.round mask.max.sh.round", maskedExtreme<Greater>},
      {"cmp.ps cmp.pd", compare},
      {"cmp.ss cmp.sd", scalar<compare>},
      {"mask.cmp.ps mask.cmp.pd mask.cmp.ph mask.cmp.ss mask.cmp.sd mask.cmp.sh",
       [](X &O, size_t I) { return compare(O, I) & O.bit(3, I); }},
      {"comieq.ss comieq.sd ucomieq.ss ucomieq.sd", compareScalars<FCMP_OEQ>},
      {"comineq.ss comineq.sd ucomineq.ss ucomineq.sd", compareScalars<FCMP_UNE>},
      {"comilt.ss comilt.sd ucomilt.ss ucomilt.sd", compareScalars<FCMP_OLT>},
      {"comile.ss comile.sd ucomile.ss ucomile.sd", compareScalars<FCMP_OLE>},
      {"comigt.ss comigt.sd ucomigt.ss ucomigt.sd", compareScalars<FCMP_OGT>},
      {"comige.ss comige.sd ucomige.ss ucomige.sd", compareScalars<FCMP_OGE>},
      {"fpclass.ps fpclass.pd", classify},
      {"round.ps round.pd", [](X &O, size_t I) { return roundLane(O, O.f(0, I), O.u(1)); }},
      {"round.ss round.sd",
       [](X &O, size_t I) { return I == 0 ? roundLane(O, O.f(1), O.u(2)) : O.u(0, I); }},
      {"cvtps2dq cvtpd2dq cvt.ps2dq cvt.pd2dq cvtss2si cvtss2si64 cvtsd2si cvtsd2si64 vcvtss2si32 "
       "vcvtss2si64 vcvtsd2si32 vcvtsd2si64",
       convert<true, false>},
      {"cvttps2dq cvttpd2dq cvtt.ps2dq cvtt.pd2dq cvttss2si cvttss2si64 cvttsd2si cvttsd2si64",
       convert<true, true>},
      {"vcvtss2usi32 vcvtss2usi64 vcvtsd2usi32 vcvtsd2usi64", convert<false, false>},
      {"cvttss2usi cvttss2usi64 cvttsd2usi cvttsd2usi64", convert<false, true>},
      {"mask.cvtps2dq mask.cvtpd2dq mask.cvtps2qq mask.cvtpd2qq", maskedConvert<true, false>},
      {"mask.cvttps2dq mask.cvttpd2dq mask.cvttps2qq mask.cvttpd2qq", maskedConvert<true, true>},
      {"mask.cvtps2udq mask.cvtpd2udq mask.cvtps2uqq mask.cvtpd2uqq", maskedConvert<false, false>},
      {"mask.cvttps2udq mask.cvttpd2udq mask.cvttps2uqq mask.cvttpd2uqq",
       maskedConvert<false, true>},
      {"cvtpd2ps cvt.pd2.ps mask.cvtpd2ps mask.cvtps2pd", resize},
      {"cvtsd2ss",
       [](X &O, size_t I) {
         return I == 0 ? O.result(resized(O.f(1), O.format(), direction(4))) : O.u(0, I);
       }},
      {"vcvtps2ph mask.vcvtps2ph", toHalf},
      {"sitofp.round", fromInteger<true>},
      {"uitofp.round", fromInteger<false>},
  };
  return Table;
}

} // namespace lanefuzz::interp
