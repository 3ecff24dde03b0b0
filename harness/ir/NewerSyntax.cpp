#include "harness/ir/NewerSyntax.h"

#include "harness/ir/FloatLiterals.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace lanefuzz {
namespace {

/// Copies IR and stops at each keyword, type and number, which the caller may replace. Names,
/// labels, strings and comments are passed over.
class WordRewriter {
public:
  explicit WordRewriter(StringRef IR) : IR(IR) {}

  /// Moves to the next word, or returns false at the end.
  bool next() {
    while (At < IR.size()) {
      Start = At;
      char C = IR[At++];
      if (C == '"' || C == ';')
        skipPast(C == '"' ? "\"" : "\n");
      else if (C == '/' && rest().starts_with("*"))
        skipPast("*/");
      else if (C == '(')
        Formats.push_back(format());
      else if (C == ')' && Formats.size() > 1)
        Formats.pop_back();
      else if (isWordCharacter(C) || StringRef("%@!#^").contains(C))
        if (takeWord())
          return true;
    }
    return false;
  }

  StringRef word() const { return IR.slice(Start, At); }
  StringRef rest() const { return IR.substr(At); }
  /// The last floating-point type before the word, which is the word's type if it is a constant.
  const llvm::fltSemantics *format() const { return Formats.back(); }

  /// Extends the word over the parentheses that follow it, if any do, and returns what they hold.
  StringRef takeArgument() {
    size_t Open = At;
    if (!rest().starts_with("("))
      return {};
    StringRef Inside = rest().take_until([](char C) { return C == ')' || C == '\n'; });
    At += Inside.size() + rest().substr(Inside.size()).starts_with(")");
    return IR.substr(Open + 1, Inside.size() - 1);
  }

  /// Extends the word over Count more characters.
  void take(size_t Count) { At += Count; }

  /// Extends the word over the string that follows it, and returns that with the space before it.
  StringRef takeString() {
    size_t From = At;
    if (rest().ltrim().starts_with("\"")) {
      skipPast("\"");
      skipPast("\"");
    }
    return IR.slice(From, At);
  }

  void replace(const Twine &Text) {
    Out.append(IR.slice(Copied, Start)).append(Text.str());
    Copied = At;
  }

  std::string finish() { return std::move(Out.append(IR.substr(Copied))); }

private:
  static bool isWordCharacter(char C) { return llvm::isAlnum(C) || StringRef("_.$+-").contains(C); }

  void skipPast(StringRef End) {
    size_t Found = IR.find(End, At);
    At = Found == StringRef::npos ? IR.size() : Found + End.size();
  }

  bool takeWord() {
    At += rest().take_while(isWordCharacter).size();
    if (!isWordCharacter(IR[Start]) || rest().starts_with(":"))
      return false;
    if (const llvm::fltSemantics *Format = floatFormatOf(word()))
      Formats.back() = Format;
    return true;
  }

