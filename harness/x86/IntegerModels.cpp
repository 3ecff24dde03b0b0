// X86 integer arithmetic: VNNI, ternary logic, multiplies, shifts, tests and Galois fields.
#include "harness/x86/Galois.h"
#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using X = X86Operands;

namespace {
enum Sign { S, U };
enum Shift { Left, RightLogical, RightArithmetic };
} // namespace

template <Sign How> static int64_t read(X &O, unsigned Arg, size_t I) {
  return How == S ? O.s(Arg, I) : static_cast<int64_t>(O.u(Arg, I));
}

/// The sum of the products that lie under lane I, of arguments First and First + 1.
template <Sign A, Sign B> static int64_t dot(X &O, unsigned First, size_t I) {
  size_t Each = O.count(First) / O.Count;
  int64_t Sum = 0;
  for (size_t J = I * Each; J < (I + 1) * Each; ++J)
    Sum += read<A>(O, First, J) * read<B>(O, First + 1, J);
  return Sum;
}

template <Sign A, Sign B, bool Saturating> static uint64_t vnni(X &O, size_t I) {
  if (O.width(1) == O.Width)
    notModelled("this spelling of a VNNI intrinsic");
  int64_t Sum = dot<A, B>(O, 1, I);
  if (Saturating && A == U && B == U)
    return saturateUnsigned(Sum + O.u(0, I), 32);
  return Saturating ? saturateSigned(Sum + O.s(0, I), 32) : Sum + O.s(0, I);
}

static uint64_t ternaryLogic(X &O, size_t I) {
  uint64_t A = O.u(0, I), B = O.u(1, I), C = O.u(2, I), Result = 0;
  for (unsigned Row = 0; Row < 8; ++Row)
    if (O.u(3) >> Row & 1)
      Result |= (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C);
  return Result;
}

template <Shift How> static uint64_t shifted(X &O, size_t I, uint64_t Count) {
  if (How == RightArithmetic)
    return O.s(0, I) >> std::min<uint64_t>(Count, O.Width - 1);
  uint64_t Value = O.u(0, I);
  return Count >= O.Width ? 0 : How == Left ? Value << Count : Value >> Count;
}

/// The count is a scalar, or the low 64 bits of a vector.
template <Shift How> static uint64_t shiftAll(X &O, size_t I) {
  uint64_t Count = 0;
  for (size_t J = 0; J < O.count(1) && J * O.width(1) < 64; ++J)
    Count |= O.u(1, J) << J * O.width(1);
  return shifted<How>(O, I, Count);
}

template <Shift How> static uint64_t shiftEach(X &O, size_t I) {
  return shifted<How>(O, I, O.u(1, I));
}

/// In each 128 bits, pairs of the first argument and then pairs of the second.
template <int Factor, bool Saturating> static uint64_t horizontal(X &O, size_t I) {
  size_t Half = O.perBlock() / 2, Within = I % O.perBlock();
  size_t First = I - Within + Within % Half * 2;
  int64_t Result = O.s(Within / Half, First) + Factor * O.s(Within / Half, First + 1);
  return Saturating ? saturateSigned(Result, O.Width) : Result;
}

static uint64_t differences(X &O, size_t First, size_t Second, size_t Count) {
  uint64_t Sum = 0;
  for (size_t J = 0; J < Count; ++J)
    Sum += std::abs(read<U>(O, 0, First + J) - read<U>(O, 1, Second + J));
  return Sum;
}

static uint64_t slidingDifferences(X &O, size_t I) {
  size_t Base = I / 8 * 16;
  uint64_t Control = O.u(2) >> I / 8 % 2 * 3;
  return differences(O, Base + (Control & 4) + I % 8, Base + (Control & 3) * 4, 4);
}

