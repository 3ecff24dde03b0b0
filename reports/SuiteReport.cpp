#include "reports/SuiteReport.h"

#include "harness/arch/Architecture.h"
#include "harness/model/Target.h"
#include "harness/support/Text.h"
#include "reports/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {
namespace json = llvm::json;
using llvm::formatv;

StringRef standingName(Standing S) {
  static constexpr StringRef Names[] = {"pass",  "known-failure",     "unsupported", "regression",
                                        "fixed", "different-failure", "checks-fail", "broken"};
  return Names[static_cast<int>(S)];
}

static std::string nameIn(StringRef Folder, StringRef Path) {
  if (Path != Folder && Path.consume_front(Folder))
    Path = Path.ltrim('/');
  return Path.str();
}

static std::string totals(ArrayRef<TestResult> Results) {
  std::map<Standing, unsigned> Counts;
  for (const TestResult &R : Results)
    ++Counts[R.State];
  std::vector<std::string> Parts;
  Parts.reserve(Counts.size());
  for (auto [State, Count] : Counts)
    Parts.push_back(formatv("{0} {1}", Count, standingName(State)));
  return formatv("LLVM {0}, {1}: {2}.\n", Results.front().LLVM, counted(Results.size(), "test"),
                 llvm::join(Parts, ", "));
}

/// Results come one compiler after another.
static std::vector<ArrayRef<TestResult>> byCompiler(ArrayRef<TestResult> Results) {
  std::vector<ArrayRef<TestResult>> Groups;
  for (; !Results.empty(); Results = Results.drop_front(Groups.back().size()))
    Groups.push_back(Results.take_while([&](auto &R) { return R.LLVM == Results.front().LLVM; }));
  return Groups;
}

bool TestResult::isNoWorseThanRecorded() const {
  std::optional<Verdict> Recorded = parseVerdict(ExpectedResult);
  return Recorded && isBug(*Recorded) &&
         (parseVerdict(Result) != Verdict::WrongCode || Recorded == Verdict::WrongCode);
}

std::string resultsText(ArrayRef<TestResult> Results, StringRef Folder, unsigned Width) {
  std::vector<TableRow> Rows = {{"LLVM", "RESULT", "TEST", "DETAIL"}};
  std::string Surprises;
  for (const TestResult &R : Results) {
    StringRef State = standingName(R.State);
    Rows.push_back(
        {R.LLVM, R.isUnexpected() ? State.upper() : State.str(), nameIn(Folder, R.Path), R.Detail});
    if (R.isUnexpected())
      Surprises += formatv("{0} on {1}: {2}\n  {3}\n", State.upper(), R.LLVM, oneLine(R.Path),
                           oneLine(R.Detail));
  }
  std::string Text = textTable(Rows, "llll", Width) + "\n";
  if (!Surprises.empty())
    Text += Surprises + "If a change is meant, record it: lanefuzz regress DIR --add TEST\n\n";
  for (ArrayRef<TestResult> Group : byCompiler(Results))
    Text += totals(Group);
  return Text;
}

json::Value resultsJSON(ArrayRef<TestResult> Results) {
  json::Array Tests;
  for (const TestResult &R : Results)
    Tests.push_back(json::Object{{"path", printable(R.Path)},
                                 {"llvm", printable(R.LLVM)},
                                 {"result", R.Result},
                                 {"expected", R.ExpectedResult},
                                 {"status", standingName(R.State)},
                                 {"unexpected", R.isUnexpected()},
                                 {"detail", printable(R.Detail)}});
  return json::Object{{"tests", std::move(Tests)}};
}

