// list, mark, recheck, merge and report, on a copy of the format 1 fixture.
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;

class CampaignFolderTest : public testing::Test {
protected:
  CampaignFolderTest() {
    runProgram({"cp", "-r", sourcePath("harness/store/fixtures/format-1"), Folder});
  }

  static llvm::json::Object onlyFinding(const std::vector<std::string> &Args) {
    ToolRun Run = runLanefuzz(Args);
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    llvm::json::Object Top = Run.json();
    EXPECT_EQ(Top.getArray("findings")->size(), 1U);
    return *Top.getArray("findings")->front().getAsObject();
  }
  std::string statusAfterRecheck(const std::string &LLVM) const {
    return onlyFinding({"recheck", Folder, "--llvm", LLVM, "--json"}).getString("status")->str();
  }

  ScratchFolder Scratch = must(ScratchFolder::create());
  std::string Folder = Scratch.path("a campaign");
};

TEST_F(CampaignFolderTest, ListHasEveryFieldThatScriptsRead) {
  llvm::json::Object F = onlyFinding({"list", Folder, "--json"});
  for (StringRef Field : {"id", "verdict", "title", "signature", "llvm", "llc_args", "status"})
    EXPECT_TRUE(F.get(Field)) << Field.str();
  EXPECT_EQ(F.getInteger("count"), 7);
  EXPECT_TRUE(llvm::sys::fs::exists(*F.getString("test")));
  EXPECT_THAT(runLanefuzz({"list", Folder, "--stats"}).Out,
              HasSubstr("3000 programs (300 a second)"));
}

TEST_F(CampaignFolderTest, RecheckFollowsAFindingThroughRealReleases) {
  LF_NEED_LLVM(Bad, "16");
  LF_NEED_LLVM(Good, "22");
  ASSERT_EQ(runLanefuzz({"mark", Folder, "5b1e", "open"}).Exit, 0);
  EXPECT_EQ(statusAfterRecheck(Good.path()), "fixed");
  EXPECT_EQ(statusAfterRecheck(Bad.path()), "back-again");
  std::string Other = writeScript(Scratch, "llc", R"(#!/bin/sh
case "$*" in *version*|*help*) exec )" + Good.Llc + R"( "$@";; esac
echo "LLVM ERROR: something else" >&2; kill -ABRT $$
)");
  EXPECT_EQ(statusAfterRecheck(Other), "changed");
}

TEST_F(CampaignFolderTest, MergeKeepsAMarkAndReportWritesBothFormats) {
  runLanefuzz({"mark", Folder, "5b1e0c94d2", "duplicate", "--link", "https://example.org/2"});
  llvm::json::Object F = onlyFinding({"merge", "--out", Scratch.path("all"), "--json", Folder,
                                      sourcePath("harness/store/fixtures/format-1")});
  EXPECT_EQ(F.getString("status"), "duplicate");
  EXPECT_EQ(F.getInteger("count"), 7);
  EXPECT_EQ(runLanefuzz({"report", Scratch.path("all")}).Exit, 0);
  EXPECT_THAT(must(readFile(Scratch.path("all/report.html"))), HasSubstr("levels_to_bf16"));
  EXPECT_THAT(runLanefuzz({"report", Scratch.path("all"), "-o", "-"}).Out,
              HasSubstr("[duplicate](<https://example.org/2>)"));
}

TEST_F(CampaignFolderTest, MistakesGetOneLineAndChangeNothing) {
  std::string Missing = Scratch.path("missing");
  std::pair<std::vector<std::string>, std::string> Mistakes[] = {
      {{"list", Missing}, "no campaign folder"},
      {{"list", Scratch.path()}, "not a campaign folder"},
      {{"mark", Folder, "../x", "open"}, "no finding"},
      {{"mark", Folder, "5b1e", "fixed"}, "not one of"},
      {{"mark", Folder, "5b1e", "open", "--link", "javascript:x"}, "not an http"},
      {{"merge", "--out", Missing, Folder, Missing}, "no campaign folder"},
      {{"report", Folder, "-o", Scratch.path("x.pdf")}, "FILE.html or FILE.md"}};
  for (const auto &[Args, Message] : Mistakes) {
    ToolRun Run = runLanefuzz(Args);
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Message));
    EXPECT_EQ(StringRef(Run.Err).count('\n'), 1U);
  }
  EXPECT_EQ(listFolder(Scratch.path()).size(), 1U);
}

