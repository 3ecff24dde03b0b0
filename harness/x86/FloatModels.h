// What the models of X86's floating-point intrinsics share. All assume the default MXCSR.
#pragma once

#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using llvm::RoundingMode;

inline uint64_t bitsOf(const APFloat &Value) { return Value.bitcastToAPInt().getZExtValue(); }

/// A rounding immediate: the low two bits choose a direction, unless bit 2 leaves it to MXCSR.
inline RoundingMode direction(uint64_t Control) {
  using enum RoundingMode;
  static constexpr RoundingMode Modes[] = {NearestTiesToEven, TowardNegative, TowardPositive,
                                           TowardZero};
  return Modes[Control & 4 ? 0 : Control & 3];
}

/// By argument Arg, which only the widest form of most intrinsics has.
inline RoundingMode rounding(X86Operands &O, unsigned Arg) {
  return direction(Arg < O.arguments() ? O.u(Arg) : 4);
}

inline APFloat resized(APFloat Value, const fltSemantics &To,
                       RoundingMode Mode = RoundingMode::NearestTiesToEven) {
  bool Inexact = false;
  Value.convert(To, Mode, &Inexact);
  return Value;
}

/// An operand of an instruction that takes bfloat subnormals for zero, as AVX10.2's all do. LLVM
/// treats some of them as ordinary operations, which keep subnormals, so neither answer is wrong.
inline APFloat flushing(X86Operands &O, const APFloat &Value) {
  if (&Value.getSemantics() == &APFloat::BFloat() && Value.isDenormal())
    O.unspecified();
  return Value;
}

using LaneModel = uint64_t (*)(X86Operands &, size_t);

/// Argument Keep holds the lanes to keep where the mask, the next argument, is clear. Lanes beyond
/// those of the first operand are zero.
template <LaneModel Unmasked, unsigned Keep> uint64_t masked(X86Operands &O, size_t I) {
  if (I >= O.count(0))
    return 0;
  return O.bit(Keep + 1, I) ? Unmasked(O, I) : O.u(Keep, I);
}

/// Only lane 0 is computed. The others are those of the first argument.
template <LaneModel Packed> uint64_t scalar(X86Operands &O, size_t I) {
  return I == 0 ? Packed(O, 0) : O.u(0, I);
}

template <LaneModel Unmasked, unsigned Keep>
constexpr LaneModel MaskedScalar = scalar<masked<Unmasked, Keep>>;

} // namespace lanefuzz::interp
