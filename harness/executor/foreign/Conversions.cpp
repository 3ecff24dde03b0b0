// The runtime helpers that libgcc's shared library lacks on AArch64 or on RISC-V.
#include <stdint.h> // NOLINT(modernize-deprecated-headers): there is no C++ library.

namespace {

/// The binary format of 16 bits that has this many bits of fraction.
template <int Fraction> struct Short {
  static constexpr int Bias = (1 << (14 - Fraction)) - 1;
  static constexpr uint16_t Infinity = 0x7fff >> Fraction << Fraction;

  /// To nearest, with ties to even.
  static uint16_t round(double Value) {
    auto Bits = __builtin_bit_cast(uint64_t, Value);
    uint16_t Sign = Bits >> 63 << 15;
    int Exponent = static_cast<int>(Bits >> 52 & 0x7ff) - 1023 + Bias;
    uint64_t Digits = Bits << 12 >> 12;
    if (__builtin_isnan(Value))
      return Sign | Infinity | 1 << (Fraction - 1) | Digits >> (52 - Fraction);
    if (Exponent > 2 * Bias)
      return Sign | Infinity;
    int Dropped = 52 - Fraction + (Exponent < 1 ? 1 - Exponent : 0);
    if (Dropped > 54)
      return Sign;
    Digits |= uint64_t(1) << 52;
    Digits = (Digits + (uint64_t(1) << (Dropped - 1)) - 1 + (Digits >> Dropped & 1)) >> Dropped;
    // The leading one, and any carry, add to the exponent.
    return Sign | (((Exponent < 1 ? 0 : Exponent - 1) << Fraction) + Digits);
  }
};

float widenHalf(_Float16 Value) {
  uint32_t Bits = __builtin_bit_cast(uint16_t, Value), Magnitude = (Bits & 0x7fff) << 13;
  if ((Bits & 0x7c00) == 0x7c00)
    Magnitude |= 0x7f80'0000;
  else
    Magnitude = __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, Magnitude) * 0x1p112F);
  return __builtin_bit_cast(float, Bits >> 15 << 31 | Magnitude);
}

_Float16 toHalf(double Value) { return __builtin_bit_cast(_Float16, Short<10>::round(Value)); }
__bf16 toBfloat(double Value) { return __builtin_bit_cast(__bf16, Short<7>::round(Value)); }

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the ABI's names.
extern "C" {
float __extendhfsf2(_Float16 Value) { return widenHalf(Value); }
double __extendhfdf2(_Float16 Value) { return widenHalf(Value); }
_Float16 __truncsfhf2(float Value) { return toHalf(Value); }
_Float16 __truncdfhf2(double Value) { return toHalf(Value); }
float __extendbfsf2(__bf16 Value) {
  return __builtin_bit_cast(float, uint32_t(__builtin_bit_cast(uint16_t, Value)) << 16);
}
__bf16 __truncsfbf2(float Value) { return toBfloat(Value); }
__bf16 __truncdfbf2(double Value) { return toBfloat(Value); }

int64_t __mulodi4(int64_t Left, int64_t Right, int *Overflows) {
  *Overflows = __builtin_mul_overflow(Left, Right, &Left);
  return Left;
}
__int128 __muloti4(__int128 Left, __int128 Right, int *Overflows) {
  *Overflows = __builtin_mul_overflow(Left, Right, &Left);
  return Left;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
