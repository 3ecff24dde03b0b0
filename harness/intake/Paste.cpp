#include "harness/intake/Paste.h"

#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

std::vector<std::string> describeDamage(unsigned Found) {
  static constexpr std::pair<Damage, StringRef> Descriptions[] = {
      {Escapes, "removed colour codes"},
      {InvisibleMarks, "removed a byte-order mark, NULs or zero-width characters"},
      {OddSpaces, "replaced no-break spaces"},
      {Typography, "replaced typographic quotes and dashes"},
      {Entities, "decoded HTML entities"},
      {MailQuoting, "removed mail quoting"},
      {TableBars, "removed table bars"},
      {LineNumbers, "removed line numbers"},
      {Timestamps, "removed timestamps"},
      {LogPrefixes, "removed log prefixes"},
      {DiffMarks, "removed the + of a diff"},
  };
  std::vector<std::string> Lines;
  for (auto [Kind, Description] : Descriptions)
    if (Found & Kind)
      Lines.push_back(Description.str());
  return Lines;
}

namespace {
struct Spelling {
  StringRef Odd, Plain;
  Damage Kind;
};

struct Gutter {
  /// What it can start with; this saves trying the pattern on most lines.
  StringRef FirstCharacters;
  Pattern Shape;
  Damage Kind;
};
} // namespace

static constexpr Spelling Spellings[] = {
    {"\u00a0", " ", OddSpaces},     {"\u202f", " ", OddSpaces},
    {"\u2007", " ", OddSpaces},     {"\u2002", " ", OddSpaces},
    {"\u2003", " ", OddSpaces},     {"\u2009", " ", OddSpaces},
    {"\u3000", " ", OddSpaces},     {"\ufeff", "", InvisibleMarks},
    {"\u200b", "", InvisibleMarks}, {"\u200e", "", InvisibleMarks},
    {"\u2060", "", InvisibleMarks}, {"\u00ad", "", InvisibleMarks},
    {"\u201c", "\"", Typography},   {"\u201d", "\"", Typography},
    {"\u2018", "'", Typography},    {"\u2019", "'", Typography},
    {"\u2013", "-", Typography},    {"\u2212", "-", Typography},
    {"\u2014", "--", Typography},   {"\u2502", "|", TableBars},
    {"&lt;", "<", Entities},        {"&gt;", ">", Entities},
    {"&quot;", "\"", Entities},     {"&amp;", "&", Entities},
    {"&#39;", "'", Entities},       {"&#x27;", "'", Entities},
    {"&nbsp;", " ", Entities},      {StringRef("\0", 1), "", InvisibleMarks},
};

/// The length of the terminal escape that Text starts with, or 0. Pagers show ESC as ^[ or U+241B.
static size_t escapeLength(StringRef Text) {
  StringRef Rest = Text;
  if (Rest.consume_front("\x1b[") || Rest.consume_front("^[[") || Rest.consume_front("\u241b["))
    Rest = Rest.drop_while([](char C) { return C >= '0' && C <= '?'; }).substr(1);
  else if (Rest.consume_front("\x1b]"))
    Rest = Rest.drop_until([](char C) { return C == '\a' || C == '\x1b'; }).ltrim('\a');
  else if (Rest.consume_front("\x1b(") || Rest.consume_front("\x1b"))
    Rest = Rest.substr(!Rest.empty() && llvm::isPrint(Rest[0]));
  return Text.size() - Rest.size();
}

static bool mayBeOdd(char C) { return (C & 0x80) || C == '\x1b' || C == '&' || C == '^' || !C; }

