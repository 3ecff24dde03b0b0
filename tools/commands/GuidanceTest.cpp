// Seeds, the neighbor walk and the coverage view, through the command line.
#include "harness/store/Store.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

class Guidance : public testing::Test {
protected:
  ToolRun fuzz(std::vector<std::string> Args) const {
    Args.insert(Args.begin(), {"fuzz", "--out", Out, "--json", "--jobs", "1", "--seed", "1"});
    return runLanefuzz(Args);
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Out = Folder.path("out"), Seed = Folder.path("seed.ll");
};

TEST_F(Guidance, WalksNeighborsAndShowsWhatWasRunByFunction) {
  ToolRun Run = fuzz(
      {"--llvm", "22", "--family", "idiom", "--mcpu", "x86-64", "--runs", "150", "--no-reduce"});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_GT(Run.json().getObject("counters")->getInteger("neighbors"), 10);

  ToolRun View = runLanefuzz({"coverage", Out, "--json"});
  ASSERT_EQ(View.Exit, 0) << View.Err;
  llvm::json::Object Printed = View.json();
  std::map<std::string, int64_t> RunBlocks;
  for (const llvm::json::Value &Each : *Printed.getArray("functions")) {
    const llvm::json::Object &Row = *Each.getAsObject();
    RunBlocks[Row.getString("function")->str()] = *Row.getInteger("run");
    EXPECT_LE(Row.getInteger("run"), Row.getInteger("compiled"));
    EXPECT_LE(Row.getInteger("compiled"), Row.getInteger("blocks"));
  }
  EXPECT_GT(RunBlocks.at("DAGCombiner::visitAND"), 20);
  EXPECT_EQ(RunBlocks.at("X86TargetLowering::LowerGlobalTLSAddress"), 0);
  EXPECT_THAT(runLanefuzz({"coverage", Out}).Out, HasSubstr("combine and lowering functions"));
}

TEST_F(Guidance, ABlindCampaignHasNoCoverageToShow) {
  ASSERT_EQ(fuzz({"--llvm", "22", "--blind", "--runs", "1"}).Exit, 0);
  ToolRun View = runLanefuzz({"coverage", Out});
  EXPECT_EQ(View.Exit, 2);
  EXPECT_THAT(View.Err, HasSubstr("--blind"));
}

TEST_F(Guidance, SeedsOnlyRunsTheSeedAndItsMutantsAndNothingElse) {
  must(writeFile(Seed, "target triple = \"i686-apple-darwin\"\n"
                       "define <4 x i32> @mine(<4 x i32> %x) {\n"
                       " %y = mul <4 x i32> %x, splat (i32 5)\n ret <4 x i32> %y\n}\n"));
  ToolRun Run = fuzz({"--llvm", "22", "--seeds", Seed, "--seeds-only", "--mcpu", "x86-64", "--runs",
                      "60", "--no-reduce", "--save-all", Folder.path("all")});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_GT(Run.json().getInteger("executed"), 40);
  for (const std::string &Path : listFolder(Folder.path("all")))
    EXPECT_THAT(must(readFile(Path)), HasSubstr("@mine"));
}

TEST_F(Guidance, AFindingNamesTheSeedThatItCameFrom) {
  LF_NEED_LLVM(TC, "22");
  must(writeFile(Seed, "define i32 @mine(i32 %x) {\n %y = add i32 %x, 1000\n ret i32 %y\n}\n"));
  // No real compiler fails on demand one step away from a given program.
  std::string Llc = writeScript(Folder, "llc",
                                "#!/bin/bash\nfor a; do [[ $a == *.ll ]] && grep -qE 'add i32 .*, "
                                "(999|1001|2000|500|-1000)' $a &&\n"
                                "{ echo 'LLVM ERROR: planted' >&2; kill -ABRT $$; }; done\nexec " +
                                    TC.Llc + " \"$@\"\n");
  ToolRun Run = fuzz({"--llvm", Llc, "--seeds", Seed, "--seeds-only", "--blind", "--compile-only",
                      "--no-reduce", "--runs", "60"});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  Store Campaign = must(Store::open(Out));
  ASSERT_FALSE(Campaign.findings().empty());
  for (const StoredFinding &F : Campaign.findings())
    EXPECT_EQ(F.Origin, "mutant of seed " + Seed);
}

TEST_F(Guidance, SeedsOnlyNeedsASeedThatCanBeUsed) {
  EXPECT_THAT(fuzz({"--seeds-only"}).Err, HasSubstr("with --seeds"));
  must(writeFile(Seed, "define oops"));
  ToolRun Run = fuzz({"--seeds-only", "--seeds", Seed});
  EXPECT_EQ(Run.Exit, 2);
  EXPECT_THAT(Run.Err, HasSubstr(Seed));
}

} // namespace
} // namespace lanefuzz
