#include "harness/interp/LaneModels.h"

namespace lanefuzz::interp {

static APFloat inFormat(APFloat Value, const fltSemantics &Format) {
  bool Inexact = false;
  Value.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
  return Value;
}

/// An overloaded intrinsic verifies with many types that no instruction has.
static void require(bool Fits, const Call &C) {
  if (!Fits)
    notModelled(C.Site.getCalledOperand()->getName());
}

Wide LaneOperands::u(unsigned Arg, size_t I) {
  require(Arg < arguments() && width(Arg) <= 64 && (count(Arg) == 1 || I < count(Arg)), C);
  const Lane &Read = laneOf(C.Args[Arg], I);
  Unspecified |= !Read.known();
  Tainted |= Read.tainted();
  return Read.knownOnes().getZExtValue();
}

APFloat LaneOperands::f(unsigned Arg, size_t I) {
  require(C.type(Arg)->isFPOrFPVectorTy(), C);
  APFloat Value(formatOf(C.type(Arg)), APInt(width(Arg), u(Arg, I)));
  return C.type()->isFPOrFPVectorTy() && width(Arg) < Width ? inFormat(Value, formatOf(C.type()))
                                                            : Value;
}

Wide LaneOperands::result(APFloat Value) {
  require(C.type()->isFPOrFPVectorTy(), C);
  IsNaN = Value.isNaN();
  return inFormat(std::move(Value), formatOf(C.type())).bitcastToAPInt().getZExtValue();
}

Lanes LaneOperands::evaluate(llvm::function_ref<Wide(size_t)> Model) {
  require(Width <= 64, C);
  return generate(Count, [&](size_t I) {
    Unspecified = Tainted = IsNaN = false;
    auto Bits = static_cast<uint64_t>(Model(I));
    if (Unspecified) // No document says how far poison spreads in a target's intrinsic.
      return Lane::unknown(Width, Tainted ? Poison::Maybe : Poison::No);
    return IsNaN ? someNaN(formatOf(C.type()), /*Quiet=*/false) : Lane::of(Width, Bits);
  });
}

} // namespace lanefuzz::interp
