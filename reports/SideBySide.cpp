#include "reports/SideBySide.h"

#include "harness/signature/Pattern.h"

namespace lanefuzz {
namespace {

struct Row {
  StringRef Left;
  char Mark;
  StringRef Right;
};

} // namespace

/// The equal lines that are shown on each side of a difference, and the rows in all.
static constexpr size_t ContextLines = 4, MaxComparedRows = 80;
static constexpr size_t MaxColumnWidth = 56;
/// Aligning takes time for each pair of lines, so no more than these are compared.
static constexpr size_t MaxAligned = 2000;

std::vector<std::string> assemblyLines(StringRef Assembly) {
  // A comment starts with "# " or "//", and "#" alone starts an immediate.
  static const Pattern Comment(R"((?:^|\s)(?:#+(?:\s|$)|//).*)"),
      Data(R"(^\.(?:byte|short|hword|half|long|word|quad|xword|dword|zero|ascii|asciz)\s)");
  std::vector<std::string> Lines;
  std::string Spaced = llvm::join(llvm::split(Assembly, '\t'), " ");
  for (StringRef Line : llvm::split(Spaced, '\n')) {
    Line = Line.drop_back(Comment.locate(Line).value_or("").size()).trim();
    auto [Mnemonic, Operands] = llvm::getToken(Line);
    std::string Start = "  " + Mnemonic.str() + " ";
    bool IsData = Data.occursIn(Line);
    uint64_t Zeros = 0, More = 0;
    if (Mnemonic == ".zero" && !Lines.empty() && Lines.back().starts_with(Start) &&
        llvm::to_integer(Lines.back().substr(Start.size()), Zeros) &&
        llvm::to_integer(Operands.trim(), More))
      Lines.back() = Start + std::to_string(Zeros + More);
    else if (Line.ends_with(":") && !Line.starts_with(".Lfunc_end"))
      Lines.push_back(Line.str());
    else if (IsData && !Lines.empty() && Lines.back().starts_with(Start) &&
             Lines.back().size() + Operands.size() < MaxColumnWidth && Mnemonic != ".zero")
      Lines.back() += "," + Operands.trim().str();
    else if (IsData || (!Line.empty() && !Line.starts_with(".")))
      Lines.push_back(StringRef(Start + Operands.trim().str()).rtrim().str());
  }
  return Lines;
}

/// Pairs the lines by a longest common subsequence.
static std::vector<Row> align(ArrayRef<std::string> Left, ArrayRef<std::string> Right) {
  std::vector<Row> Rows;
  for (; !Left.empty() && !Right.empty() && Left.front() == Right.front();
       Left = Left.drop_front(), Right = Right.drop_front())
    Rows.push_back({Left.front(), ' ', Right.front()});
  Left = Left.take_front(MaxAligned);
  Right = Right.take_front(MaxAligned);

  // Common[I][J] is the length of that subsequence for the lines from I and from J on.
  std::vector Common(Left.size() + 1, std::vector<uint16_t>(Right.size() + 1));
  for (size_t I = Left.size(); I-- > 0;)
    for (size_t J = Right.size(); J-- > 0;)
      Common[I][J] = Left[I] == Right[J] ? Common[I + 1][J + 1] + 1
                                         : std::max(Common[I + 1][J], Common[I][J + 1]);
  for (size_t I = 0, J = 0; I < Left.size() || J < Right.size();) {
    bool HasBoth = I < Left.size() && J < Right.size();
    if (HasBoth && (Left[I] == Right[J] || Common[I + 1][J + 1] == Common[I][J])) {
      Rows.push_back({Left[I], Left[I] == Right[J] ? ' ' : '|', Right[J]});
      ++I, ++J;
    } else if (I < Left.size() && Common[I + 1][J] == Common[I][J]) {
      Rows.push_back({Left[I++], '<', ""});
    } else {
      Rows.push_back({"", '>', Right[J++]});
    }
  }
  return Rows;
}

std::string sideBySide(StringRef LeftTitle, ArrayRef<std::string> Left, StringRef RightTitle,
                       ArrayRef<std::string> Right) {
  std::vector<Row> All = align(Left, Right), Shown = {{LeftTitle, ' ', RightTitle}};
  for (auto [Index, Each] : llvm::enumerate(All)) {
    size_t First = Index - std::min(Index, ContextLines);
    bool IsNearChange =
        llvm::any_of(ArrayRef(All).drop_front(First).take_front(Index - First + ContextLines + 1),
                     [](const Row &Near) { return Near.Mark != ' '; });
    if (IsNearChange && Shown.size() <= MaxComparedRows)
      Shown.push_back(Each);
    else if (Shown.back().Left != "...")
      Shown.push_back({"...", ' ', "..."});
  }
  size_t Width = 0;
  for (const Row &Each : Shown)
    Width = std::min(std::max(Width, Each.Left.size()), MaxColumnWidth);
  std::string Text;
  for (const auto &[LeftLine, Mark, RightLine] : Shown) {
    std::string Line = LeftLine.str();
    Line.resize(std::max(Width, Line.size()), ' ');
    Text += StringRef(Line + " " + Mark + " " + RightLine.str()).rtrim().str() + "\n";
  }
  return Text;
}

} // namespace lanefuzz