static std::string xml(StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

static std::string testCaseXML(const TestResult &R, StringRef Folder) {
  std::string Message = xml(standingName(R.State).str() + ": " + oneLine(R.Detail));
  std::string Body;
  if (R.isUnexpected())
    Body = formatv(R"(<failure type="{0}" message="{1}">{2}</failure>)", standingName(R.State),
                   Message, xml(excerpt(R.Log, 16 << 10)));
  else if (R.State == Standing::Unsupported)
    Body = formatv(R"(<skipped message="{0}"/>)", Message);
  else if (R.State == Standing::KnownFailure)
    Body = "<system-out>" + Message + "</system-out>";
  return formatv(R"(    <testcase classname="llvm-{0}" name="{1}" time="{2:f3}">{3}</testcase>)",
                 xml(R.LLVM), xml(nameIn(Folder, R.Path)), R.Seconds, Body);
}

std::string resultsJUnit(ArrayRef<TestResult> Results, StringRef Folder) {
  std::string Text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (ArrayRef<TestResult> Group : byCompiler(Results)) {
    Text +=
        formatv(R"(  <testsuite name="LLVM {0}" tests="{1}" failures="{2}" skipped="{3}">)",
                xml(Group.front().LLVM), Group.size(),
                llvm::count_if(Group, [](auto &R) { return R.isUnexpected(); }),
                llvm::count_if(Group, [](auto &R) { return R.State == Standing::Unsupported; }));
    for (const TestResult &R : Group)
      Text += "\n" + testCaseXML(R, Folder);
    Text += "\n  </testsuite>\n";
  }
  return Text + "</testsuites>\n";
}

static std::string targetMark(const Target &Tgt) {
  TargetRarity Rarity = architectureOf(Tgt).rarity(Tgt);
  if (!Rarity.NewExtension.empty())
    return (" (" + Rarity.NewExtension + ")").str();
  bool Removes = llvm::any_of(Tgt.Features, [](StringRef F) { return F.starts_with("-"); });
  return Removes || Rarity.UnusualMix ? " (unusual)" : "";
}

static std::string targetCell(const SuiteTest &Test) {
  if (Test.RunLines.empty())
    return "";
  ArrayRef<std::string> Words = Test.RunLines.front();
  std::optional<Target> Tgt = llvm::expectedToStdOptional(
      Target::fromArgs(Words.take_until([](StringRef Word) { return Word == "|"; })));
  if (!Tgt)
    return "";
  std::vector<std::string> Args = Tgt->args();
  llvm::erase(Args, std::string("-mtriple=") + DefaultTriple);
  return codeSpan(llvm::join(Args, " ")) + targetMark(*Tgt);
}

static TableRow bugRow(const SuiteTest &Test, StringRef Folder) {
  std::vector<std::string> Failures;
  Failures.reserve(Test.Failures.size());
  for (const KnownFailure &F : Test.Failures)
    Failures.push_back(F.Releases.text() + " " + codeSpan(F.Signature));
  return {codeSpan(nameIn(Folder, Test.Path)), markdownText(Test.Summary), targetCell(Test),
          llvm::join(Failures, "<br>")};
}

std::string suiteMarkdown(ArrayRef<SuiteTest> Tests, StringRef Folder) {
  static constexpr StringRef Headings[] = {"Failing in the newest release tried",
                                           "Fixed in a later release",
                                           "Failing in no release tried"};
  std::map<int, std::vector<TableRow>> Sections;
  for (const SuiteTest &Test : Tests) {
    bool Open = llvm::any_of(Test.Failures, [](auto &F) { return F.Releases.Last.empty(); });
    Sections[Open ? 0 : Test.Failures.empty() ? 2 : 1].push_back(bugRow(Test, Folder));
  }
  std::string Text =
      "# Bugs in the regression suite\n\n"
      "`lanefuzz regress --markdown` writes this page from the tests' own records. `20+` means\n"
      "release 20 and each later one that was tried. (AVX10) marks a target with AVX10, and\n"
      "(unusual) one that switches a feature off or has a rare mix of AVX-512 features. The page\n"
      "makes no claim on whether upstream knows of a failure, accepts it as a bug, or has fixed "
      "it\n"
      "on its main branch.\n";
  for (auto &[Section, Rows] : Sections) {
    Text += formatv("\n## {0} ({1})\n\n", Headings[Section], Rows.size());
    Rows.insert(Rows.begin(), {"Test", "What it shows", "Target", "Fails on"});
    Text += markdownTable(Rows, "llll");
  }
  return Text;
}

} // namespace lanefuzz
