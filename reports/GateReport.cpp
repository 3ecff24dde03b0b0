#include "reports/GateReport.h"

#include "harness/support/Text.h"
#include "reports/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

/// One bug in a patch often gives many findings. Only the first few are shown in full.
static constexpr size_t MostShownInFull = 3, MostNames = 5, LongestListing = 4000;

/// The labels, instructions and constants, without the directives that are the same in every file.
static std::vector<StringRef> linesThatMatter(StringRef Assembly) {
  static constexpr StringRef Noise[] = {"#",     ".file",   ".text",      ".globl",
                                        ".type", ".size",   ".section",   ".p2align",
                                        ".cfi_", ".Lfunc_", ".prefalign", ".att_syntax"};
  std::vector<StringRef> Lines;
  for (StringRef Line : llvm::split(Assembly, '\n'))
    if (!Line.trim().empty() &&
        llvm::none_of(Noise, [&](StringRef Start) { return Line.ltrim().starts_with(Start); }))
      Lines.push_back(Line.rtrim());
  return Lines;
}

/// Both listings as one diff, in which everything from the first difference to the last is changed.
static std::string assemblyDiff(const Regression &Bug) {
  std::vector<StringRef> Before = linesThatMatter(Bug.Before), After = linesThatMatter(Bug.After);
  size_t Head = std::ranges::mismatch(Before, After).in1 - Before.begin();
  ArrayRef<StringRef> Old = ArrayRef(Before).drop_front(Head),
                      New = ArrayRef(After).drop_front(Head);
  size_t Tail =
      std::mismatch(Old.rbegin(), Old.rend(), New.rbegin(), New.rend()).first - Old.rbegin();
  std::string Text = Before.empty() ? "--- before: it does not compile\n" : "--- before\n";
  Text += After.empty() ? "+++ after: it does not compile\n" : "+++ after\n";
  auto Append = [&](char Mark, ArrayRef<StringRef> Lines) {
    for (StringRef Line : Lines)
      Text += Mark + Line.str() + "\n";
  };
  Append(' ', ArrayRef(Before).take_front(Head));
  Append('-', Old.drop_back(Tail));
  Append('+', New.drop_back(Tail));
  Append(' ', Old.take_back(Tail));
  return excerpt(Text, LongestListing);
}

std::string gateAimText(const GateSummary &Gate) {
  ArrayRef<std::string> Names = Gate.ChangedFunctions;
  if (Names.empty())
    return "Not aiming at the patch: " + Gate.WhyNotAimed + ".";
  std::string Text = "The builds differ in " + counted(Names.size(), "function") + ": " +
                     llvm::join(Names.take_front(MostNames), ", ");
  return Text + (Names.size() > MostNames ? " and others." : ".");
}

static std::string countsText(const GateSummary &Gate) {
  std::string Text = counted(Gate.Programs, "program") + " tried.";
  if (Gate.Reached)
    Text += llvm::formatv(" {0} reached the changed code.", *Gate.Reached);
  Text += llvm::formatv(" {0} of the {1} compared compiled differently, and {2} of those ran.",
                        Gate.Differed, Gate.Compared, Gate.Executed);
  if (Gate.OldFailures)
    Text += llvm::formatv(" {0} failed with the baseline too.", Gate.OldFailures);
  return Text;
}

std::string gateWarning(const GateSummary &Gate) {
  if (!Gate.Regressions.empty())
    return {};
  if (Gate.Differed == 0 && Gate.Reached == 0U)
    return "no program reached the changed code, so this says nothing about the patch. Give it "
           "more time, or give --seeds the patch's own tests.";
  if (Gate.Differed == 0)
    return "no program compiled differently. If the patch is meant to change the code, it has not "
           "been tested: give --seeds the patch's own tests.";
  if (Gate.Executed == 0)
    return "none of the programs that compiled differently was run, so wrong code could not be "
           "seen.";
  return {};
}

static std::string verdictText(const GateSummary &Gate) {
  return (Gate.Regressions.empty() ? "No regression"
                                   : counted(Gate.Regressions.size(), "regression")) +
         " in LLVM " + Gate.Tested + " against " + Gate.Baseline;
}

std::string gateText(const GateSummary &Gate) {
  std::string Text;
  for (auto [Index, Bug] : llvm::enumerate(Gate.Regressions)) {
    Text += llvm::formatv("\n{0}  {1}: {2}\n{3}\n", Bug.ID, verdictName(Bug.Result), Bug.Title,
                          Bug.TestPath);
    if (Index < MostShownInFull)
      Text += "\n" + excerpt(Bug.Reduced, LongestListing) + "\n" + assemblyDiff(Bug);
  }
  return printable(Text + "\n" + countsText(Gate) + "\n" + verdictText(Gate) + ".");
}

std::string gateMarkdown(const GateSummary &Gate) {
  std::string Text = "## " + markdownText(verdictText(Gate)) + "\n\n" +
                     markdownText(gateAimText(Gate)) + " " + markdownText(countsText(Gate)) + "\n";
  if (std::string Warning = gateWarning(Gate); !Warning.empty())
    Text += "\n**Warning:** " + markdownText(Warning) + "\n";
  for (const Regression &Bug : Gate.Regressions)
    Text += "\n### " + markdownText(verdictName(Bug.Result).str() + ": " + Bug.Title) +
            "\n\nThe lit test is " + codeSpan(Bug.TestPath) + ".\n\n" +
            codeBlock(excerpt(Bug.Reduced, LongestListing), "llvm") + "\n" +
            codeBlock(assemblyDiff(Bug), "diff");
  return Text;
}

llvm::json::Object gateJSON(const GateSummary &Gate) {
  llvm::json::Array Functions, Regressions;
  for (const std::string &Name : Gate.ChangedFunctions)
    Functions.push_back(printable(Name));
  for (const Regression &Bug : Gate.Regressions)
    Regressions.push_back(llvm::json::Object{{"id", Bug.ID},
                                             {"verdict", verdictName(Bug.Result)},
                                             {"title", printable(Bug.Title)},
                                             {"test", printable(Bug.TestPath)},
                                             {"before", printable(Bug.Before)},
                                             {"after", printable(Bug.After)}});
  return llvm::json::Object{
      {"baseline", printable(Gate.Baseline)},  {"changed_functions", std::move(Functions)},
      {"reached_changed_code", Gate.Reached},  {"compared", Gate.Compared},
      {"compiled_differently", Gate.Differed}, {"old_failures", Gate.OldFailures},
      {"regressions", std::move(Regressions)}};
}

} // namespace lanefuzz