static uint64_t doubleBlockDifferences(X &O, size_t I) {
  uint64_t Sum = 0;
  for (size_t J = 0; J < 4; ++J) {
    size_t Shuffled = I / 4 % 2 * 8 + I % 4 + J;
    size_t Second = I / 8 * 16 + (O.u(2) >> Shuffled / 4 * 2 & 3) * 4 + Shuffled % 4;
    Sum += differences(O, I / 2 * 4 + J, Second, 1);
  }
  return Sum;
}

static uint64_t leastAndPosition(X &O, size_t I) {
  size_t Least = 0;
  for (size_t J = 1; J < O.Count; ++J)
    if (O.u(0, J) < O.u(0, Least))
      Least = J;
  return I == 0 ? O.u(0, Least) : I == 1 ? Least : 0;
}

template <bool High> static uint64_t multiply52(X &O, size_t I) {
  constexpr uint64_t Low = (uint64_t(1) << 52) - 1;
  __uint128_t Product = static_cast<__uint128_t>(O.u(1, I) & Low) * (O.u(2, I) & Low);
  return O.u(0, I) + (static_cast<uint64_t>(High ? Product >> 52 : Product) & Low);
}

static uint64_t signMask(X &O, size_t) {
  uint64_t Mask = 0;
  for (size_t J = 0; J < O.count(0); ++J)
    Mask |= uint64_t(O.s(0, J) < 0) << J;
  return Mask;
}

/// Flags is 1 for ZF, 2 for CF, and 0 for neither of the two being set.
template <unsigned Flags, bool SignsOnly> static uint64_t test(X &O, size_t) {
  uint64_t Both = 0, SecondOnly = 0;
  for (size_t J = 0; J < O.count(0); ++J) {
    Both |= O.u(0, J) & O.u(1, J);
    SecondOnly |= ~O.u(0, J) & O.u(1, J);
  }
  unsigned Ignored = SignsOnly ? O.width(0) - 1 : 0;
  unsigned Set = !(Both >> Ignored) | !(SecondOnly >> Ignored) << 1;
  return Flags ? (Set & Flags) != 0 : Set == 0;
}

static uint64_t maskOf(X &O, unsigned Arg) {
  uint64_t Bits = 0;
  for (size_t J = 0; J < O.count(Arg); ++J)
    Bits |= O.u(Arg, J) << J;
  return Bits;
}

static uint64_t conflicts(X &O, size_t I) {
  uint64_t Equal = 0;
  for (size_t J = 0; J < I; ++J)
    Equal |= uint64_t(O.u(0, J) == O.u(0, I)) << J;
  return Equal;
}

static uint64_t carrylessProduct(X &O, size_t I) {
  uint64_t A = O.u(0, (I & ~1) + (O.u(2) & 1)), B = O.u(1, (I & ~1) + (O.u(2) >> 4 & 1));
  __uint128_t Product = 0;
  for (unsigned Bit = 0; Bit < 64; ++Bit)
    if (B >> Bit & 1)
      Product ^= static_cast<__uint128_t>(A) << Bit;
  return Product >> I % 2 * 64;
}

template <bool Inverse> static uint64_t affine(X &O, size_t I) {
  uint8_t Byte = Inverse ? fieldInverse(O.u(0, I)) : O.u(0, I);
  uint64_t Result = O.u(2);
  for (unsigned Bit = 0; Bit < 8; ++Bit)
    Result ^= (llvm::popcount(O.u(1, (I | 7) - Bit) & Byte) & 1) << Bit;
  return Result;
}

template <Narrowing How> static uint64_t narrow(X &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  return O.bit(2, I) ? narrowed(APInt(O.width(0), O.u(0, I)), O.Width, How).getZExtValue()
                     : O.u(1, I);
}

template <bool Deposit> static uint64_t moveBits(X &O, size_t) {
  uint64_t Value = O.u(0), Mask = O.u(1), Result = 0;
  for (unsigned Bit = 0, Next = 0; Bit < O.Width; ++Bit)
    if (Mask >> Bit & 1)
      Result |= Deposit ? (Value >> Next++ & 1) << Bit : (Value >> Bit & 1) << Next++;
  return Result;
}

