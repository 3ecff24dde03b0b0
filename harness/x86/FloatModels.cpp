// X86 intrinsics for floating-point arithmetic and comparison.
#include "harness/x86/FloatModels.h"

#include "harness/x86/Bfloat.h"

namespace lanefuzz::interp {

using X = X86Operands;

static uint64_t dotProduct(X &O, size_t I) {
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

template <Arithmetic Op, unsigned Rounding = 2> static uint64_t packed(X &O, size_t I) {
  return compute(O, Op, O.f(0, I), O.f(1, I), rounding(O, Rounding));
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
  APFloat A = flushing(O, O.f(0, I)), B = flushing(O, O.f(1, I));
  return O.result(A.compare(B) == Beyond ? A : B);
}

template <unsigned From, unsigned Rounding> static uint64_t squareRoot(X &O, size_t I) {
  APFloat Value = O.f(From, I), Root = findFloatIntrinsic(llvm::Intrinsic::sqrt)->Compute(Value);
  RoundingMode Mode = rounding(O, Rounding);
  if (Mode != RoundingMode::NearestTiesToEven && Root.isFiniteNonZero()) {
    APFloat Wide = resized(Root, APFloat::IEEEquad()), Exact = resized(Value, APFloat::IEEEquad());
    bool Up = Mode == RoundingMode::TowardPositive;
    if (Up ? Wide * Wide < Exact : Wide * Wide > Exact)
      Root.next(/*nextDown=*/!Up);
  }
  return O.result(Root);
}

/// VDPPHPS: two fused multiply-adds, the upper pair first, that flush subnormals.
static uint64_t halfDotProduct(X &O, size_t I) {
  APFloat Sum = O.f(0, I);
  for (size_t Pair : {2 * I + 1, 2 * I}) {
    if (Sum.isDenormal() || O.f(1, Pair).isDenormal() || O.f(2, Pair).isDenormal())
      return O.unspecified();
    APFloat Product = resized(O.f(1, Pair), O.format());
    Product.fusedMultiplyAdd(resized(O.f(2, Pair), O.format()), Sum, direction(0));
    Sum = Product;
  }
  return O.result(Sum);
}

/// DPPS and DPPD. The immediate chooses the products to add, and the lanes that get the sum.
static uint64_t blockDotProduct(X &O, size_t I) {
  size_t Within = I % O.perBlock(), First = I - Within;
  if (!O.bit(2, Within))
    return 0;
  auto Product = [&](size_t J) {
    return O.bit(2, 4 + J) ? O.f(0, First + J) * O.f(1, First + J) : APFloat::getZero(O.format());
  };
  APFloat Sum = Product(0) + Product(1);
  return O.result(O.perBlock() == 2 ? Sum : Sum + (Product(2) + Product(3)));
}

/// A lane, though typed as a float, is two halves: the real part, then the imaginary. Each part is
/// two fused steps. The third argument is the addend, or for a product the lanes to keep.
template <bool Conjugate, bool Accumulates> static uint64_t complexProduct(X &O, size_t I) {
  auto Part = [&](unsigned Arg, unsigned Which) {
    return APFloat(APFloat::IEEEhalf(), APInt(16, O.u(Arg, I) >> 16 * Which & 0xffff));
  };
  RoundingMode Mode = rounding(O, 4);
  auto Sum = [&](unsigned Which, APFloat A, const APFloat &B, APFloat C, const APFloat &D) {
    Accumulates ? A.fusedMultiplyAdd(B, Part(2, Which), Mode) : A.multiply(B, Mode);
    C.fusedMultiplyAdd(D, A, Mode);
    return C.isNaN() ? O.unspecified() : bitsOf(C);
  };
  APFloat A = Part(0, 0), B = Part(0, 1), C = Part(1, 0), D = Part(1, 1);
  uint64_t Real = Sum(0, A, C, Conjugate ? B : -B, D);
  uint64_t Imaginary = Sum(1, B, C, Conjugate ? -A : A, D);
  // LLVM swaps the operands of a plain product, which swaps these two steps.
  if (!Conjugate && Imaginary != Sum(1, A, D, B, C))
    return O.unspecified();
  return Real | Imaginary << 16;
}

template <LaneModel Unmasked> static uint64_t zeroMasked(X &O, size_t I) {
  return O.bit(3, I) ? Unmasked(O, I) : 0;
}

static uint64_t compare(X &O, size_t I) {
  using enum llvm::CmpInst::Predicate;
  static constexpr llvm::CmpInst::Predicate Predicates[] = {
      FCMP_OEQ, FCMP_OLT, FCMP_OLE, FCMP_UNO,   FCMP_UNE, FCMP_UGE, FCMP_UGT, FCMP_ORD,
      FCMP_UEQ, FCMP_ULT, FCMP_ULE, FCMP_FALSE, FCMP_ONE, FCMP_OGE, FCMP_OGT, FCMP_TRUE};
  return llvm::FCmpInst::compare(O.f(0, I), O.f(1, I), Predicates[O.u(2) % 16]) ? -1 : 0;
}

template <llvm::CmpInst::Predicate How> static uint64_t compareScalars(X &O, size_t) {
  return llvm::FCmpInst::compare(flushing(O, O.f(0)), flushing(O, O.f(1)), How);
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
  unsigned Class = flushing(O, O.f(0, I)).classify();
  for (auto [Bit, Tested] : llvm::enumerate(Classes))
    if (O.u(1) >> Bit & 1 && Class & Tested)
      return 1;
  return 0;
}

/// The bits that all results within a relative error of 2^-Precision share. Zeros, subnormals and
/// infinities are treated differently by each instruction, and so are left open.
static Lane estimate(const Lane &Operand, const fltSemantics &Format, bool Root, int Precision) {
  double Exact = 0;
  if (Operand.known())
    Exact = resized({Format, Operand.Bits}, APFloat::IEEEdouble()).convertToDouble();
  if (!(std::abs(Exact) > 0x1p-120 && std::abs(Exact) < 0x1p120) || (Root && Exact < 0))
    return Lane::unknown(Operand.width(), std::min(Operand.Taint, Poison::Maybe));
  Exact = 1 / (Root ? std::sqrt(Exact) : Exact);
  double Error = std::ldexp(Exact, -Precision);
  APInt Low = resized(APFloat(Exact - Error), Format).bitcastToAPInt();
  APInt High = resized(APFloat(Exact + Error), Format).bitcastToAPInt();
  return {Low, APInt::getLowBitsSet(Low.getBitWidth(), (Low ^ High).getActiveBits())};
}

/// RCPPS and RSQRTPS, and their AVX-512 forms, whose last two arguments are the lanes to keep and
/// the mask. A scalar form of those takes its other lanes from an argument of its own.
template <bool Root, bool Scalar> static Lanes reciprocal(const Call &C) {
  bool Masked = C.Args.size() > 1;
  Lanes Mask = Masked ? regroup(C.Args.back(), 1, C.Args[0].size()) : Lanes();
  return generate(C.Args[0].size(), [&](size_t I) {
    if (Scalar && I > 0)
      return C.Args[0][I];
    Lane Result = estimate(C.Args[Scalar && Masked][I], formatOf(C.type()), Root, Masked ? 13 : 11);
    return Masked ? select(Mask[I], Result, C.Args[C.Args.size() - 2][I]) : Result;
  });
}

ArrayRef<X86Row> x86FloatModels() {
  using enum llvm::CmpInst::Predicate;
  constexpr auto Less = APFloat::cmpLessThan, Greater = APFloat::cmpGreaterThan;
  static constexpr X86Row Table[] = {
      {"dpbf16ps", dotProduct},
      {"add.ps add.pd add.ph", packed<&APFloat::add>},
      {"sub.ps sub.pd sub.ph", packed<&APFloat::subtract>},
      {"mul.ps mul.pd mul.ph", packed<&APFloat::multiply>},
      {"div.ps div.pd div.ph", packed<&APFloat::divide>},
      {"mask.add.ss.round mask.add.sd.round mask.add.sh.round",
       MaskedScalar<packed<&APFloat::add, 4>, 2>},
      {"mask.sub.ss.round mask.sub.sd.round mask.sub.sh.round",
       MaskedScalar<packed<&APFloat::subtract, 4>, 2>},
      {"mask.mul.ss.round mask.mul.sd.round mask.mul.sh.round",
       MaskedScalar<packed<&APFloat::multiply, 4>, 2>},
      {"mask.div.ss.round mask.div.sd.round mask.div.sh.round",
       MaskedScalar<packed<&APFloat::divide, 4>, 2>},
      {"hadd.ps hadd.pd", horizontal<&APFloat::add>},
      {"hsub.ps hsub.pd", horizontal<&APFloat::subtract>},
      {"addsub.ps addsub.pd", addSubtract},
      {"vfmadd.ps vfmadd.pd vfmadd.ph vfmadd.f16 vfmadd.f32 vfmadd.f64", fused<false>},
      {"vfmaddsub.ps vfmaddsub.pd vfmaddsub.ph fma.vfmaddsub.ps fma.vfmaddsub.pd", fused<true>},
      {"min.ps min.pd min.ph vminbf16", extreme<Less>},
      {"max.ps max.pd max.ph vmaxbf16", extreme<Greater>},
      {"min.ss min.sd", scalar<extreme<Less>>},
      {"max.ss max.sd", scalar<extreme<Greater>>},
      {"mask.min.ss.round mask.min.sd.round mask.min.sh.round", MaskedScalar<extreme<Less>, 2>},
      {"mask.max.ss.round mask.max.sd.round mask.max.sh.round", MaskedScalar<extreme<Greater>, 2>},
      {"cmp.ps cmp.pd", compare},
      {"cmp.ss cmp.sd", scalar<compare>},
      {"mask.cmp.ps mask.cmp.pd mask.cmp.ph mask.cmp.ss mask.cmp.sd mask.cmp.sh",
       [](X &O, size_t I) { return compare(O, I) & O.bit(3, I); }},
      {"comieq.ss comieq.sd ucomieq.ss ucomieq.sd vcomisbf16eq", compareScalars<FCMP_OEQ>},
      {"comineq.ss comineq.sd ucomineq.ss ucomineq.sd vcomisbf16neq", compareScalars<FCMP_UNE>},
      {"comilt.ss comilt.sd ucomilt.ss ucomilt.sd vcomisbf16lt", compareScalars<FCMP_OLT>},
      {"comile.ss comile.sd ucomile.ss ucomile.sd vcomisbf16le", compareScalars<FCMP_OLE>},
      {"comigt.ss comigt.sd ucomigt.ss ucomigt.sd vcomisbf16gt", compareScalars<FCMP_OGT>},
      {"comige.ss comige.sd ucomige.ss ucomige.sd vcomisbf16ge", compareScalars<FCMP_OGE>},
      {"fpclass.ps fpclass.pd fpclass.ph fpclass.bf16", classify},
      {"mask.fpclass.ss mask.fpclass.sd mask.fpclass.sh",
       [](X &O, size_t) { return classify(O, 0) & O.bit(2, 0); }},
      {"vcomi.ss vcomi.sd vcomi.sh", [](X &O, size_t) { return compare(O, 0) & 1; }},
      {"sqrt.ps sqrt.pd sqrt.ph", squareRoot<0, 1>},
      {"mask.sqrt.ss mask.sqrt.sd mask.sqrt.sh", MaskedScalar<squareRoot<1, 4>, 2>},
      {"rcp.ps rcp14.ps rcp14.pd", nullptr, reciprocal<false, false>},
      {"rcp.ss rcp14.ss rcp14.sd", nullptr, reciprocal<false, true>},
      {"rsqrt.ps rsqrt14.ps rsqrt14.pd", nullptr, reciprocal<true, false>},
      {"rsqrt.ss rsqrt14.ss rsqrt14.sd", nullptr, reciprocal<true, true>},
      {"vdpphps", halfDotProduct},
      {"dpps dppd dp.ps", blockDotProduct},
      {"mask.vfmul.cph", masked<complexProduct<false, false>, 2>},
      {"mask.vfcmul.cph", masked<complexProduct<true, false>, 2>},
      {"mask.vfmadd.cph", masked<complexProduct<false, true>, 2>},
      {"mask.vfcmadd.cph", masked<complexProduct<true, true>, 2>},
      {"maskz.vfmadd.cph", zeroMasked<complexProduct<false, true>>},
      {"maskz.vfcmadd.cph", zeroMasked<complexProduct<true, true>>},
      {"mask.vfmul.csh", MaskedScalar<complexProduct<false, false>, 2>},
      {"mask.vfcmul.csh", MaskedScalar<complexProduct<true, false>, 2>},
      {"mask.vfmadd.csh", MaskedScalar<complexProduct<false, true>, 2>},
      {"mask.vfcmadd.csh", MaskedScalar<complexProduct<true, true>, 2>},
      {"maskz.vfmadd.csh", scalar<zeroMasked<complexProduct<false, true>>>},
      {"maskz.vfcmadd.csh", scalar<zeroMasked<complexProduct<true, true>>>},
  };
  return Table;
}

} // namespace lanefuzz::interp