  StringRef IR;
  std::string Out;
  /// The word is IR[Start, At). Out has all that comes before Copied.
  size_t Start = 0, At = 0, Copied = 0;
  /// One for each open parenthesis, since a constant expression may hold other types.
  llvm::SmallVector<const llvm::fltSemantics *> Formats = {nullptr};
};

constexpr StringRef NewAttributes[] = {"flatten", "nofreeobj", "noipa", "nooutline", "prefalign"};
/// sitofp and uitofp now take fast-math flags.
constexpr StringRef CastFlags[] = {"nneg", "fast",     "nnan", "ninf",   "nsz",
                                   "arcp", "contract", "afn",  "reassoc"};

/// "preservesign|ieee" as "preserve-sign,ieee".
std::string oldDenormalMode(StringRef Mode) {
  auto Old = [](StringRef Name) {
    return llvm::StringSwitch<StringRef>(Name.trim())
        .Case("preservesign", "preserve-sign")
        .Case("positivezero", "positive-zero")
        .Default(Name.trim());
  };
  auto [Output, Input] = Mode.split('|');
  return (Old(Output) + "," + Old(Input.empty() ? Output : Input)).str();
}

/// The string attributes for denormal_fpenv(Argument).
std::string oldDenormalAttributes(StringRef Argument) {
  std::vector<std::string> Attributes;
  for (StringRef Item : llvm::split(Argument, ',')) {
    Item = Item.trim();
    std::string Key = Item.consume_front("float:") ? "denormal-fp-math-f32" : "denormal-fp-math";
    Attributes.push_back('"' + Key + "\"=\"" + oldDenormalMode(Item) + '"');
  }
  return llvm::join(Attributes, " ");
}

/// The argument of memory(...) without "target_mem", which stands for all target locations.
std::string oldMemoryEffects(StringRef Argument) {
  std::vector<std::string> Items;
  for (StringRef Item : llvm::split(Argument, ',')) {
    Item = Item.trim();
    Items.push_back(Item.consume_front("target_mem:")
                        ? ("target_mem0:" + Item + ", target_mem1:" + Item).str()
                        : Item.str());
  }
  return llvm::join(Items, ", ");
}

bool isByteType(StringRef Word) {
  return Word.consume_front("b") && !Word.empty() && llvm::all_of(Word, llvm::isDigit);
}

/// The opcode for "bitcast" followed by Operands, once its byte type is an integer type.
StringRef oldCastOpcode(StringRef Operands) {
  auto ElementType = [](StringRef Type) {
    Type = Type.ltrim();
    if (Type.starts_with("<"))
      Type = Type.split('>').first.rsplit(" x ").second;
    return Type.take_while(llvm::isAlnum);
  };
  // A cast is far shorter than this. The bound keeps the time linear on one enormous line.
  Operands = Operands.take_front(1000).split('\n').first;
  StringRef From = ElementType(Operands), To = ElementType(Operands.split(" to ").second);
  return isByteType(From) && To == "ptr"   ? "inttoptr"
         : From == "ptr" && isByteType(To) ? "ptrtoint"
                                           : "bitcast";
}

/// The domain of an alias scope now has a flag: distinct !{!3, i1 true, !"name"}.
void dropFlagOfAliasDomain(WordRewriter &Words) {
  StringRef Rest = Words.rest();
  if (!Rest.consume_front(" !{!"))
    return;
  StringRef Self = Rest.take_while(llvm::isDigit);
  Rest = Rest.drop_front(Self.size());
  if (!Rest.consume_front(", i1 true") && !Rest.consume_front(", i1 false"))
    return;
  Words.take(Words.rest().size() - Rest.size());
  Words.replace("distinct !{!" + Self);
}

} // namespace

std::string fromNewerSyntax(StringRef IR) {
  WordRewriter Words(IR);
  StringRef Previous;
  while (Words.next()) {
    StringRef Word = Words.word();
    if ((Previous == "sitofp" || Previous == "uitofp") && llvm::is_contained(CastFlags, Word)) {
      Words.replace("");
      continue;
    }
    if (Word == "asm" && Previous == "module") {
      // One directive may now have properties, and several lines of assembly.
      Words.takeArgument();
      std::string Lines = "asm" + Words.takeString().str();
      for (StringRef Line; !(Line = Words.takeString()).empty();)
        Lines += (Line.take_while(llvm::isSpace) + "module asm " + Line.ltrim()).str();
      Words.replace(Lines);
    } else if (Word == "distinct") {
      dropFlagOfAliasDomain(Words);
    } else if (Word == "denormal_fpenv") {
      Words.replace(oldDenormalAttributes(Words.takeArgument()));
    } else if (Word == "memory") {
      Words.replace("memory(" + oldMemoryEffects(Words.takeArgument()) + ")");
    } else if (llvm::is_contained(NewAttributes, Word) ||
               (Word == "dead_on_return" && Words.rest().starts_with("("))) {
      Words.takeArgument();
      Words.replace("");
    } else if (Word == "bitcast") {
      Words.replace(oldCastOpcode(Words.rest()));
    } else if (isByteType(Word)) {
      Words.replace("i" + Word.drop_front());
    } else if (Words.format()) {
      if (Word.ends_with("nan"))
        Words.takeArgument();
      if (std::optional<llvm::APFloat> Value = readNewLiteral(Words.word(), *Words.format()))
        Words.replace(oldLiteral(*Value));
    }
    Previous = Word;
  }
  return Words.finish();
}

std::string withNewFloatLiterals(StringRef IR) {
  WordRewriter Words(IR);
  while (Words.next())
    if (Words.format() && Words.word().starts_with("0x"))
      if (std::optional<llvm::APFloat> Value = readOldLiteral(Words.word(), *Words.format()))
        Words.replace(newLiteral(*Value));
  return Words.finish();
}

} // namespace lanefuzz