static uint64_t lowBits(uint64_t Value, uint64_t Count) {
  return Value & llvm::maskTrailingOnes<uint64_t>(std::min<uint64_t>(Count & 0xff, 64));
}

static uint64_t crc32(X &O, size_t) {
  constexpr uint64_t Castagnoli = 0x82f6'3b78; // Its bits are reversed.
  uint64_t Remainder = (O.u(0) & 0xffff'ffff) ^ O.u(1);
  for (unsigned Bit = 0; Bit < O.width(1); ++Bit)
    Remainder = Remainder >> 1 ^ (Remainder & 1 ? Castagnoli : 0);
  return Remainder;
}

/// Two masks: for each operand, the lanes whose value the other has.
static Lanes intersection(const Call &C) {
  size_t Count = C.Args[0].size();
  bool Known =
      llvm::all_of(llvm::concat<const Lane>(C.Args[0], C.Args[1]), std::mem_fn(&Lane::known));
  return generate(2 * Count, [&](size_t I) {
    auto IsSame = [&](const Lane &Other) {
      return Other.Bits == C.Args[I / Count][I % Count].Bits;
    };
    return Known ? Lane::of(1, llvm::any_of(C.Args[1 - I / Count], IsSame))
                 : Lane::unknown(1, Poison::Maybe);
  });
}

/// ADC and SBB. The carry comes in as the first argument, and goes out as the first result.
template <bool Subtracts> static Lanes withCarry(const Call &C) {
  unsigned Width = C.scalar(1).width();
  if (!C.scalar(0).known() || !C.scalar(1).known() || !C.scalar(2).known())
    return {Lane::unknown(8, Poison::Maybe), Lane::unknown(Width, Poison::Maybe)};
  APInt First = C.scalar(1).Bits.zext(Width + 1);
  APInt Second = C.scalar(2).Bits.zext(Width + 1) + C.scalar(0).Bits.getBoolValue();
  APInt Result = Subtracts ? First - Second : First + Second;
  return {Lane::of(8, Result[Width]), Lane::of(Result.trunc(Width))};
}

ArrayRef<X86Row> x86IntegerModels() {
  using Result = uint64_t;
  static constexpr X86Row Table[] = {
      {"vpdpbusd vpdpwusd", vnni<U, S, false>},
      {"vpdpbusds vpdpwusds", vnni<U, S, true>},
      {"vpdpbssd vpdpwssd", vnni<S, S, false>},
      {"vpdpbssds vpdpwssds", vnni<S, S, true>},
      {"vpdpbsud vpdpwsud", vnni<S, U, false>},
      {"vpdpbsuds vpdpwsuds", vnni<S, U, true>},
      {"vpdpbuud vpdpwuud", vnni<U, U, false>},
      {"vpdpbuuds vpdpwuuds", vnni<U, U, true>},
      {"pternlog.d pternlog.q", ternaryLogic},
      {"pmadd.wd pmaddw.d", [](X &O, size_t I) -> Result { return dot<S, S>(O, 0, I); }},
      {"pmadd.ub.sw pmaddubs.w",
       [](X &O, size_t I) -> Result { return saturateSigned(dot<U, S>(O, 0, I), 16); }},
      {"pmulh.w", [](X &O, size_t I) -> Result { return dot<S, S>(O, 0, I) >> 16; }},
      {"pmulhu.w", [](X &O, size_t I) -> Result { return dot<U, U>(O, 0, I) >> 16; }},
      {"pmul.hr.sw", [](X &O, size_t I) -> Result { return (dot<S, S>(O, 0, I) + 0x4000) >> 15; }},
      {"vpmadd52l.uq", multiply52<false>},
      {"vpmadd52h.uq", multiply52<true>},
      {"pavg.b pavg.w", [](X &O, size_t I) { return (O.u(0, I) + O.u(1, I) + 1) / 2; }},
      {"psign.b psign.w psign.d",
       [](X &O, size_t I) { return O.u(0, I) * ((O.s(1, I) > 0) - (O.s(1, I) < 0)); }},
      {"psad.bw", [](X &O, size_t I) { return differences(O, 8 * I, 8 * I, 8); }},
      {"mpsadbw vmpsadbw", slidingDifferences},
      {"dbpsadbw", doubleBlockDifferences},
      {"phminposuw", leastAndPosition},
      {"phadd.w phadd.d", horizontal<1, false>},
      {"phadd.sw", horizontal<1, true>},
      {"phsub.w phsub.d", horizontal<-1, false>},
      {"phsub.sw", horizontal<-1, true>},
      {"psll.w psll.d psll.q pslli.w pslli.d pslli.q", shiftAll<Left>},
      {"psrl.w psrl.d psrl.q psrli.w psrli.d psrli.q", shiftAll<RightLogical>},
      {"psra.w psra.d psra.q psrai.w psrai.d psrai.q", shiftAll<RightArithmetic>},
      {"psllv.w psllv.d psllv.q", shiftEach<Left>},
      {"psrlv.w psrlv.d psrlv.q", shiftEach<RightLogical>},
      {"psrav.w psrav.d psrav.q", shiftEach<RightArithmetic>},
      {"pmovmskb movmsk.ps movmsk.pd", signMask},
      {"ptestz ktestz.b ktestz.w ktestz.d ktestz.q", test<1, false>},
      {"ptestc ktestc.b ktestc.w ktestc.d ktestc.q", test<2, false>},
      {"ptestnzc", test<0, false>},
      {"vtestz.ps vtestz.pd", test<1, true>},
      {"vtestc.ps vtestc.pd", test<2, true>},
      {"vtestnzc.ps vtestnzc.pd", test<0, true>},
      {"kadd.b kadd.w kadd.d kadd.q",
       [](X &O, size_t I) { return (maskOf(O, 0) + maskOf(O, 1)) >> I; }},
      {"conflict.d conflict.q", conflicts},
      {"crc32.32.8 crc32.32.16 crc32.32.32 crc32.64.64", crc32},
      {"vp2intersect.d vp2intersect.q", nullptr, intersection},
      {"pclmulqdq", carrylessProduct},
      {"vgf2p8mulb", [](X &O, size_t I) -> Result { return fieldProduct(O.u(0, I), O.u(1, I)); }},
      {"vgf2p8affineqb", affine<false>},
      {"vgf2p8affineinvqb", affine<true>},
      {"mask.pmov.qb mask.pmov.qw mask.pmov.qd mask.pmov.db mask.pmov.dw mask.pmov.wb",
       narrow<Narrowing::Truncate>},
      {"mask.pmovs.qb mask.pmovs.qw mask.pmovs.qd mask.pmovs.db mask.pmovs.dw mask.pmovs.wb",
       narrow<Narrowing::Signed>},
      {"mask.pmovus.qb mask.pmovus.qw mask.pmovus.qd mask.pmovus.db mask.pmovus.dw mask.pmovus.wb",
       narrow<Narrowing::Unsigned>},
      {"addcarry.32 addcarry.64", nullptr, withCarry<false>},
      {"subborrow.32 subborrow.64", nullptr, withCarry<true>},
      {"bmi.pdep.32 bmi.pdep.64", moveBits<true>},
      {"bmi.pext.32 bmi.pext.64", moveBits<false>},
      {"bmi.bzhi.32 bmi.bzhi.64", [](X &O, size_t) { return lowBits(O.u(0), O.u(1)); }},
      {"bmi.bextr.32 bmi.bextr.64",
       [](X &O, size_t) {
         uint64_t Value = O.u(0), Start = O.u(1) & 0xff;
         return lowBits(Start < 64 ? Value >> Start : 0, O.u(1) >> 8);
       }},
  };
  return Table;
}

} // namespace lanefuzz::interp
