#include "reports/Trace.h"

#include "harness/signature/Frames.h"
#include "harness/signature/LogScanner.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

std::string failureMessage(StringRef Log) {
  constexpr size_t MostLines = 6, MostColumns = 200;
  std::vector<Failure> Failures = scanLog(Log);
  if (Failures.empty() || Failures.front().Message.empty())
    return "";
  std::string Whole = Failures.front().Context + '\n' + Failures.front().Body;
  std::vector<std::string> Lines;
  for (StringRef Line : llvm::split(Whole, '\n'))
    if (!Line.trim().empty())
      Lines.push_back(Line.take_while(llvm::isSpace).str() + oneLine(Line, MostColumns));
  if (Lines.size() > MostLines) {
    Lines.resize(MostLines);
    Lines.back() = "  ...";
  }
  return llvm::join(Lines, "\n");
}

static bool runsPasses(const Frame &F) {
  StringRef Name = F.Name;
  return Name.contains("PassManager") || Name == "llvm::MachineFunctionPass::runOnFunction" ||
         Name == "main";
}

/// "#9 llvm::SelectionDAGISel::SelectCodeCommon", or the library and offset of a frame with no
/// name.
static std::string frameText(StringRef Line, const Frame &F) {
  static const Pattern Offset(R"(\+(0x[0-9a-f]+)\))");
  StringRef Number = Line.ltrim().starts_with("#") ? llvm::getToken(Line).first : "";
  bool HasSource = StringRef(F.Place).contains(':');
  std::string Text = F.Name.empty() ? F.Place + '+' + Offset.group(Line).str()
                                    : F.Name + (HasSource ? ' ' + F.Place : "");
  return F.Name.empty() && Offset.group(Line).empty() ? Line.trim().str()
                                                      : (Number + " " + Text).str();
}

std::string withoutGenericFrames(StringRef Log) {
  constexpr size_t MostFrames = 40;
  std::string Text;
  std::vector<Frame> Frames;
  std::vector<StringRef> FrameLines;
  auto EndTrace = [&] {
    ArrayRef<Frame> Own = faultingFrames(Frames).take_until(runsPasses);
    for (const Frame &F : Own.take_front(MostFrames))
      Text += frameText(FrameLines[&F - Frames.data()], F) + '\n';
    if (Own.size() > MostFrames)
      Text += "and " + counted(Own.size() - MostFrames, "more frame") + '\n';
    Frames.clear();
    FrameLines.clear();
  };
  for (StringRef Line : llvm::split(Log.rtrim(), '\n')) {
    if (std::optional<Frame> F = parseFrame(Line)) {
      Frames.push_back(std::move(*F));
      FrameLines.push_back(Line);
      continue;
    }
    EndTrace();
    if (!Line.starts_with("PLEASE submit a bug report") && !Line.contains("\tProgram arguments: "))
      Text += Line.str() + '\n';
  }
  EndTrace();
  return Text;
}

} // namespace lanefuzz
