#include "fuzz/gen/IdiomTypes.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/ProgramConfig.h"

namespace lanefuzz::idiom {

using namespace llvm;

namespace {

/// The width of N's value as a power of two times the pattern's width, or nothing for a condition.
/// Low and High are widened to cover it and the values below it.
std::optional<int> widthLevel(const Node &N, int &Low, int &High) {
  std::optional<int> Level;
  for (const Node &Each : N.Operands)
    if (std::optional<int> Own = widthLevel(Each, Low, High); Own && !Level && !Each.isConstant())
      Level = Own;
  StringRef Name = N.Word.split(':').first;
  if (is_contained({"p", "q", "icmp", "fcmp", "flag", "bit"}, Name) || findPredicate(Name, false) ||
      findPredicate(Name, true))
    return std::nullopt;
  if (Name == "zext" || Name == "sext")
    Level = Level.value_or(-1) + 1;
  else if (Name == "trunc")
    Level = Level.value_or(0) - 1;
  else if (N.Operands.empty() || is_contained({"select", "sitofp", "uitofp"}, Name))
    Level = Level.value_or(Name == "X" || Name == "Y");
  Low = std::min(Low, Level.value_or(0));
  High = std::max(High, Level.value_or(0));
  return Level;
}

bool hasFloats(const Node &Root) { return Root.mentions({"f", "g", "float", "sitofp", "uitofp"}); }

/// The widths that a pattern's own type may have, if each step doubles the width.
struct WidthRange {
  WidthRange(Builder &B, const Node &Root, bool Scalar) {
    widthLevel(Root, Low, High);
    Divides = Root.mentions({"sdiv", "udiv", "srem", "urem"});
    Limit = Scalar && !B.InLoop && (!Divides || B.has("64-bit")) ? 128 : 64;
    Narrowest = 8 << -Low;
    Widest = Limit >> High;
    if (hasFloats(Root)) {
      Narrowest = B.element(Floats)->isHalfTy() ? 16 : 32;
      Widest = Root.mentions({"fpext"}) || High ? 32 : 64;
    }
    if (Root.mentions({"bswap"}))
      Narrowest = std::max(Narrowest, 16U);
  }

  /// As for widthLevel().
  int Low = 0, High = 0;
  bool Divides = false;
  /// Limit is for the widest value in the pattern.
  unsigned Narrowest, Widest, Limit;
};

/// Widths around Bits that do not simply double, as in an extension from i8 to i64. A combine that
/// was written for the usual case may forget to check that. Empty if the pattern cannot have them.
SmallVector<unsigned, 4> drawUnevenWidths(Builder &B, const Node &Root, const WidthRange &Range,
                                          unsigned Bits, bool Odd) {
  // Divisors must keep their value.
  unsigned Least = Odd && !Range.Divides ? 2 : 8;
  if (hasFloats(Root) || Root.mentions({"bswap", "wider", "narrower"}) || Bits < Least ||
      Bits > Range.Limit)
    return {};
  SmallVector<unsigned, 4> Widths = {Bits};
  int Below = -Range.Low, Above = Range.High;
  for (unsigned Tries = 24; Tries && (Below || Above); --Tries) {
    unsigned Other = Odd && B.R.oneIn(2) ? drawOddWidth(B.R, Range.Limit) : 8 << B.R.below(4);
    int &Wanted = Other < Bits ? Below : Above;
    if (Wanted && Other >= Least && !is_contained(Widths, Other)) {
      Widths.insert(lower_bound(Widths, Other), Other);
      --Wanted;
    }
  }
  return Below || Above ? SmallVector<unsigned, 4>() : Widths;
}

} // namespace

PatternTypes drawTypes(Builder &B, const Node &Root, bool Scalar) {
  Type *Element = B.element(Ints);
  unsigned Bits =
      Scalar && B.R.oneIn(2) ? B.R.pick({32, 64, 32, 64, 128}) : Element->getIntegerBitWidth();
  WidthRange Range(B, Root, Scalar);
  Bits = std::max(std::min(bit_ceil(Bits), Range.Widest), Range.Narrowest);
  SmallVector<unsigned, 4> Widths;
  if (B.R.oneIn(4))
    Widths = drawUnevenWidths(B, Root, Range, Bits, /*Odd=*/false);
  if (Scalar)
    return {B.IR.getIntNTy(Bits), Widths};
  // Combines mostly work on types that fill one register.
  unsigned Lanes = B.R.oneIn(2)
                       ? B.lanes()
                       : B.R.pick({128, 128, 256, 256, B.has("wide-registers") ? 512 : 128}) / Bits;
  return {B.intType(Bits, needsVectors(Root) ? std::clamp(bit_ceil(Lanes), 2U, 64U)
                                             : std::min(Lanes, 64U)),
          Widths};
}

std::optional<PatternTypes> typesAround(Builder &B, const Node &Root, Value *V) {
  bool Scalar = !V->getType()->isVectorTy();
  unsigned Bits = elementBits(V);
  if (needsVectors(Root) && (lanesOf(V) < 2 || lanesOf(V) > 64 || !isPowerOf2_32(lanesOf(V))))
    return std::nullopt;
  WidthRange Range(B, Root, Scalar);
  bool CanDouble = isPowerOf2_32(Bits) && Bits >= Range.Narrowest && Bits <= Range.Widest;
  if (!CanDouble || B.R.oneIn(3))
    if (auto Widths = drawUnevenWidths(B, Root, Range, Bits, Scalar && B.Shared.Config.OddWidths);
        !Widths.empty())
      return PatternTypes{V->getType(), Widths};
  return CanDouble ? std::optional(PatternTypes{V->getType()}) : std::nullopt;
}

} // namespace lanefuzz::idiom
