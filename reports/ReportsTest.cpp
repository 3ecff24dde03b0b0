#include "harness/store/Samples.h"
#include "harness/testing/Testing.h"
#include "reports/FindingsTable.h"
#include "reports/Markdown.h"
#include "reports/OutcomeText.h"
#include "reports/Report.h"
#include "reports/Titles.h"

#include <set>

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using testing::Not;

constexpr const char *Markup =
    "</script><img src=x onerror=\"document.title='owned'\"><!-- ``` | `";

TEST(Titles, NameTheOperationsThatMatterWithWholeTypes) {
  auto Describe = [](const Twine &Body, StringRef Said = {}) {
    return describeOperations(
        {("define void @f(i9 %n, <4 x float> %a, <4 x i8> %b, ptr %p) {\n" + Body + "\nret void }")
             .str()},
        Said);
  };
  EXPECT_EQ(Describe("%r = bitcast i9 %n to <9 x i1>"), "bitcast i9 to <9 x i1>");
  EXPECT_EQ(Describe("%r = icmp eq <4 x i8> %b, %b"), "icmp of <4 x i8>");
  EXPECT_EQ(Describe("store <4 x i8> %b, ptr %p"), "<4 x i8>");
  EXPECT_EQ(
      Describe("%c = icmp eq <4 x i8> %b, %b\n%r = call <4 x float> @llvm.sqrt(<4 x float> %a)\n"
               "%s = select <4 x i1> %c, <4 x float> %r, <4 x float> %a",
               "wrong value: <4 x float> from select"),
      "sqrt of <4 x float>");
  EXPECT_EQ(Describe("%q = add i9 %n, 1\n%r = mul i9 %n, 3\n%s = or i9 %n, 1\n%t = sub i9 1, %n"),
            "");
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
  std::string Summary =
      markdownReport(Campaign, groupFindings(Campaign.findings()), must(Campaign.readRuns()));
  EXPECT_THAT(Summary, HasSubstr("| ```` </script>"));
  EXPECT_THAT(Summary, HasSubstr("``` \\| ` ```` | 19.1.7 |"));
  EXPECT_THAT(Summary, HasSubstr("| 19.1.7 | 22.1.8 |"));
  EXPECT_THAT(Summary, Not(HasSubstr("javascript:")));
}

TEST_F(ReportTest, FiltersChooseFindings) {
  Finding New = sampleFinding("new"), Changed = sampleFinding("changed");
  New.OrdinaryIR = true;
  New.Explained.emplace().FailingCPUs = {"haswell"};
  New.Releases = {{"18.1.8", Verdict::Ok}, {"24.0.0", Verdict::Ok}};
  Changed.Releases = {{"18.1.8", Verdict::Crash, false, "another"}};
  must(Campaign.add(New, sampleFiles("new")));
  must(Campaign.add(Changed, sampleFiles("changed")));
  auto Titles = [&](const BugFilter &Filter) {
    std::set<std::string> Found;
    llvm::json::Value Listed = findingsJSON(Campaign, Filter);
    for (const llvm::json::Value &F : *Listed.getAsObject()->getArray("findings"))
      Found.insert(F.getAsObject()->getString("title")->take_front(3).str());
    return llvm::join(Found, " ");
  };
  EXPECT_EQ(Titles({.Result = Verdict::Hang}), "Slo");
  EXPECT_EQ(Titles({.State = "reported"}), "Slo");
  EXPECT_EQ(Titles({.State = "not-reported"}), "</s cha new");
  EXPECT_EQ(Titles({.State = "needs-a-look"}), "</s cha");
  EXPECT_EQ(Titles({.CPU = "haswell"}), "new");
  EXPECT_EQ(Titles({.Ordinary = true}), "new");
  EXPECT_EQ(Titles({.PassesOn = "18", .FailsOn = "19.1.7"}), "new");
  EXPECT_EQ(Titles({.PassesOn = "main"}), "new");
  EXPECT_EQ(Titles({.FailsOn = "18"}) + Titles({.FailsOn = "1"}), "");
  EXPECT_THAT(findingsTable(Campaign, 0), HasSubstr("LLVM 19 (18 differs); fails on the newest"));
}

} // namespace
} // namespace lanefuzz
