// Tables that model a target's intrinsics one lane at a time, from the instruction set's manual.
//
// A model says what one lane of the result is, in terms of the operand lanes that it reads. If any
// of those has an unspecified bit, so has all of the result's lane.
#pragma once

#include "harness/interp/TargetModels.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz::interp {

/// Holds any lane, signed or unsigned, and the sum of two.
using Wide = __int128;

class LaneOperands {
public:
  explicit LaneOperands(const Call &C)
      : Width(laneWidth(C.type())), Count(laneCount(C.type())), C(C) {}

  /// Lane I of an argument. A scalar stands for every lane.
  Wide u(unsigned Arg, size_t I = 0);
  Wide s(unsigned Arg, size_t I = 0) { return llvm::SignExtend64(u(Arg, I), width(Arg)); }
  /// s() or u(), as the intrinsic's name says.
  Wide n(unsigned Arg, size_t I = 0) { return Signed ? s(Arg, I) : u(Arg, I); }
  /// A float that is narrower than the result is extended to its format.
  APFloat f(unsigned Arg, size_t I = 0);

  unsigned width(unsigned Arg) const { return C.Args[Arg][0].width(); }
  size_t count(unsigned Arg) const { return C.Args[Arg].size(); }
  unsigned arguments() const { return C.Args.size(); }

  /// Value, limited to the range of the result's lanes.
  Wide saturate(Wide Value) const {
    return Signed ? std::clamp<Wide>(Value, llvm::minIntN(Width), llvm::maxIntN(Width))
                  : std::clamp<Wide>(Value, 0, llvm::maxUIntN(Width));
  }
  /// The upper half of a product.
  Wide multiplyHigh(Wide A, Wide B) const {
    return Signed ? A * B >> Width : Wide(__uint128_t(A) * __uint128_t(B) >> Width);
  }
  /// The lane for a floating-point result, rounded to nearest. LLVM need not keep a NaN's payload.
  Wide result(APFloat Value);
  Wide unspecified() {
    Unspecified = true;
    return 0;
  }

  Lanes evaluate(llvm::function_ref<Wide(size_t)> Model);

  /// Of the result.
  const unsigned Width;
  const size_t Count;
  bool Signed = false;

private:
  const Call &C;
  bool Unspecified = false, Tainted = false, IsNaN = false;
};

/// The rows of a table by each of their Names, which spaces part.
template <typename Row> llvm::StringMap<const Row *> indexByName(ArrayRef<Row> Table) {
  llvm::StringMap<const Row *> Index;
  for (const Row &Each : Table)
    for (StringRef Name : llvm::split(Each.Names, ' '))
      Index[Name] = &Each;
  return Index;
}

/// A + B * C with one rounding.
inline APFloat fused(const APFloat &A, APFloat B, const APFloat &C) {
  B.fusedMultiplyAdd(C, A, APFloat::rmNearestTiesToEven);
  return B;
}

} // namespace lanefuzz::interp
