#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace lanefuzz {

/// The positive number that Text starts with, or 0. Leaves the unit in Text.
static double takeNumber(StringRef &Text) {
  StringRef Digits = Text.take_while([](char C) { return llvm::isDigit(C) || C == '.'; });
  Text = Text.drop_front(Digits.size()).trim();
  double Value = 0;
  return llvm::to_float(Digits, Value) && Value < 1e9 ? Value : 0;
}

Expected<double> parseDuration(StringRef Text) {
  StringRef Unit = Text;
  double Value = takeNumber(Unit);
  Value *= llvm::StringSwitch<double>(Unit)
               .Case("ms", 1e-3)
               .Cases({"", "s"}, 1)
               .Cases({"m", "min"}, 60)
               .Case("h", 3600)
               .Case("d", 86400)
               .Default(0);
  if (Value <= 0)
    return makeError("'" + Text + "' is not a duration; write one such as 90s, 10m or 2h");
  return Value;
}

Expected<uint64_t> parseSize(StringRef Text) {
  StringRef Unit = Text;
  double Value = takeNumber(Unit);
  Value *= llvm::StringSwitch<double>(Unit)
               .CasesLower({"", "m", "mb", "mib"}, 1 << 20)
               .CasesLower({"g", "gb", "gib"}, 1 << 30)
               .Default(0);
  if (Value < 1)
    return makeError("'" + Text + "' is not a size; write one such as 512M or 4G");
  return static_cast<uint64_t>(Value);
}

std::string printable(StringRef Text) {
  std::string Valid = llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
  std::string Result;
  Result.reserve(Valid.size());
  for (size_t I = 0; I < Valid.size(); ++I) {
    auto Byte = static_cast<unsigned char>(Valid[I]);
    // U+0080 to U+009F are control characters too: a terminal takes U+009B as the start of an
    // escape.
    if (Byte == 0xc2 && static_cast<unsigned char>(Valid[I + 1]) < 0xa0)
      ++I;
    else if (Byte == '\n' || Byte == '\t' || (Byte >= 0x20 && Byte != 0x7f))
      Result += Valid[I];
  }
  return Result;
}

std::string oneLine(StringRef Text, size_t Width) {
  std::string Line = printable(Text);
  llvm::replace(Line, '\n', ' ');
  llvm::replace(Line, '\t', ' ');
  if (Line.size() <= Width)
    return Line;
  size_t End = std::max<size_t>(Width, 3) - 3;
  while (End > 0 && (Line[End] & 0xc0) == 0x80) // Not inside a character.
    --End;
  return Line.substr(0, End) + "...";
}

std::string quoteWords(ArrayRef<std::string> Words) {
  std::string Line;
  for (const std::string &Word : Words) {
    if (!Line.empty())
      Line += ' ';
    auto IsPlain = [](char C) { return llvm::isAlnum(C) || StringRef("+-_=,./:@").contains(C); };
    if (!Word.empty() && llvm::all_of(Word, IsPlain)) {
      Line += Word;
      continue;
    }
    Line += '\'';
    for (char C : Word)
      Line += C == '\'' ? "'\"'\"'" : std::string(1, C);
    Line += '\'';
  }
  return Line;
}

std::string stableHash(StringRef Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text), /*LowerCase=*/true, 16);
}

std::string counted(uint64_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace lanefuzz
