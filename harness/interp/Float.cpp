#include "harness/interp/Float.h"

#include "harness/interp/Halt.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Instructions.h"

#include <cmath>

namespace lanefuzz::interp {

using llvm::RoundingMode;
using Floats = llvm::SmallVector<APFloat, 3>;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static unsigned widthOf(const fltSemantics &Format) { return APFloat::getSizeInBits(Format); }
static unsigned quietBit(const fltSemantics &Format) {
  return APFloat::semanticsPrecision(Format) - 2;
}

static APFloat converted(APFloat Value, const fltSemantics &To) {
  bool Inexact = false;
  if (&Value.getSemantics() != &To)
    Value.convert(To, Nearest, &Inexact);
  return Value;
}

/// x86_fp80 stores the leading bit of its significand, which must be set unless the exponent is
/// zero. LangRef gives other encodings no meaning, and the FPU and APFloat treat them differently.
static bool isMalformed(const Lane &Value, const fltSemantics &Format) {
  return &Format == &APFloat::x87DoubleExtended() &&
         (Value.Unknown[63] || Value.Bits[63] == Value.knownOnes().extractBits(15, 64).isZero());
}

std::optional<APFloat> decodeFloat(const Lane &Value, const fltSemantics &Format) {
  if (isMalformed(Value, Format))
    return std::nullopt;
  if (Value.known())
    return APFloat(Format, Value.Bits);
  APFloat Least(Format, Value.knownOnes());
  if (Least.isInfinity() && Value.NaNs.Mask && 8U * Value.NaNs.Size == Value.width())
    return APFloat::getSNaN(Format);
  return Least.isNaN() ? std::optional(Least) : std::nullopt;
}

Lane someNaN(const fltSemantics &Format, bool Quiet) {
  APInt Fixed = APInt::getBitsSet(widthOf(Format), quietBit(Format) + !Quiet, widthOf(Format) - 1);
  return {.Bits = Fixed, .Unknown = ~Fixed, .NaNs = {static_cast<uint8_t>(widthOf(Format) / 8), 1}};
}

static APFloat rounded(APFloat Value, RoundingMode Mode) {
  Value.roundToIntegral(Mode);
  return Value;
}

static double asDouble(const APFloat &Value) {
  if (widthOf(Value.getSemantics()) > 64)
    notModelled("a square root or a remainder of a type that is wider than double");
  return converted(Value, APFloat::IEEEdouble()).convertToDouble();
}

/// Exact for every narrower type too: double has over twice their precision.
static APFloat squareRoot(const APFloat &Value) {
  return converted(APFloat(std::sqrt(asDouble(Value))), Value.getSemantics());
}

/// In double, where the result is exact and the library is quick even if exponents lie far apart.
static APFloat truncatedRemainder(ArrayRef<APFloat> X) {
  return converted(APFloat(std::fmod(asDouble(X[0]), asDouble(X[1]))), X[0].getSemantics());
}

static APFloat fused(ArrayRef<APFloat> X) {
  APFloat Result = X[0];
  Result.fusedMultiplyAdd(X[1], X[2], Nearest);
  return Result;
}

static ArrayRef<FloatOperation> floatOperations() {
  namespace ID = llvm::Intrinsic;
  using llvm::Instruction;
  using In = ArrayRef<APFloat>;
  using enum RoundingMode;
  static constexpr FloatOperation Table[] = {
      {Instruction::FAdd, 0, [](In X) { return X[0] + X[1]; }},
      {Instruction::FSub, 0, [](In X) { return X[0] - X[1]; }},
      {Instruction::FMul, 0, [](In X) { return X[0] * X[1]; }},
      {Instruction::FDiv, 0, [](In X) { return X[0] / X[1]; }},
      {Instruction::FRem, 0, truncatedRemainder},
      {0, ID::fma, fused},
      {0, ID::sqrt, [](In X) { return squareRoot(X[0]); }},
      {0, ID::canonicalize, [](In X) { return X[0]; }},
      {0, ID::floor, [](In X) { return rounded(X[0], TowardNegative); }},
      {0, ID::ceil, [](In X) { return rounded(X[0], TowardPositive); }},
      {0, ID::trunc, [](In X) { return rounded(X[0], TowardZero); }},
      {0, ID::round, [](In X) { return rounded(X[0], NearestTiesToAway); }},
      {0, ID::roundeven, [](In X) { return rounded(X[0], Nearest); }},
      {0, ID::rint, [](In X) { return rounded(X[0], Nearest); }},
      {0, ID::nearbyint, [](In X) { return rounded(X[0], Nearest); }},
      {0, ID::minnum, [](In X) { return llvm::minimumnum(X[0], X[1]); }, /*Loose=*/true},
      {0, ID::maxnum, [](In X) { return llvm::maximumnum(X[0], X[1]); }, /*Loose=*/true},
      {0, ID::minimumnum, [](In X) { return llvm::minimumnum(X[0], X[1]); }},
      {0, ID::maximumnum, [](In X) { return llvm::maximumnum(X[0], X[1]); }},
      {0, ID::minimum, [](In X) { return llvm::minimum(X[0], X[1]); }},
      {0, ID::maximum, [](In X) { return llvm::maximum(X[0], X[1]); }},
  };
  return Table;
}

const FloatOperation *findFloatInstruction(unsigned Opcode) {
  for (const FloatOperation &Row : floatOperations())
    if (Row.Opcode == Opcode)
      return &Row;
  return nullptr;
}

const FloatOperation *findFloatIntrinsic(llvm::Intrinsic::ID ID) {
  for (const FloatOperation &Row : floatOperations())
    if (!Row.Opcode && Row.ID == ID)
      return &Row;
  return nullptr;
}

static bool anySignalling(ArrayRef<APFloat> Values) {
  return llvm::any_of(Values, [](const APFloat &Value) { return Value.isSignaling(); });
}

static Floats allConverted(ArrayRef<APFloat> Values, const fltSemantics &To) {
  return llvm::to_vector<3>(
      llvm::map_range(Values, [&](const APFloat &Value) { return converted(Value, To); }));
}

Lane FloatUnit::encode(const APFloat &Value, const fltSemantics &To,
                       ArrayRef<APFloat> Operands) const {
  if (Value.isNaN())
    return someNaN(To, !anySignalling(Operands));
  Lane Result = Lane::of(converted(Value, To).bitcastToAPInt());
  if (Tolerated & ExcessPrecision && widthOf(To) == 16)
    Result.Unrounded = converted(Value, APFloat::IEEEsingle()).bitcastToAPInt().getZExtValue();
  return Result;
}

Lane FloatUnit::evaluate(ArrayRef<const Lane *> Operands, const fltSemantics &Format,
                         unsigned Width, Body Compute) const {
  Floats Values;
  Poison Taint = Poison::No;
  for (const Lane *Operand : Operands) {
    Taint = std::max(Taint, Operand->Taint);
    if (std::optional<APFloat> Value = decodeFloat(*Operand, Format))
      Values.push_back(*Value);
  }
  if (Values.size() < Operands.size())
    return Lane::unknown(Width, Taint);
  Lane Result = Compute(Values);
  if (!(Tolerated & ExcessPrecision) || widthOf(Format) != 16 || anySignalling(Values))
    return Result;

  // Each operand may or may not have been rounded.
  for (unsigned Choice = 0; Choice < 1U << Operands.size(); ++Choice) {
    Floats Wide = allConverted(Values, APFloat::IEEEsingle());
    for (auto [I, Operand] : llvm::enumerate(Operands))
      if (Choice >> I & 1 && Operand->Unrounded)
        Wide[I] = APFloat(llvm::bit_cast<float>(Operand->Unrounded));
    Lane Other = Compute(Wide);
    Result = either(Result, Other);
    Result.Unrounded = Other.Unrounded;
  }
  return Result;
}

/// Once, or what comes of rounding to float or double first.
Lane FloatUnit::orRoundedTwice(Lane Once, const fltSemantics &To,
                               llvm::function_ref<APFloat(const fltSemantics &)> ComputeIn) const {
  if (widthOf(To) != 16 || !Once.known())
    return Once;
  uint32_t Unrounded = Once.Unrounded;
  APFloat Double = ComputeIn(APFloat::IEEEdouble());
  for (const APFloat &First :
       {ComputeIn(APFloat::IEEEsingle()), Double, converted(Double, APFloat::IEEEsingle())})
    Once = either(Once, encode(First, To, {}));
  Once.Unrounded = Unrounded;
  return Once;
}

Lane FloatUnit::apply(const FloatOperation &Op, const fltSemantics &Format,
                      ArrayRef<const Lane *> Operands) const {
  return evaluate(Operands, Format, widthOf(Format), [&](ArrayRef<APFloat> X) {
    Lane Result = encode(Op.Compute(X), Format, X);
    if (Op.Loose && anySignalling(X))
      return either(Result, someNaN(Format, /*Quiet=*/false));
    if (Op.Loose && X[0].isZero() && X[1].isZero() && X[0].isNegative() != X[1].isNegative())
      Result.Unknown.setSignBit();
    if (Op.ID == llvm::Intrinsic::fma &&
        Tolerated & (&Format == &APFloat::IEEEhalf() ? HalfFmaRoundsTwice : BfloatFmaRoundsTwice))
      return orRoundedTwice(
          Result, Format, [&](const fltSemantics &Wider) { return fused(allConverted(X, Wider)); });
    return Result;
  });
}

Lane FloatUnit::compare(llvm::CmpInst::Predicate How, const fltSemantics &Format, const Lane &A,
                        const Lane &B) const {
  return evaluate({&A, &B}, Format, 1, [&](ArrayRef<APFloat> X) {
    return Lane::of(1, llvm::FCmpInst::compare(X[0], X[1], How));
  });
}

Lane FloatUnit::convert(const Lane &A, const fltSemantics &From, const fltSemantics &To) const {
  return evaluate({&A}, From, widthOf(To), [&](ArrayRef<APFloat> X) {
    Lane Result = encode(X[0], To, X);
    if (!(Tolerated & ConversionRoundsTwice))
      return Result;
    return orRoundedTwice(Result, To,
                          [&](const fltSemantics &Wider) { return converted(X[0], Wider); });
  });
}

Lane FloatUnit::fromInteger(const Lane &A, bool Signed, const fltSemantics &To) const {
  if (!A.known())
    return Lane::unknown(widthOf(To), A.Taint);
  auto ComputeIn = [&](const fltSemantics &Format) {
    APFloat Result(Format);
    Result.convertFromAPInt(A.Bits, Signed, Nearest);
    return Result;
  };
  Lane Result = encode(ComputeIn(To), To, {});
  if (Tolerated & ExcessPrecision)
    Result.Unrounded = encode(ComputeIn(APFloat::IEEEsingle()), To, {}).Unrounded;
  return Tolerated & ConversionRoundsTwice ? orRoundedTwice(Result, To, ComputeIn) : Result;
}

Lane FloatUnit::toInteger(const Lane &A, const fltSemantics &From, unsigned Width, bool Signed,
                          OutOfRange Beyond, RoundingMode Mode) const {
  if (Beyond == GivesPoison && !A.known())
    return Lane::unknown(Width, std::max(A.Taint, Poison::Maybe));
  return evaluate({&A}, From, Width, [&](ArrayRef<APFloat> X) {
    llvm::APSInt Result(Width, !Signed);
    bool Exact = false;
    // On failure the result is saturated, or zero for a NaN.
    if (X[0].convertToInteger(Result, Mode, &Exact) != APFloat::opInvalidOp || Beyond == Saturates)
      return Lane::of(Result);
    return Beyond == GivesPoison ? Lane::poison(Width) : Lane::unknown(Width);
  });
}

void FloatUnit::allowForMoves(Lanes &Value, const llvm::Type *Ty) const {
  const llvm::Type *Scalar = Ty->getScalarType();
  if (!Tolerated || !Scalar->is16bitFPTy())
    return;
  const fltSemantics &Format = Scalar->getFltSemantics();
  for (Lane &Each : Value) {
    // The smallest normal value is among these: a subnormal float may round up to it.
    constexpr uint64_t SmallestNormal = 0x80;
    if (Tolerated & BfloatFlush && Scalar->isBFloatTy() &&
        (Each.knownOnes().getZExtValue() & 0x7fff) <= SmallestNormal)
      Each.Unknown |= Each.Bits.getZExtValue() & 0xff;
    if (Tolerated & MoveQuietsNaN) {
      // Whether the unspecified bits can make it a signalling NaN.
      APInt Most = ~Each.knownZeros();
      Most.clearBit(quietBit(Format));
      if (!Each.knownOnes()[quietBit(Format)] && APFloat(Format, Most).isNaN())
        Each.Unknown.setBit(quietBit(Format));
    }
  }
}

} // namespace lanefuzz::interp
