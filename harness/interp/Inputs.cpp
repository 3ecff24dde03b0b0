#include "harness/interp/Inputs.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/Support/xxhash.h"

namespace lanefuzz::interp {

using llvm::APFloat;

static constexpr unsigned Billion = 1'000'000'000;

unsigned objectOfGlobal(StringRef Name) { return Billion + llvm::xxh3_64bits(Name) % Billion; }

unsigned bufferOfPointer(InputPlace Pointer) {
  if (Pointer.first - MaxArguments < MaxArguments && Pointer.second == 0)
    return bufferOfArgument(Pointer.first - MaxArguments);
  return 2 * Billion + deriveSeed(Pointer.first, Pointer.second) % Billion;
}

static APInt randomBits(unsigned Width, Random &Rng) {
  if (Width <= 64)
    return {Width, Rng.bits(), false, true};
  llvm::SmallVector<uint64_t> Words(llvm::divideCeil(Width, 64));
  for (uint64_t &Word : Words)
    Word = Rng.bits();
  return {Width, Words};
}

static APInt smallInteger(unsigned Width, int64_t Low, int64_t High, Random &Rng) {
  return {Width, static_cast<uint64_t>(Rng.between(Low, High)), true, true};
}

/// Where some narrower type ends, or else any bit.
static APInt boundary(unsigned Width, Random &Rng) {
  unsigned Bit = Rng.pick({7, 8, 15, 16, 24, 31, 32, 53, 63, 64});
  return APInt::getOneBitSet(Width, Bit < Width && !Rng.oneIn(3) ? Bit : Rng.below(Width));
}

static APInt edgeInteger(unsigned Width, Random &Rng) {
  switch (Rng.below(10)) {
  case 0:
    return APInt::getZero(Width);
  case 1:
    return APInt::getAllOnes(Width);
  case 2:
    return APInt::getSignedMinValue(Width);
  case 3:
    return APInt::getSignedMaxValue(Width);
  case 4: // A shift amount.
    return smallInteger(Width, 0, Width + 1, Rng);
  case 5:
  case 6:
  case 7: {
    APInt Value = boundary(Width, Rng);
    if (Rng.oneIn(4)) // Beside a tie in conversion to some floating-point type.
      Value |= Value.lshr(std::min<unsigned>(Rng.pick({8, 11, 24, 53}), Width));
    Value += smallInteger(Width, -1, 1, Rng);
    return Rng.oneIn(3) ? -Value : Value;
  }
  default:
    return randomBits(Width, Rng);
  }
}

namespace {
/// Makes floats of one type from their fields, without a sign.
struct FloatMaker {
  unsigned Width;
  unsigned Fraction;
  Random &Rng;

  int bias() const { return (1 << (Width - Fraction - 2)) - 1; }
  uint64_t ones() const { return llvm::maskTrailingOnes<uint64_t>(Fraction); }
  uint64_t infinity() const { return uint64_t(2 * bias() + 1) << Fraction; }
  uint64_t make(int64_t Exponent, uint64_t Bits) const {
    return std::clamp<int64_t>(Exponent + bias(), 0, 2 * bias()) << Fraction | (Bits & ones());
  }

  uint64_t small() const {
    if (Rng.oneIn(5))
      return 0;
    int64_t Exponent = Rng.between(-1, 1);
    return make(Exponent, Rng.below(2) << (Fraction - 1));
  }

  uint64_t moderate() const {
    int64_t Exponent = Rng.between(-4, 7);
    return make(Exponent, Rng.bits());
  }

  /// At or beside a tie in rounding to a narrower type or to an integer.
  uint64_t tie() const {
    int Exponent = Rng.between(-1, 6);
    unsigned Kept = std::min<unsigned>(Rng.pick({7, 10, 23, std::max(Exponent, 0)}), Fraction - 1);
    uint64_t Bits = (Rng.bits() | 1) << (Fraction - Kept - 1);
    return make(Exponent, Bits) + Rng.between(-1, 1);
  }

