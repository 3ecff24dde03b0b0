// Reads a driver back into the witness that it was written from.
#include "harness/exec/Driver.h"

#include "harness/exec/Witness.h"
#include "harness/ir/Parse.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

using namespace interp;

bool hasDriver(const llvm::Module &M) { return M.getNamedGlobal("driver.wrong") != nullptr; }

/// Words of the form NAME=NUMBER.
static std::map<StringRef, uint64_t> readNumbers(StringRef Line) {
  std::map<StringRef, uint64_t> Numbers;
  for (StringRef Word : llvm::split(Line, ' ')) {
    auto [Name, Text] = Word.split('=');
    bool Negative = Text.consume_front("-");
    if (uint64_t Value = 0; !Text.getAsInteger(0, Value))
      Numbers[Name] = Negative ? -Value : Value;
  }
  return Numbers;
}

static void readSettings(StringRef Line, Witness &Into) {
  std::map<StringRef, uint64_t> Settings = readNumbers(Line);
  unsigned Style = Settings["style"] % InputStyleCount;
  Into.Input.Seed = Settings["seed"];
  Into.Input.Style = static_cast<InputStyle>(Style);
  Into.Input.VaryGlobals = Settings["globals"];
  Into.Input.StepLimit = std::min(Settings["steps"], MainSteps);
  Into.Tolerated = Settings["tolerated"];
  // The first drivers had a pattern for each style, and a set of "needs" with 4 for a time limit.
  Settings.try_emplace("pattern", EntryState::number(Style).Pattern);
  Into.State = {Settings["pattern"], Settings["stack"] & 0xff0};
  Into.VectorBits = Settings["vector-bits"];
  Into.Loops = Settings["loops"] || Settings["needs"] & 4;
}

static void readPointer(StringRef Line, InputSet &Into) {
  std::map<StringRef, uint64_t> Numbers = readNumbers(Line);
  std::optional<InputPlace> &Target = Into.Pointers[{Numbers["object"], Numbers["offset"]}];
  if (Numbers.contains("buffer"))
    Target = {Numbers["buffer"], static_cast<int32_t>(Numbers["at"])};
}

/// Line is such as "0.16 = internal constant [2 x i16] [i16 u0x8000, i16 7]".
static void readInput(StringRef Line, InputSet &Into) {
  unsigned Object = 0;
  int32_t First = 0;
  if (Line.consumeInteger(10, Object) || !Line.consume_front(".") || Line.consumeInteger(10, First))
    return;
  int64_t Offset = First;
  for (StringRef Element : llvm::split(Line.rsplit('[').second.split(']').first, ',')) {
    auto [Type, Text] = Element.trim().split(' ');
    unsigned Width = 0;
    uint64_t Value = 0;
    bool Negative = Text.consume_front("-");
    if (Type.substr(1).getAsInteger(10, Width) || Width == 0 || Width > 64 ||
        Text.getAsInteger(Text.consume_front("u0x") ? 16 : 10, Value))
      return;
    Into.give({Object, Offset}, APInt(Width, Negative ? -Value : Value, false, true));
    Offset += Width / 8;
  }
}

/// The inverse of llvm::printEscapedString().
static std::string unescaped(StringRef Text) {
  std::string Plain;
  while (!Text.empty()) {
    uint8_t Code = Text.front();
    bool Escaped =
        Text.size() >= 3 && Code == '\\' && llvm::tryGetHexFromNibbles(Text[1], Text[2], Code);
    Plain += static_cast<char>(Code);
    Text = Text.drop_front(Escaped ? 3 : Text.starts_with("\\\\") ? 2 : 1);
  }
  return Plain;
}

Case withoutDriver(Case C) {
  size_t Start = isBitcode(C.IR) ? StringRef::npos : C.IR.find(("\n" + DriverMarker).str());
  if (Start == StringRef::npos)
    return C;
  auto Shown = std::make_shared<Witness>();
  for (StringRef Line : llvm::split(StringRef(C.IR).substr(Start), '\n')) {
    Line = Line.trim();
    if (Line.consume_front(DriverSettings))
      readSettings(Line, *Shown);
    else if (Line.consume_front(DriverFunction))
      Shown->Function = unescaped(Line.trim().trim('"'));
    else if (Line.consume_front(DriverPointer))
      readPointer(Line, Shown->Input);
    else if (Line.consume_front(DriverInput))
      readInput(Line, Shown->Input);
  }
  C.IR.resize(Start);
  if (!C.IR.ends_with('\n'))
    C.IR += '\n';
  C.Input = std::move(Shown);
  return C;
}

} // namespace lanefuzz
