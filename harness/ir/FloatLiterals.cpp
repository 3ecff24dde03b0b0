#include "harness/ir/FloatLiterals.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
using llvm::APFloat;
using llvm::APInt;

namespace {
struct FloatType {
  StringRef Name, OldPrefix;
  APFloat::Semantics Format;
};
} // namespace

static constexpr FloatType FloatTypes[] = {{"half", "0xH", APFloat::S_IEEEhalf},
                                           {"bfloat", "0xR", APFloat::S_BFloat},
                                           {"float", "0x", APFloat::S_IEEEsingle},
                                           {"double", "0x", APFloat::S_IEEEdouble},
                                           {"x86_fp80", "0xK", APFloat::S_x87DoubleExtended},
                                           {"fp128", "0xL", APFloat::S_IEEEquad},
                                           {"ppc_fp128", "0xM", APFloat::S_PPCDoubleDouble}};

const llvm::fltSemantics *floatFormatOf(StringRef Type) {
  const auto *Row = llvm::find_if(FloatTypes, [&](const FloatType &T) { return T.Name == Type; });
  return Row == std::end(FloatTypes) ? nullptr : &APFloat::EnumToSemantics(Row->Format);
}

static StringRef oldPrefixOf(const llvm::fltSemantics &Format) {
  return llvm::find_if(
             FloatTypes,
             [&](const FloatType &T) { return T.Format == APFloat::SemanticsToEnum(Format); })
      ->OldPrefix;
}

static std::string hexDigits(const APInt &Bits) {
  std::string Digits = llvm::toString(Bits, 16, /*Signed=*/false);
  return std::string(Bits.getBitWidth() / 4 - Digits.size(), '0') + Digits;
}

static std::optional<APInt> readBits(StringRef Digits, unsigned Width) {
  APInt Bits;
  if (Digits.size() != Width / 4 || Digits.getAsInteger(16, Bits))
    return std::nullopt;
  return Bits.zextOrTrunc(Width);
}

/// APFloat::convert() would make a signalling NaN quiet, which the old spelling of a float does
/// not.
static APFloat convertKeepingNaNs(APFloat Value, const llvm::fltSemantics &To) {
  bool Signalling = Value.isSignaling(), LosesInfo = false;
  Value.convert(To, APFloat::rmNearestTiesToEven, &LosesInfo);
  APInt Bits = Value.bitcastToAPInt();
  if (Signalling)
    Bits.clearBit(APFloat::semanticsPrecision(To) - 2);
  return {To, Bits};
}

std::optional<APFloat> readNewLiteral(StringRef Literal, const llvm::fltSemantics &Format) {
  if (Literal.consume_front("f0x")) {
    std::optional<APInt> Bits = readBits(Literal, APFloat::getSizeInBits(Format));
    return Bits ? std::optional(APFloat(Format, *Bits)) : std::nullopt;
  }
  bool Negative = Literal.consume_front("-"), Signed = Negative || Literal.consume_front("+");
  bool IsNumber = Literal.contains('.') && llvm::isDigit(Literal.front());
  bool IsSpecial = Literal == "inf" || Literal == "qnan" || Literal.starts_with("nan(0x") ||
                   Literal.starts_with("snan(0x");
  if (!IsNumber && !(Signed && IsSpecial))
    return std::nullopt;
  APFloat Value(Format);
  std::optional<APFloat::opStatus> Status = llvm::expectedToOptional(
      Value.convertFromString(Literal == "qnan" ? "nan" : Literal, APFloat::rmNearestTiesToEven));
  if (!Status || (*Status & APFloat::opOverflow))
    return std::nullopt;
  return Negative ? llvm::neg(Value) : Value;
}

std::string newLiteral(const APFloat &Value) {
  std::string Sign = Value.isNegative() ? "-" : "+";
  const llvm::fltSemantics &Format = Value.getSemantics();
  if (Value.bitwiseIsEqual(APFloat::getInf(Format, Value.isNegative())))
    return Sign + "inf";
  if (Value.bitwiseIsEqual(APFloat::getQNaN(Format, Value.isNegative())))
    return Sign + "qnan";
  return "f0x" + hexDigits(Value.bitcastToAPInt());
}

/// The old spelling of a 128-bit type has the low word first.
static APInt inOldOrder(const APInt &Bits) {
  return Bits.getBitWidth() == 128 ? Bits.rotl(64) : Bits;
}

std::optional<APFloat> readOldLiteral(StringRef Literal, const llvm::fltSemantics &Format) {
  if (!Literal.consume_front(oldPrefixOf(Format)))
    return std::nullopt;
  if (oldPrefixOf(Format) != "0x") {
    std::optional<APInt> Bits = readBits(Literal, APFloat::getSizeInBits(Format));
    return Bits ? std::optional(APFloat(Format, inOldOrder(*Bits))) : std::nullopt;
  }
  uint64_t Bits = 0; // LLVM prints these without leading zeros.
  if (Literal.getAsInteger(16, Bits))
    return std::nullopt;
  return convertKeepingNaNs(APFloat(APFloat::IEEEdouble(), APInt(64, Bits)), Format);
}

std::string oldLiteral(const APFloat &Value) {
  StringRef Prefix = oldPrefixOf(Value.getSemantics());
  APFloat Printed = Prefix == "0x" ? convertKeepingNaNs(Value, APFloat::IEEEdouble()) : Value;
  return Prefix.str() + hexDigits(inOldOrder(Printed.bitcastToAPInt()));
}

} // namespace lanefuzz