  uint64_t edge() const {
    switch (Rng.below(16)) {
    case 0:
    case 1:
      return 0;
    case 2:
      return infinity();
    case 3: // A quiet NaN.
      return infinity() | (ones() / 2 + 1) | (Rng.oneIn(2) ? 0 : Rng.bits() & ones());
    case 4: // Subnormal, the smallest and largest normal values, a signalling NaN.
      return Rng.pick<uint64_t>(
          {1, ones(), ones() / 2 + 1, ones() + 1, infinity() - 1, infinity() + 1});
    case 5:
    case 6: { // Where an integer type or a narrower float ends.
      uint64_t Power = make(Rng.pick({-126, -25, -24, -14, 7, 8, 15, 16, 23, 31, 32, 63, 64}), 0);
      return Power + Rng.between(Power ? -1 : 0, 1);
    }
    case 7:
    case 8:
    case 9:
      return tie();
    case 10:
      return Rng.below(infinity());
    case 11:
    case 12:
      return small();
    default:
      return moderate();
    }
  }
};
} // namespace

static APInt floatValue(const llvm::Type *Ty, InputStyle Style, Random &Rng);

/// A double, an extreme of the wider type, or a value that needs all of its precision.
static APInt wideFloatValue(const llvm::Type *Ty, InputStyle Style, Random &Rng) {
  const llvm::fltSemantics &Format = Ty->getFltSemantics();
  APFloat Value(APFloat::IEEEdouble(),
                floatValue(llvm::Type::getDoubleTy(Ty->getContext()), Style, Rng));
  bool Inexact = false;
  Value.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
  if (Style == InputStyle::Edges && Rng.oneIn(12))
    Value = Rng.pick({APFloat::getLargest, APFloat::getSmallest, APFloat::getSmallestNormalized})(
        Format, Value.isNegative());
  else if (Style == InputStyle::Edges && Rng.oneIn(4))
    Value.next(/*nextDown=*/Rng.oneIn(2));
  APInt Bits = Value.bitcastToAPInt();
  if (Style == InputStyle::Varied)
    Bits ^= randomBits(APFloat::semanticsPrecision(Format) - 53, Rng).zext(Bits.getBitWidth());
  return Bits;
}

static APInt floatValue(const llvm::Type *Ty, InputStyle Style, Random &Rng) {
  if (laneWidth(Ty) > 64)
    return wideFloatValue(Ty, Style, Rng);
  FloatMaker Maker{laneWidth(Ty), APFloat::semanticsPrecision(Ty->getFltSemantics()) - 1, Rng};
  uint64_t Magnitude = Style == InputStyle::Small    ? Maker.small()
                       : Style == InputStyle::Varied ? Maker.moderate()
                                                     : Maker.edge();
  return {Maker.Width, Magnitude | uint64_t(Rng.oneIn(3)) << (Maker.Width - 1)};
}

static APInt integerValue(unsigned Width, InputStyle Style, Random &Rng) {
  if (Style == InputStyle::Small)
    return smallInteger(Width, -1, 3, Rng);
  if (Style == InputStyle::Varied)
    return randomBits(Width, Rng);
  if (Style == InputStyle::Uniform && !Rng.oneIn(3))
    return smallInteger(Width, -1, 0, Rng);
  return edgeInteger(Width, Rng);
}

static APInt basicValue(const llvm::Type *Scalar, InputStyle Style, Random &Rng) {
  return Scalar->isFloatingPointTy() ? floatValue(Scalar, Style, Rng)
                                     : integerValue(laneWidth(Scalar), Style, Rng);
}

/// A loop bound or an index. Those around a power of two run a vectorized loop with and without its
/// remainder.
static APInt countValue(unsigned Width, unsigned Limit, Random &Rng) {
  uint64_t Count = Rng.below(Limit + 1);
  if (Rng.oneIn(2))
    Count = Rng.below(Count + 1);
  if (Count && Rng.oneIn(2))
    Count = llvm::bit_floor(Count) + Rng.pick({-1, 0, 0, 1});
  return {Width, Count, false, true};
}

APInt neighbour(APInt Value, Random &Rng) {
  unsigned Width = Value.getBitWidth();
  if (Rng.oneIn(3))
    Value.flipBit(Rng.oneIn(2) ? Width - 1 : Rng.below(Width));
  else
    Value += smallInteger(Width, -1, 1, Rng);
  return Value;
}

static APInt integerFromConstants(unsigned Width, const InputHints &Hints, Random &Rng) {
  auto Draw = [&] {
    const APInt &Constant = Rng.pick(Hints.Integers);
    return Rng.oneIn(4) ? Constant.zextOrTrunc(Width) : Constant.sextOrTrunc(Width);
  };
  APInt Value = Draw();
  switch (Rng.below(10)) {
  case 0:
    Value.negate();
    break;
  case 1: // The constant may be a shift amount.
    Value = APInt::getOneBitSet(Width, Value.urem(Width));
    break;
  case 2:
    Value = Value.shl(Draw().urem(Width));
    break;
  case 3: // The constant may be a divisor.
    if (!Value.isZero())
      Value *= edgeInteger(Width, Rng).sdiv(Value);
    break;
  case 4:
    Value -= Draw();
    break;
  default:
    break;
  }
  return Rng.oneIn(2) ? Value : Value + smallInteger(Width, -1, 1, Rng);
}

static APInt fromConstants(const llvm::Type *Scalar, const InputHints *Hints, Random &Rng) {
  if (!Hints || Rng.oneIn(5))
    return basicValue(Scalar, InputStyle::Edges, Rng);
  if (!Scalar->isFloatingPointTy())
    return Hints->Integers.empty() ? edgeInteger(laneWidth(Scalar), Rng)
                                   : integerFromConstants(laneWidth(Scalar), *Hints, Rng);
  APFloat Value(Scalar->getFltSemantics());
  bool Inexact = false;
  if (!Hints->Floats.empty() && !Rng.oneIn(4)) {
    Value = Rng.pick(Hints->Floats);
    Value.convert(Scalar->getFltSemantics(), APFloat::rmNearestTiesToEven, &Inexact);
  } else if (!Hints->Integers.empty()) {
    Value.convertFromAPInt(Rng.pick(Hints->Integers), true, APFloat::rmNearestTiesToEven);
  }
  return neighbour(Value.bitcastToAPInt(), Rng);
}

static APInt zeroValue(const llvm::Type *Scalar, Random &Rng) {
  if (Rng.oneIn(5))
    return basicValue(Scalar, InputStyle::Edges, Rng);
  unsigned Width = laneWidth(Scalar);
  return Rng.oneIn(2) ? APInt::getZero(Width) : APInt::getSignMask(Width);
}

/// Set decides what is common to the whole input: the narrower type, and the style of its values.
static APInt packedValue(const llvm::Type *Scalar, Random &Set, Random &Rng) {
  unsigned Width = laneWidth(Scalar), Part = Set.pick({8, 8, 16, 16, 32, 32, 64});
  bool Floats = Part >= 32 && Set.oneIn(3);
  InputStyle Style = Set.pick({InputStyle::Edges, InputStyle::Edges, InputStyle::Small});
  if (Width % Part)
    return basicValue(Scalar, Style, Rng);
  APInt Value(Width, 0), Last(Part, 0);
  for (unsigned At = 0; At < Width; At += Part) {
    if (Floats)
      Last = floatValue(Part == 32 ? llvm::Type::getFloatTy(Scalar->getContext())
                                   : llvm::Type::getDoubleTy(Scalar->getContext()),
                        Style, Rng);
    else if (At == 0 || !Rng.oneIn(4))
      Last = integerValue(Part, Style, Rng);
    Value.insertBits(Last, At);
  }
  return Value;
}

static APInt periodicValue(const llvm::Type *Scalar, const InputHints *Hints, Random &Rng) {
  unsigned Width = laneWidth(Scalar), Period = Rng.pick({2U, 3U, 4U, 8U, 8U, 16U, Width / 2});
  if (Hints && !Hints->Integers.empty() && Rng.oneIn(3)) // The constant may be a shift amount.
    Period = Rng.pick(Hints->Integers).urem(Width);
  if (Scalar->isFloatingPointTy() || Period == 0 || Period >= Width)
    return basicValue(Scalar, InputStyle::Edges, Rng);
  APInt Value = APInt::getSplat(Width, randomBits(Period, Rng));
  return Rng.oneIn(4) ? neighbour(Value, Rng) : Value;
}

static std::optional<unsigned> limitAt(const InputHints *Hints, InputPlace Place) {
  if (Hints && !Hints->Limits.empty())
    for (int64_t Offset : {Place.second, InputHints::Anywhere})
      if (auto Found = Hints->Limits.find({Place.first, Offset}); Found != Hints->Limits.end())
        return Found->second;
  return std::nullopt;
}

static APInt drawValue(const InputSet &Input, const llvm::Type *Scalar, InputPlace Place) {
  auto [Object, Offset] = Place;
  auto StreamAt = [&](unsigned Number, int64_t At) {
    return Random(deriveSeed(Input.Seed + (Number << 8) + static_cast<unsigned>(Input.Style), At));
  };
  Random Own = StreamAt(Object, Offset), Set(Input.Seed);
  if (std::optional<unsigned> Limit = limitAt(Input.Hints.get(), Place);
      Limit && Scalar->isIntegerTy())
    return countValue(laneWidth(Scalar), *Limit, Own);

  switch (Input.Style) {
  case InputStyle::Uniform: {
    constexpr int64_t RunBytes = 64;
    Random Run = StreamAt(Object, Offset & -RunBytes);
    return basicValue(Scalar, Input.Style, Run);
  }
  case InputStyle::Constants:
    return fromConstants(Scalar, Input.Hints.get(), Own);
  case InputStyle::OneLane: {
    // The odd lane recurs at about the width of a vector register.
    uint64_t Period = Set.pick({8, 16, 32, 64}), Odd = Set.below(Period);
    Random Common = StreamAt(Set.oneIn(2) ? Object : 0, INT64_MIN);
    APInt Value = basicValue(Scalar, InputStyle::Uniform, Common);
    if (((Odd - Offset) & (Period - 1)) * 8 >= laneWidth(Scalar) || Own.oneIn(3))
      return Value;
    return Own.oneIn(2) ? neighbour(Value, Own) : basicValue(Scalar, InputStyle::Edges, Own);
  }
  case InputStyle::Zeros:
    return zeroValue(Scalar, Own);
  case InputStyle::Equal: {
    Random Common = StreamAt(0, Offset);
    APInt Value = basicValue(Scalar, Set.pick(BasicStyles), Common);
    Random Change = StreamAt(Object + 1, Offset);
    return Change.oneIn(Set.pick({3, 8, 64})) ? neighbour(Value, Change) : Value;
  }
  case InputStyle::Packed:
    return packedValue(Scalar, Set, Own);
  case InputStyle::Periodic:
    return periodicValue(Scalar, Input.Hints.get(), Own);
  default:
    return basicValue(Scalar, Input.Style, Own);
  }
}

APInt InputSet::valueAt(const llvm::Type *Scalar, InputPlace Place) const {
  APInt Value = drawValue(*this, Scalar, Place);
  unsigned Width = Value.getBitWidth();
  InputPlace End(Place.first, Place.second + llvm::divideCeil(Width, 8));
  for (auto Byte = Given.lower_bound(Place); Byte != Given.end() && Byte->first < End; ++Byte) {
    unsigned Bit = 8 * (Byte->first.second - Place.second);
    Value.insertBits(Byte->second, Bit, std::min(8U, Width - Bit));
  }
  return Value;
}

void InputSet::give(InputPlace Place, const APInt &Value) {
  for (unsigned Bit = 0, Width = Value.getBitWidth(); Bit < Width; Bit += 8)
    Given[{Place.first, Place.second + Bit / 8}] =
        Value.extractBitsAsZExtValue(std::min(8U, Width - Bit), Bit);
}

} // namespace lanefuzz::interp
