#include "harness/store/Samples.h"
#include "harness/testing/Testing.h"
#include "reports/FindingsTable.h"
#include "reports/IssueDraft.h"
#include "reports/Markdown.h"
#include "reports/OutcomeText.h"
#include "reports/Report.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using testing::Not;

constexpr const char *Markup =
    "</script><img src=x onerror=\"document.title='owned'\"><!-- ``` | `";

TEST(Titles, DescribeTheOperationsThatMatter) {
  EXPECT_EQ(describeKey({"-O0", "llvm.experimental.vector.compress half", "icmp i8", "type i8"}),
            "vector.compress of half");
  EXPECT_EQ(describeKey({"bitcast i1 half", "type i1"}), "bitcast of i1 to half");
  EXPECT_EQ(describeKey({"type i256"}), "i256");
  EXPECT_EQ(describeKey({"add i8", "mul i8", "or i8", "sub i8"}), "");
  EXPECT_EQ(describeKey({"llvm.fma float", "select float"}, "wrong value: float from select"),
            "fma of float");
}

TEST(IssueDraft, NamesTheFirstBadAndFirstFixedRelease) {
  Finding F = sampleFinding("Cannot select");
  F.Releases = {{"16.0.6", Verdict::Ok},          {"17.0.6", Verdict::Crash, true},
                {"19.1.7", Verdict::Crash, true}, {"20.1.8", Verdict::Hang, false, "Hang"},
                {"21.1.8", Verdict::Ok},          {"22.1.8", Verdict::Ok}};
  std::string Draft = issueDraft(F, "; RUN: llc\ndefine void @f()", "the trace");
  EXPECT_THAT(Draft, HasSubstr("First bad release: 17.0.6. First fixed release: 21.1.8."));
  EXPECT_THAT(Draft, HasSubstr("a different failure: `Hang`"));
  EXPECT_THAT(Draft, HasSubstr("llc -mtriple=x86_64-unknown-linux-gnu -mcpu=znver4 test.ll"));
  EXPECT_THAT(Draft, HasSubstr("A fuzzer"));

  F.Releases = {{"15.0.6", Verdict::Unsupported}, {"19.1.7", Verdict::Crash, true}};
  Draft = issueDraft(F, "", "", /*FoundByFuzzer=*/false);
  EXPECT_THAT(Draft, HasSubstr("Oldest release seen to fail: 19.1.7. It still fails on"));
  EXPECT_THAT(Draft, Not(HasSubstr("A fuzzer")));
}

TEST(IssueDraft, ALogCannotEndItsBlockAndATitleIsText) {
  std::string Draft =
      issueDraft(sampleFinding("<b>[x](y)\n# z"), "ir", "a\n````\n# heading\x1b[2J");
  EXPECT_THAT(Draft, HasSubstr("`````text\na\n````\n# heading[2J\n`````\n"));
  EXPECT_THAT(Draft, testing::StartsWith("# [X86] &lt;b>\\[x\\](y) \\# z\n"));
  std::string Huge(1 << 20, 'x');
  EXPECT_LT(issueDraft(sampleFinding(Huge), Huge, Huge).size(), 65536U);
}

TEST(IssueDraft, TheCompilerExplorerLinkHoldsTheCase) {
  std::string Link = compilerExplorerLink(sampleFinding("a"), "; RUN: llc\n<8 x i1> ??? >>>\n");
  std::string Encoded = StringRef(Link).split("/clientstate/").second.str();
  EXPECT_EQ(Encoded.find_first_of("+/"), std::string::npos);
  llvm::replace(Encoded, '-', '+');
  llvm::replace(Encoded, '_', '/');
  std::vector<char> State;
  must(llvm::decodeBase64(Encoded, State));
  EXPECT_THAT(
      std::string(State.begin(), State.end()),
      testing::AllOf(HasSubstr(R"("source":"<8 x i1> ??? >>>\n")"), HasSubstr("-mcpu=znver4")));
}

