#include "reports/Markdown.h"

#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// Backticks, more of them than Text has in a row.
static std::string fenceFor(StringRef Text, size_t Least) {
  size_t Run = 0;
  for (char C : Text) {
    Run = C == '`' ? Run + 1 : 0;
    Least = std::max(Least, Run + 1);
  }
  return std::string(Least, '`'); // NOLINT(modernize-return-braced-init-list)
}

std::string codeSpan(StringRef Text) {
  std::string Line = oneLine(Text);
  if (Line.empty())
    return "";
  std::string Fence = fenceFor(Line, 1);
  std::string Space = Fence.size() > 1 ? " " : "";
  return Fence + Space + Line + Space + Fence;
}

std::string codeBlock(StringRef Text, StringRef Language) {
  std::string Body = printable(Text);
  std::string Fence = fenceFor(Body, 3);
  return (Fence + Language + "\n" + StringRef(Body).rtrim() + "\n" + Fence + "\n").str();
}

std::string markdownText(StringRef Text) {
  std::string Escaped;
  for (char C : oneLine(Text)) {
    if (C == '<' || C == '&') {
      Escaped += C == '<' ? "&lt;" : "&amp;";
      continue;
    }
    if (StringRef("\\`*_[]#~$@").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

std::string plainOrCode(StringRef Text) {
  // A type such as <8 x i1> is no tag, and an underscore inside a word is no emphasis.
  static const Pattern Markup(
      R"([`*~\\$@]|<[A-Za-z/!?]|\][(\[:]|&#?\w+;|(^|\W)_.*_(\W|$)|^[#>+-]| #)");
  std::string Line = oneLine(Text);
  return Markup.occursIn(Line) ? codeSpan(Line) : Line;
}

std::string markdownTable(ArrayRef<TableRow> Rows, StringRef Align) {
  std::string Text;
  for (const TableRow &Row : Rows) {
    for (const std::string &Cell : Row)
      Text += "| " + llvm::join(llvm::split(Cell, '|'), "\\|") + " ";
    Text += "|\n";
    if (&Row != Rows.begin())
      continue;
    for (char Side : Align)
      Text += Side == 'r' ? "| ---: " : "| --- ";
    Text += "|\n";
  }
  return Text;
}

bool isWebAddress(StringRef Text) {
  return (Text.consume_front("https://") || Text.consume_front("http://")) && !Text.empty() &&
         llvm::all_of(
             Text, [](char C) { return llvm::isPrint(C) && !StringRef(" <>\"`\\").contains(C); });
}

std::string excerpt(StringRef Text, size_t Limit) {
  if (Text.size() <= Limit)
    return Text.str();
  StringRef Start = Text.take_front(Limit);
  if (size_t LastBreak = Start.rfind('\n'); LastBreak != StringRef::npos && LastBreak > Limit / 2)
    Start = Start.take_front(LastBreak);
  return (Start + "\n[" + Twine(Text.size() - Start.size()) + " more bytes are left out]\n").str();
}

} // namespace lanefuzz
