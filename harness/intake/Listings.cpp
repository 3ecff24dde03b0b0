#include "harness/intake/Listings.h"

#include "harness/intake/Limits.h"
#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {

Syntax syntaxNamed(StringRef Name) {
  return llvm::StringSwitch<Syntax>(Name)
      .CasesLower({"c", "i"}, Syntax::C)
      .CasesLower({"cpp", "c++", "cc", "cxx", "ii"}, Syntax::Cxx)
      .CasesLower({"rs", "rust"}, Syntax::Rust)
      .CaseLower("mir", Syntax::MIR)
      .CaseLower("zig", Syntax::Zig)
      .CasesLower({"jl", "julia", "julia-repl"}, Syntax::Julia)
      .CaseLower("ispc", Syntax::ISPC)
      .Default(Syntax::Unknown);
}

Syntax syntaxOfFile(StringRef Path) {
  StringRef Extension = llvm::sys::path::extension(Path).substr(1);
  return Extension == "C" ? Syntax::Cxx : syntaxNamed(Extension);
}

/// Only a cheap look at the first character is spent on most lines of a log.
static bool startsCode(StringRef Line) {
  static const Pattern Start(
      R"(^(?:#\s*(?:include\s*[<"]|define \w|pragma \w|ifn?def \w|\d+ ")|#!?\[\w|use \w+::|)"
      R"((?:pub |export )?(?:const |unsafe )*(?:extern "C" )?fn \w+[(<]|pub (?:struct|const|static) |)"
      R"(template ?<|__attribute__ ?\(|(?:struct|class|union|enum|namespace) \w+ ?(?:[{;]|: \w|$)|)"
      R"((?:typedef|using|extern|static|const|constexpr|volatile|inline|unsigned|signed|void|int|)"
      R"(char|short|long|float|double|bool|auto|struct|_\w+|\w+_t)\b[\w\s*&:<>,\[\]"]*)"
      R"((?:[;(]|= .*[;{,]\s*$)|(?:static )?(?:void|int|unsigned|long|float|double)[ *]*$))");
  return !Line.empty() && StringRef("#_abcdefilnpstuv").contains(Line[0]) && Start.occursIn(Line);
}

static bool startsMIR(StringRef Line) {
  return Line == "---" || Line == "--- |" || Line.starts_with("name: ");
}

/// A shell's prompt, and the command behind it.
static std::optional<StringRef> commandIn(StringRef Line) {
  static const Pattern Prompt(R"(^(?:\[\d+\] ?|[\w@:~/.-]*)[$%](?: +([\w./].*)|$))");
  if (!Line.take_front(80).contains('$') && !Line.take_front(80).contains('%'))
    return std::nullopt;
  std::optional<Groups> Found = Prompt.find(Line);
  return Found ? std::optional((*Found)[1]) : std::nullopt;
}

/// What the text itself shows, which counts for more than a tag: those are often loose.
static Syntax recognize(StringRef Text, Syntax Announced) {
  static const Pattern Halide(R"(\bHalide(?:\.h|::))"),
      ISPC(R"(\b(?:uniform|varying) (?:int|float)|\bforeach ?\()"),
      Zig(R"(\bexport fn |@(?:import|Vector)\()"), Rust(R"(\bfn \w+[(<])"),
      Cxx(R"(\bstd::|\b(?:template ?<|namespace|constexpr|class \w+ ?[{:])|#include <\w+>|extern "C")"),
      Function(R"(\)[^;{}]*\{)");
  if (Announced == Syntax::MIR)
    return Text.contains("body:") ? Syntax::MIR : Syntax::Unknown;
  if (Announced >= Syntax::Zig)
    return Announced;
  if (!Function.occursIn(Text) && !Text.starts_with("#include"))
    return Syntax::Unknown;
  for (auto [Sign, Kind] : {std::pair(&Halide, Syntax::Halide),
                            {&ISPC, Syntax::ISPC},
                            {&Zig, Syntax::Zig},
                            {&Rust, Syntax::Rust},
                            {&Cxx, Syntax::Cxx}})
    if (Sign->occursIn(Text))
      return Kind;
  return Announced == Syntax::Unknown ? Syntax::C : Announced;
}

ListingFinder::ListingFinder(Syntax WholeFile) : IsWholeFile(WholeFile != Syntax::Unknown) {
  if (IsWholeFile)
    Found.push_back({.Kind = WholeFile, .FirstLine = 1});
}

