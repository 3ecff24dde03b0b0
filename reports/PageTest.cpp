// Writes the pages that page/page_test.py then uses in a browser.
#include "harness/store/Samples.h"
#include "harness/testing/Testing.h"
#include "reports/Report.h"

#include "llvm/Support/Program.h"

namespace lanefuzz {
namespace {

constexpr const char *HostileText = "</script><img src=x onerror=\"document.title='owned'\"><!--";

void writePage(const std::string &Path, Store &Campaign) {
  std::string Page;
  llvm::raw_string_ostream OS(Page);
  writeHtmlReport(OS, Campaign, groupFindings(Campaign.findings()), must(Campaign.readRuns()));
  must(writeFile(Path, Page));
}

void addRun(Store &Campaign, StringRef LLVM) {
  RunRecord &Run = Campaign.beginRun();
  Run.LLVM = LLVM;
  Run.Seconds = 60;
  Run.Families[HostileText].Programs = 5;
  Run.sample({30, 5, 2, 500, 50});
  Run.sample({60, 5, 2, 1000, 100});
  must(Campaign.flush());
}

void fillSmall(Store &Campaign) {
  addRun(Campaign, "21.1.8");
  addRun(Campaign, "22.1.8");
  const ReleaseResult Fails{"", Verdict::Crash, true}, Passes{}, Differs{"", Verdict::Crash};
  auto Add = [&](const std::string &Title, ReleaseResult On21, ReleaseResult On22,
                 llvm::function_ref<void(Finding &, FindingFiles &)> Change = nullptr) {
    Finding F = sampleFinding(Title);
    FindingFiles Files = sampleFiles(Title + ' ' + std::string(200, 'x'));
    On21.Version = "21.1.8";
    On22.Version = "22.1.8";
    F.LLVM = On22.Same ? On22.Version : On21.Version;
    F.Releases = {On21, On22};
    if (Change)
      Change(F, Files);
    return must(Campaign.add(F, Files));
  };
  Add("regression", Passes, Fails, [](Finding &F, FindingFiles &) { F.OrdinaryIR = true; });
  Add("fixed", Fails, Passes);
  Add("changed", Differs, Fails, [](Finding &F, FindingFiles &Files) {
    F.Tgt.CPU = "haswell";
    Files.Test = "define void @f(<8 x bfloat> %a)";
  });
  Add("slow", Fails, Fails, [](Finding &F, FindingFiles &Files) {
    F.Result = Verdict::Hang;
    Files.Log = "in softPromoteBfloat";
  });
  Add(HostileText, Fails, Fails);
  std::string Tracked = Add("tracked", Fails, Fails), Variant = Add("variant", Fails, Fails);
  must(Campaign.decide(Tracked, Variant, /*SameBug=*/true));
  must(Campaign.mark(Tracked, Status::Reported, "https://example.org/issues/4711"));
}

TEST(Page, WorksInABrowser) {
  if (!llvm::sys::findProgramByName("chromedriver"))
    GTEST_SKIP() << "chromium-driver is not installed";
  ScratchFolder Folder = must(ScratchFolder::create());
  Store Small = must(Store::openExclusive(Folder.path("small")));
  fillSmall(Small);
  writePage(Folder.path("small.html"), Small);

  Store Large = must(Store::openExclusive(Folder.path("large")));
  for (unsigned I = 0; I < 450; ++I)
    must(Large.add(sampleFinding(std::to_string(I)),
                   sampleFiles("tag-" + std::to_string(I) + "-end")));
  writePage(Folder.path("large.html"), Large);

  Store Merged = must(Store::open(sourcePath("harness/store/fixtures/released/campaign")));
  writePage(Folder.path("merged.html"), Merged);
  for (const StoredFinding &F : Merged.findings())
    if (!F.Merged.empty())
      must(writeFile(Folder.path("merged-id"), F.Merged.front().ID));

  ToolRun Run = runProgram(
      {"/usr/bin/python3", "-B", sourcePath("reports/page/page_test.py"), Folder.path()});
  EXPECT_EQ(Run.Exit, 0) << Run.Err;
}

} // namespace
} // namespace lanefuzz