StringRef cleanCharacters(StringRef Line, std::string &Buffer, unsigned &Found) {
  if (llvm::none_of(Line, [](char C) { return mayBeOdd(C); }))
    return Line;
  Buffer.clear();
  while (!Line.empty()) {
    if (mayBeOdd(Line[0])) {
      if (size_t Length = escapeLength(Line)) {
        Line = Line.drop_front(Length);
        Found |= Escapes;
        continue;
      }
      const Spelling *Row = llvm::find_if(Spellings, [&](const Spelling &S) {
        return S.Odd[0] == Line[0] && Line.consume_front(S.Odd);
      });
      if (Row != std::end(Spellings)) {
        Buffer += Row->Plain;
        Found |= Row->Kind;
        continue;
      }
    }
    size_t Plain = std::find_if(Line.begin() + 1, Line.end(), [](char C) { return mayBeOdd(C); }) -
                   Line.begin();
    Buffer += Line.take_front(Plain);
    Line = Line.drop_front(Plain);
  }
  return Buffer;
}

/// A line of this length may have been wrapped.
static constexpr size_t LongLine = 50;

/// Whether a number that does not follow on from the last line's is a line number all the same,
/// and not the label "12:" or the wrapped end of a long line. Text follows the number and its Mark.
static bool startsNumbering(uint64_t Number, char Mark, StringRef Text, bool AfterLongLine) {
  bool Spaced = Text.empty() || llvm::isSpace(Text[0]);
  Text = trimLeft(Text);
  bool Opens =
      Text.starts_with("define ") || Text.starts_with("target ") || Text.starts_with("declare ") ||
      (Text.starts_with(";") && (Mark != ':' || has(Text, "RUN:") || has(Text, "ModuleID")));
  if (Mark == ':')
    return Opens || (Spaced && !Text.empty() && Text[0] != ';' &&
                     (Number == 1 || !(Text[0] == '%' || llvm::isLower(Text[0]))));
  return Mark == '|' || (Spaced && (Mark || Opens || !AfterLongLine));
}

/// "12. ", "12 | ", "12: ", "12<tab>" or "12 ".
bool GutterStripper::stripLineNumber(StringRef &Line) {
  StringRef Rest = trimLeft(Line);
  uint64_t Number = 0;
  if (Rest.empty() || !llvm::isDigit(Rest[0]) || Rest.consumeInteger(10, Number))
    return false;
  if (Rest.ltrim(' ').starts_with("|"))
    Rest = Rest.ltrim(' ');
  char Mark = !Rest.empty() && StringRef(":.|\t").contains(Rest[0]) ? Rest[0] : 0;
  if (Mark && Mark != '\t')
    Rest = Rest.drop_front();
  bool InSequence = NextNumber && Number == NextNumber && (Mark || Rest.empty() || Rest[0] == ' ');
  if (!InSequence && !startsNumbering(Number, Mark, Rest, LastLength > LongLine))
    return false;
  Line = Rest.substr(!Rest.empty() && llvm::isSpace(Rest[0]));
  NextNumber = Number + 1;
  return true;
}

/// Returns the kind that it took off, or 0.
static unsigned stripGutter(StringRef &Line) {
  static const Gutter Gutters[] = {
      {"0123456789[",
       Pattern(R"(\[?(?:\d{2,4}[-/]\d\d[-/]\d{2,4}[T _])?\d\d?:\d\d:\d\d(?:[.,:]\d+)?)"
               R"((?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d| UTC)?(?:\]:? ?|:?(?:\s|$)))"),
       Timestamps},
      {"[", Pattern(R"(\[ *\d+\.\d+s?\] ?)"), Timestamps},
      {"JFMASOND", Pattern(R"([A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d (?:\S+ \S+: ?)?)"), Timestamps},
      {"#", Pattern(R"(#\d+ \d+\.\d+(?: |$))"), LogPrefixes},
      {"[", Pattern(R"(\[(?:[A-Za-z][\w:./-]*|dialect-conversion[^\]]*)\](?: |$))"), LogPrefixes},
      {"+", Pattern(R"(\+)"), DiffMarks},
  };
  StringRef Text = trimLeft(Line);
  if (Text.empty())
    return 0;
  if (Text[0] == '>' || Text[0] == '|') {
    Line = Text.drop_front(Text.substr(1).starts_with(" ") ? 2 : 1);
    return Text[0] == '>' ? MailQuoting : TableBars;
  }
  bool MayBeTime = Text.take_front(16).contains(':') && !Text.starts_with("0x");
  if (llvm::isAlnum(Text[0]) && !MayBeTime)
    return 0;
  for (const Gutter &Row : Gutters)
    if (Row.FirstCharacters.contains(Text[0]))
      if (std::optional<Groups> Match = Row.Shape.matchAt(Text, 0)) {
        Line = Text.drop_front(Match->front().size());
        return Row.Kind;
      }
  return 0;
}