/// The first release wrote released/campaign by two runs of fuzz, mark, merge, recheck and mark,
/// and printed released/list.json for it.
TEST_F(CampaignFolderTest, AFolderOfTheFirstReleaseOpensWhole) {
  std::string Released = sourcePath("harness/store/fixtures/released/campaign");
  llvm::json::Value Then = must(llvm::json::parse(must(readFile(Released + "/../list.json"))));
  const llvm::json::Array &Wanted = *Then.getAsObject()->getArray("findings");
  ASSERT_EQ(Wanted.size(), 3U);
  std::string Merged = Scratch.path("merged");
  ASSERT_EQ(runLanefuzz({"merge", "--out", Merged, Released}).Exit, 0);

  for (const std::string &Each : {Released, Merged}) {
    ToolRun Run = runLanefuzz({"list", Each, "--json"});
    EXPECT_EQ(Run.Err, "");
    llvm::json::Object Now = Run.json();
    std::map<StringRef, const llvm::json::Object *> ByID;
    for (const llvm::json::Value &F : *Now.getArray("findings"))
      ByID[*F.getAsObject()->getString("id")] = F.getAsObject();
    ASSERT_EQ(ByID.size(), Wanted.size());
    for (const llvm::json::Value &Old : Wanted) {
      const llvm::json::Object &Was = *Old.getAsObject(), &Is = *ByID.at(*Was.getString("id"));
      for (StringRef Field : {"verdict", "title", "signature", "llvm", "llc_args", "status", "link",
                              "count", "first_seen", "reduced"})
        EXPECT_EQ(*Is.get(Field), *Was.get(Field)) << Field.str();
      EXPECT_EQ(Is.getArray("releases")->size(), Was.getArray("releases")->size());
      EXPECT_EQ(must(readFile(*Is.getString("test"))),
                must(readFile(Released + "/../" + *Was.getString("test"))));
    }
    EXPECT_THAT(runLanefuzz({"list", Each, "--stats"}).Out, HasSubstr("190 programs"));
    EXPECT_EQ(listFolder(Each + "/corpus").size(), 3U);
    EXPECT_EQ(runLanefuzz({"report", Each, "-o", Scratch.path("page.html")}).Exit, 0);
  }
  // The id of a finding that the merge took in still names it.
  EXPECT_THAT(runLanefuzz({"mark", Merged, "4b0f829d20", "ignored"}).Out, HasSubstr("618b560861"));

  LF_NEED_LLVM(Bad, "16");
  ToolRun Again = runLanefuzz({"recheck", Merged, "--llvm", Bad.path(), "--json"});
  llvm::json::Object Rechecked = Again.json();
  for (const llvm::json::Value &F : *Rechecked.getArray("findings"))
    for (const llvm::json::Value &Row : *F.getAsObject()->getArray("releases"))
      if (Row.getAsObject()->getString("llvm") == Bad.Version)
        EXPECT_EQ(Row.getAsObject()->getBoolean("same"), true) << Again.Out;
}

TEST_F(CampaignFolderTest, FieldsThatItDoesNotKnowSurviveMarkAndMerge) {
  auto Annotate = [&](const Twine &Name, StringRef Before) {
    std::string Path = joinPath(Folder, Name), Text = must(readFile(Path));
    must(writeFile(
        Path, llvm::join(llvm::split(Text, Before), R"("mine": {"a": [1]}, )" + Before.str())));
    return StringRef(Text).count(Before);
  };
  const char *Record = "findings/5b1e0c94d2/finding.json", *Run = "runs/3e0f7c21a9d84b56.json";
  // One goes in the finding, in its merged record, and in each row of its releases and rechecks.
  size_t Added = Annotate(Record, "\"verdict\"");
  ASSERT_GT(Added, 3U);
  ASSERT_EQ(Annotate(Run, "\"seed\""), 1U);
  std::string Merged = Scratch.path("merged");
  ASSERT_EQ(runLanefuzz({"mark", Folder, "5b1e", "ignored"}).Exit, 0);
  ASSERT_EQ(runLanefuzz({"merge", "--out", Merged, Folder}).Exit, 0);
  for (const std::string &Each : {Folder, Merged}) {
    EXPECT_EQ(StringRef(must(readFile(joinPath(Each, Record)))).count("\"mine\""), Added);
    EXPECT_THAT(must(readFile(joinPath(Each, Run))), HasSubstr("\"mine\""));
  }
}

} // namespace
} // namespace lanefuzz
