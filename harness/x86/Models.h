// Models of X86 intrinsics, written from the instruction set manuals.
//
// A model says what one lane of the result is, in terms of the operand lanes that it reads. If any
// of those has an unspecified bit, so has all of the result's lane.
#pragma once

#include "harness/interp/Call.h"

namespace lanefuzz::interp {

class X86Operands {
public:
  explicit X86Operands(const Call &C)
      : Width(laneWidth(C.type())), Count(laneCount(C.type())), C(C) {}

  /// Lane I of an argument, extended with zeros or with its sign.
  uint64_t u(unsigned Arg, size_t I = 0) {
    const Lane &Read = C.Args[Arg][I];
    Unspecified |= !Read.known();
    Tainted |= Read.tainted();
    return Read.knownOnes().getZExtValue();
  }
  int64_t s(unsigned Arg, size_t I = 0) { return llvm::SignExtend64(u(Arg, I), width(Arg)); }
  APFloat f(unsigned Arg, size_t I = 0) {
    return {formatOf(C.type(Arg)), APInt(width(Arg), u(Arg, I))};
  }
  /// Bit I of a mask, be it a vector of i1 or an integer.
  bool bit(unsigned Arg, size_t I) { return width(Arg) == 1 ? u(Arg, I) : u(Arg) >> I & 1; }

  unsigned width(unsigned Arg) const { return C.Args[Arg][0].width(); }
  size_t count(unsigned Arg) const { return C.Args[Arg].size(); }
  unsigned arguments() const { return C.Args.size(); }
  const fltSemantics &format() const { return formatOf(C.type()); }
  /// Of the result's lanes in 128 bits.
  size_t perBlock() const { return 128 / Width; }

  /// The lane for a floating-point result. The manuals fix a NaN's payload, but LLVM need not.
  uint64_t result(const APFloat &Value) {
    IsNaN = Value.isNaN();
    return Value.bitcastToAPInt().getZExtValue();
  }
  /// For a lane of which the model is not sure.
  uint64_t unspecified() {
    Unspecified = true;
    return 0;
  }

  /// Of the result.
  const unsigned Width;
  const size_t Count;

  Lanes evaluate(uint64_t (*LaneModel)(X86Operands &, size_t));

private:
  const Call &C;
  bool Unspecified = false;
  bool Tainted = false;
  bool IsNaN = false;
};

struct X86Row {
  /// Names without "llvm.x86.", the extension ("avx2.") and the width (".256"); spaces part them.
  StringRef Names;
  uint64_t (*LaneModel)(X86Operands &, size_t);
  /// In place of a lane model.
  Model Whole = nullptr;
};

ArrayRef<X86Row> x86IntegerModels();
ArrayRef<X86Row> x86PermuteModels();
ArrayRef<X86Row> x86FloatModels();
ArrayRef<X86Row> x86ConversionModels();
ArrayRef<X86Row> x86ExponentModels();
ArrayRef<X86Row> x86MemoryModels();
ArrayRef<X86Row> x86CryptoModels();
ArrayRef<X86Row> x86StringModels();

inline int64_t saturateSigned(int64_t Value, unsigned Width) {
  return std::clamp(Value, llvm::minIntN(Width), llvm::maxIntN(Width));
}
inline int64_t saturateUnsigned(int64_t Value, unsigned Width) {
  return std::clamp<int64_t>(Value, 0, llvm::maxUIntN(Width));
}

/// How the VPMOV instructions make a lane narrower.
enum class Narrowing { Truncate, Signed, Unsigned };
inline APInt narrowed(const APInt &Value, unsigned Width, Narrowing How) {
  return How == Narrowing::Truncate ? Value.trunc(Width)
         : How == Narrowing::Signed ? Value.truncSSat(Width)
                                    : Value.truncUSat(Width);
}

} // namespace lanefuzz::interp
