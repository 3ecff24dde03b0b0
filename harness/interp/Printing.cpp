// printf and its kin. The host's own snprintf formats each conversion.
#include "harness/interp/Call.h"

#include <cstdio>

namespace lanefuzz::interp {

/// No executor keeps more than this.
static constexpr size_t MaxPrinted = 128 << 10;

void Machine::print(std::optional<StringRef> Text) {
  if (!Mem.Rights.MayPrint)
    undefined("output that a memory attribute forbids");
  Result.PrintedMore |= !Text;
  if (Result.PrintedMore)
    return;
  charge(Text->size() / 8);
  Result.Printed += *Text;
  if (Result.Printed.size() > MaxPrinted)
    overLimit("it prints more than " + Twine(MaxPrinted >> 10) + " KB");
}

namespace {

class Formatter {
public:
  explicit Formatter(const Call &C) : C(C) {}

  /// Empty if some of it is unspecified.
  std::optional<size_t> print();

private:
  const Lane &next(bool (llvm::Type::*IsRight)() const);
  std::optional<int> number(StringRef &Format);
  std::optional<std::string> convert(StringRef &Format);

  const Call &C;
  unsigned Used = 1;
};

} // namespace

const Lane &Formatter::next(bool (llvm::Type::*IsRight)() const) {
  if (Used == C.Args.size() || !(C.type(Used)->*IsRight)())
    undefined("printf is not given the argument that its format asks for");
  return C.scalar(Used++);
}

/// A width or a precision.
std::optional<int> Formatter::number(StringRef &Format) {
  constexpr int Largest = 4096;
  int64_t Value = 0;
  if (Format.consume_front("*"))
    Value = decisive(next(&llvm::Type::isIntegerTy), "a width").sextOrTrunc(32).getSExtValue();
  else if (Format.empty() || !llvm::isDigit(Format.front()) || Format.consumeInteger(10, Value))
    return std::nullopt;
  if (std::abs(Value) > Largest)
    notModelled("so wide a field in printf");
  return Value;
}

template <typename T>
static std::string formatted(const std::string &Specification, int Width, int Precision, T Value) {
  std::string Text(snprintf(nullptr, 0, Specification.c_str(), Width, Precision, Value), 0);
  snprintf(Text.data(), Text.size() + 1, Specification.c_str(), Width, Precision, Value);
  return Text;
}

/// Takes one conversion from Format, which starts after its '%'.
std::optional<std::string> Formatter::convert(StringRef &Format) {
  auto Take = [&](StringRef Characters) {
    StringRef Taken = Format.take_while([&](char Next) { return Characters.contains(Next); });
    Format = Format.drop_front(Taken.size());
    return Taken;
  };
  std::string Start = "%" + Take("-+ #0").str() + "*.*";
  int Width = number(Format).value_or(0);
  int Precision = Format.consume_front(".") ? number(Format).value_or(0) : -1;
  StringRef Length = Take("hlzjt");
  char Kind = Format.empty() ? ' ' : Format.front();
  Format = Format.substr(1);

  if (StringRef("diuxXo").contains(Kind) || (Kind == 'c' && Length.empty())) {
    unsigned Bits = Kind == 'c' || Length == "hh" ? 8
                    : Length == "h"               ? 16
                    : Length.empty()              ? 32
                                                  : 64;
    const Lane &Given = next(&llvm::Type::isIntegerTy);
    if (Given.width() < Bits || Given.width() > 64)
      cannotJudge("printf is given an integer of another width than its format asks for");
    Lane Value = integerCast(llvm::Instruction::Trunc, Given, Bits);
    if (!Value.known())
      return std::nullopt;
    if (Kind == 'c')
      return formatted(Start + Kind, Width, -1, static_cast<int>(Value.Bits.getZExtValue()));
    return formatted(Start + "ll" + Kind, Width, Precision,
                     Kind == 'd' || Kind == 'i' ? Value.Bits.getSExtValue()
                                                : static_cast<int64_t>(Value.Bits.getZExtValue()));
  }
  if (StringRef("fFeEgGaA").contains(Kind)) {
    const Lane &Value = next(&llvm::Type::isDoubleTy);
    if (!Value.known()) // Even of a NaN, the sign is printed.
      return std::nullopt;
    return formatted(Start + Kind, Width, Precision, Value.Bits.bitsToDouble());
  }
  if (Kind == 's' && Length.empty()) {
    std::string Text = readString(C, next(&llvm::Type::isPointerTy), uint64_t(int64_t(Precision)));
    return formatted(Start + Kind, Width, Precision, Text.c_str());
  }
  if (Kind == 'p') {
    next(&llvm::Type::isPointerTy);
    return std::nullopt;
  }
  notModelled("this conversion in printf");
}

std::optional<size_t> Formatter::print() {
  std::string Whole = readString(C, C.scalar(0));
  std::optional<size_t> Count = 0;
  for (StringRef Format = Whole; !Format.empty();) {
    std::optional<std::string> Part;
    if (Format.consume_front("%%")) {
      Part = "%";
    } else if (Format.consume_front("%")) {
      Part = convert(Format);
    } else {
      Part = Format.split('%').first.str();
      Format = Format.drop_front(Part->size());
    }
    C.M.charge(Part ? 8 + Part->size() / 8 : 1);
    C.M.print(Part);
    Count = Part && Count ? std::optional(*Count + Part->size()) : std::nullopt;
  }
  return Count;
}

Lanes printFormatted(const Call &C) {
  std::optional<size_t> Count = Formatter(C).print();
  return {Count ? Lane::of(32, *Count) : Lane::unknown(32)};
}

Lanes printLine(const Call &C) {
  C.M.print(readString(C, C.scalar(0)) + '\n');
  return {{APInt(32, 0), APInt::getSignedMaxValue(32)}}; // Any number that is not negative.
}

Lanes printCharacter(const Call &C) {
  Lane Character = integerCast(llvm::Instruction::Trunc, C.scalar(0), 8);
  std::string Text(1, static_cast<char>(Character.Bits.getZExtValue()));
  C.M.print(Character.known() ? std::optional<StringRef>(Text) : std::nullopt);
  return {integerCast(llvm::Instruction::ZExt, Character, 32)};
}

} // namespace lanefuzz::interp