StringRef GutterStripper::strip(StringRef Line, unsigned &Found) {
  constexpr unsigned MostLayers = 12;
  unsigned Here = 0;
  for (unsigned Layer = 0; Layer < MostLayers; ++Layer) {
    // After a long line with no bars, a lone bar is an operator that was wrapped.
    if (!Here && !HadBars && LastLength > LongLine && Line.starts_with("|") &&
        !trimRight(Line).ends_with("|"))
      break;
    if (unsigned Kind = stripGutter(Line))
      Here |= Kind;
    else if (!(Here & LineNumbers) && stripLineNumber(Line))
      Here |= LineNumbers;
    else
      break;
  }
  if (Here & TableBars)
    while (Line.ends_with("|") || (!Line.empty() && isBlank(Line.back())))
      Line = Line.drop_back();
  if (!(Here & LineNumbers) && !trim(Line).empty())
    NextNumber = 0;
  LastLength = Line.size();
  HadBars = Here & TableBars;
  Found |= Here;
  return Line;
}

bool PrefixStripper::hasPrefix(StringRef Line) const {
  if (!Prefix)
    return false;
  // On a line that is otherwise empty the prefix may have lost its last spaces.
  StringRef Known = Line.size() < Prefix->size() ? trimRight(*Prefix) : *Prefix;
  return Line.size() >= Known.size() &&
         std::equal(Known.begin(), Known.end(), Line.begin(), [](char A, char B) {
           return A == B || (llvm::isDigit(A) && llvm::isDigit(B));
         });
}

bool PrefixStripper::learn(StringRef Line) {
  constexpr size_t LongestPrefix = 200;
  static const Pattern Opening(R"re(; ModuleID = '|target (?:datalayout|triple) = "|)re"
                               R"(\bdefine [^@]*@[\w.$-]+\(.*\{(?:\s*$|.*\bret\b))");
  if (!Line.contains('{') && !Line.contains('"') && !Line.contains(';'))
    return false;
  std::optional<StringRef> Start = Opening.locate(Line);
  size_t Length = Start ? Start->begin() - Line.begin() : 0;
  StringRef Before = trimLeft(Line.take_front(Length));
  // In a comment or a string, the words are not IR.
  if (Before.empty() || StringRef(";@!").contains(Before[0]) || Before.starts_with("//") ||
      Before.starts_with("module asm"))
    return false;
  for (size_t Cut = 0;; ++Cut) {
    unsigned Ignored = 0;
    bool StartsWord =
        Cut == 0 || (Cut < LongestPrefix && isBlank(Line[Cut]) && !isBlank(Line[Cut - 1]));
    if (Cut == Length ||
        (StartsWord &&
         trimLeft(GutterStripper().strip(Line.substr(Cut), Ignored)).begin() == Start->begin())) {
      Prefix = Line.take_front(Cut + (Cut > 0 && Cut < Length));
      return true;
    }
  }
}

StringRef PrefixStripper::strip(StringRef Line, bool MayLearn, unsigned &Found) {
  bool Matches = hasPrefix(Line);
  if (MayLearn && (!Matches || Prefix->empty()))
    Matches |= learn(Line);
  if (!Matches)
    return Line;
  Found |= Prefix->empty() ? 0 : LogPrefixes;
  return Behind.strip(Line.substr(Prefix->size()), Found);
}

} // namespace lanefuzz