class ReportTest : public testing::Test {
protected:
  ReportTest() {
    RunRecord &Run = Campaign.beginRun();
    Run.Seconds = 60;
    Run.Families[Markup].Programs = 5;
    Run.sample({60, 5, 2, 1000, 100});
    must(Campaign.add(sampleFinding(Markup), sampleFiles(Markup)));
    Finding Hang = sampleFinding("Slow \xff\x1b" + std::string(300, 'x'));
    Hang.Result = Verdict::Hang;
    std::string ID = must(Campaign.add(Hang, sampleFiles("slow")));
    Campaign.hit(ID, 9);
    must(Campaign.flush());
    must(Campaign.addRecheck(ID, {{"22.1.8", Verdict::Ok}}));
    must(Campaign.mark(ID, Status::Reported, "javascript:alert(1)"));
  }

  ScratchFolder Scratch = must(ScratchFolder::create());
  Store Campaign = must(Store::openExclusive(Scratch.path("out")));
};

TEST_F(ReportTest, TheTableFitsItsWidth) {
  std::string Table = findingsTable(Campaign, 80);
  for (StringRef Line : llvm::split(StringRef(Table).split("\n\n").first, '\n'))
    EXPECT_LE(Line.size(), 80U) << Line.str();
  EXPECT_THAT(Table, HasSubstr("2 findings: 1 open, 1 reported."));
}

TEST_F(ReportTest, MarkdownKeepsMarkupInsideItsCell) {
  std::string Summary = markdownReport(Campaign, must(Campaign.readRuns()));
  EXPECT_THAT(Summary, HasSubstr("| ```` </script>"));
  EXPECT_THAT(Summary, HasSubstr("``` \\| ` ```` | 19.1.7 |"));
  EXPECT_THAT(Summary, HasSubstr("| 19.1.7 | 22.1.8 |"));
  EXPECT_THAT(Summary, Not(HasSubstr("javascript:")));
}

TEST_F(ReportTest, ThePageSortsFiltersAndShowsMarkupAsText) {
  llvm::ErrorOr<std::string> Browser = llvm::sys::findProgramByName("chromium");
  if (!Browser)
    GTEST_SKIP() << "chromium is not installed";
  constexpr StringRef User = R"(<script>
    const all = (selector) => [...document.querySelectorAll(selector)];
    const verdicts = () => all("tr.finding").map((row) => row.cells[1].textContent).join("+");
    const seen = [verdicts()];
    all("#findings th button").find((button) => button.textContent === "Hits").click();
    seen.push(verdicts());
    for (const row of all("tr.finding")) row.click();
    seen.push(all("pre").filter((pre) => pre.textContent.includes("<img src=x")).length);
    seen.push(all("img, [href^=javascript]").length, all("svg polyline").length);
    seen.push(all("#releases .fails").length, all("#releases .passes").length);
    byId("search").value = "SLOW znver4";
    byId("search").dispatchEvent(new Event("input"));
    document.body.textContent = [...seen, verdicts()].join(" ");
  </script>)";
  must(writeFile(Scratch.path("page.html"),
                 htmlReport(Campaign, must(Campaign.readRuns())) + User.str()));
  std::vector<std::string> Args = {*Browser,
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--host-resolver-rules=MAP * ~NOTFOUND",
                                   "--user-data-dir=" + Scratch.path("profile"),
                                   "--dump-dom",
                                   "file://" + Scratch.path("page.html")};
  if (geteuid() == 0)
    Args.emplace_back("--no-sandbox");
  std::string Page = runProgram(Args).Out;
  EXPECT_EQ(StringRef(Page).split("<body>").second.split("</body>").first.trim().str(),
            "crash+hang hang+crash 3 0 3 2 1 hang");
  EXPECT_THAT(Page, HasSubstr("<title>lanefuzz: "));
}

} // namespace
} // namespace lanefuzz