bool ListingFinder::continues(StringRef Line) const {
  static const Pattern Yaml(R"(^(?:\s|---|\.\.\.$|#(?: |$)|[a-z]\w*:(?:\s|$)))");
  static const Pattern Code(R"(^\s*(?:#[a-z!\[]|# +(?:\d|define|include|if|else|endif)|//|/\*|\{)|)"
                            R"([;{}]\s*(?://.*|/\*.*)?$|^[\w\s*&:<>,]+\(.*[),(]$|^\w+$)");
  if (trim(Line).empty() || (InFence && Announced != Syntax::Unknown))
    return true;
  if (Open->Kind == Syntax::MIR)
    return Yaml.occursIn(Line);
  return Depth > 0 || InComment || Continued || startsCode(Line) || Code.occursIn(trimRight(Line));
}

void ListingFinder::append(StringRef Line, uint64_t Number) {
  if (Bytes + Open->Text.size() + Line.size() > LargestPastedIR)
    return Open.reset();
  (Open->Text += Line) += '\n';
  Open->LastLine = Number;
  Continued = trimRight(Line).ends_with("\\") || trimRight(Line).ends_with(",");
  while (!Line.empty()) {
    if (InComment ? Line.consume_front("*/") : Line.consume_front("/*")) {
      InComment = !InComment;
      continue;
    }
    char C = InComment ? ' ' : Line[0];
    if (C == '/' && Line.starts_with("//"))
      return;
    Depth += (C == '{' || C == '(') - (C == '}' || C == ')');
    bool IsCharacter = C == '\'' && Line.substr(2).starts_with("'");
    Line = C == '"' ? Line.drop_front().split('"').second : Line.drop_front(IsCharacter ? 3 : 1);
  }
}

void ListingFinder::end() {
  std::optional<Listing> Done = std::exchange(Open, std::nullopt);
  // A diagnostic quotes a line or two, and leaves its brackets open.
  bool IsFragment = Done && Done->Kind == Syntax::Unknown && Depth != 0;
  if (!Done || IsFragment || Found.size() == MostModules)
    return;
  // A line of one word may be a return type, but at the end it is prose.
  static const Pattern LastWords(R"((?m)(?:^\w*\n)+\z)");
  if (std::optional<StringRef> Prose = LastWords.locate(Done->Text))
    Done->Text.resize(Prose->begin() - Done->Text.data());
  Done->Kind = recognize(Done->Text, Done->Kind);
  if (Done->Kind == Syntax::Unknown)
    return;
  Bytes += Done->Text.size();
  Found.push_back(std::move(*Done));
}

void ListingFinder::feed(StringRef Line, StringRef Bare, uint64_t Number) {
  if (IsWholeFile) {
    if (Found.front().Text.size() < LargestInput)
      (Found.front().Text += Line) += '\n';
    return;
  }
  StringRef Text = trim(Bare);
  if ((Text.starts_with("```") || Text.starts_with("~~~")) && !Text.ltrim('`').contains('`')) {
    end();
    InFence = !InFence;
    Announced = InFence ? syntaxNamed(Text.ltrim("`~ ").split(' ').first) : Syntax::Unknown;
    return;
  }
  // Inside a function, "% 3" is the wrapped end of an expression.
  bool InFunction = Open && Open->Kind != Syntax::MIR && Depth > 0;
  if (std::optional<StringRef> Command = InFunction ? std::nullopt : commandIn(Text)) {
    end();
    Announced = Command->consume_front("cat ") ? syntaxOfFile(Command->trim()) : Syntax::Unknown;
    return;
  }
  bool LostGutter = HasGutter && Line == Bare && !Text.empty();
  if (Open && !LostGutter && continues(HasGutter ? Bare : Line))
    return append(HasGutter ? Bare : Line, Number);
  if (Open && !InFence) // What "cat" printed is over.
    Announced = Syntax::Unknown;
  end();
  Syntax Kind = startsMIR(Text) ? Syntax::MIR : Announced;
  if (Text.empty() || (Kind == Syntax::Unknown && !startsCode(Text)))
    return;
  Open = Listing{.Kind = Kind, .FirstLine = Number};
  HasGutter = Line != Bare;
  Depth = 0;
  InComment = false;
  append(Bare, Number);
}

std::vector<Listing> ListingFinder::finish() {
  end();
  return std::move(Found);
}

} // namespace lanefuzz
