#include "fuzz/gen/Numbers.h"

namespace lanefuzz {

using llvm::APInt;

template <typename T> static T remember(llvm::SmallVectorImpl<T> &Recent, T Value) {
  constexpr size_t Kept = 3;
  if (Recent.size() == Kept)
    Recent.erase(Recent.begin());
  Recent.push_back(Value);
  return Value;
}

static APInt smallNumber(unsigned Bits, int64_t Number) {
  return APInt(64, Number, true).sextOrTrunc(Bits);
}

void NumberSource::forget() {
  Positions.clear();
  Earlier.clear();
}

unsigned NumberSource::position(unsigned Bits) {
  if (!Positions.empty() && R.percent(55)) {
    unsigned A = R.pick(Positions), B = R.pick(Positions);
    // A difference below zero wraps round, and so is out of range too.
    unsigned Related = R.pick(
        {A, A, A, A, Bits - A, Bits - A, Bits - A, Bits - 1 - A, A + 1, A - 1, A + B, A - B});
    if (Related < Bits)
      return Related;
  }
  unsigned Usual =
      R.pick({1U, 1U, 2U, 3U, 8U, 16U, 24U, 32U, Bits / 2, Bits - 8, Bits - 1, Bits - 1});
  return remember<unsigned>(Positions, Usual < Bits && R.percent(55) ? Usual : R.below(Bits));
}

APInt NumberSource::newNumber(unsigned Bits) {
  // The limits of narrower types are what saturation and extension patterns look for.
  unsigned Narrow = std::clamp<unsigned>(R.pick({8U, 16U, 32U, Bits / 2, Bits}), 1, Bits);
  switch (R.below(16)) {
  case 0:
  case 1:
  case 2:
    return smallNumber(Bits, R.between(-1, 1));
  case 3:
  case 4:
    return smallNumber(Bits, R.between(-9, 17));
  case 5:
    return APInt::getOneBitSet(Bits, position(Bits));
  case 6:
  case 7:
    return APInt::getLowBitsSet(Bits, position(Bits));
  case 8:
    return APInt::getBitsSetFrom(Bits, position(Bits));
  case 9: { // A field, or all but a field.
    unsigned Ends[] = {position(Bits), position(Bits)};
    return APInt::getBitsSetWithWrap(Bits, Ends[0], Ends[1]);
  }
  case 10:
    return APInt::getSignedMinValue(Narrow).sext(Bits);
  case 11:
    return APInt::getSignedMaxValue(Narrow).sext(Bits);
  case 12:
    return APInt::getLowBitsSet(Bits, Narrow);
  case 13:
    return smallNumber(Bits, R.below(Bits + 2));
  default:
    return APInt::getSplat(std::max(Bits, 64U), APInt(64, R.bits())).trunc(Bits);
  }
}

APInt NumberSource::relative(unsigned Bits) {
  const APInt &Chosen = R.pick(Earlier);
  APInt Number = R.oneIn(2) ? Chosen.sextOrTrunc(Bits) : Chosen.zextOrTrunc(Bits);
  switch (R.below(10)) {
  case 0:
    return -Number;
  case 1:
  case 2:
    return ~Number;
  case 3:
    return Number + 1;
  case 4:
    return Number - 1;
  case 5:
    return Number.shl(position(Bits));
  case 6:
    return Number.lshr(position(Bits));
  default:
    return Number;
  }
}

APInt NumberSource::number(unsigned Bits) {
  if (Bits == 1)
    return {1, R.below(2)};
  return remember(Earlier, !Earlier.empty() && R.oneIn(4) ? relative(Bits) : newNumber(Bits));
}

} // namespace lanefuzz
