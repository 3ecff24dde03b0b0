#include "harness/triage/Triage.h"

#include "harness/testing/Testing.h"
#include "harness/triage/Comparison.h"
#include "harness/triage/PassPipeline.h"

namespace lanefuzz {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char *CannotSelect = "LLVM ERROR: Cannot select: t3: v4i7 = fake t2\n";

std::string crashIn(StringRef Pass) {
  return ("Stack dump:\n0.\tRunning pass '" + Pass + "' on function '@f'\n").str();
}

Triage triage(std::initializer_list<std::string> Files) {
  ScratchFolder Folder = must(ScratchFolder::create());
  Triage Found;
  for (const std::string &Text : Files) {
    must(writeFile(Folder.path("log"), Text));
    must(Found.read(Folder.path("log")));
  }
  return Found;
}

TEST(Triage, GroupsAcrossFilesAndKeepsTheExampleThatShowsMost) {
  Triage Found = triage({CannotSelect + crashIn("Greedy Register Allocator"),
                         "LLVM ERROR: Cannot select: t9: v8i7 = fake t2\nIn function: g\n",
                         "LLVM ERROR: Something else\n"});
  ASSERT_EQ(Found.Groups.size(), 2U);
  EXPECT_EQ(Found.Groups[0].Count, 2U);
  EXPECT_NE(Found.Groups[0].Example.Function, "");
}

TEST(Triage, CountsWhatPassesTheLimitOnGroups) {
  std::string Log;
  for (size_t I = 0; I < Triage::MostGroups + 3; ++I)
    Log += "LLVM ERROR: bad thing" + std::to_string(I) + "\n";
  Triage Found = triage({Log});
  EXPECT_EQ(Found.Groups.size(), Triage::MostGroups);
  EXPECT_THAT(Found.Skipped, ElementsAre(HasSubstr("left out 3 failures")));
}

TEST(Triage, UsesTheModuleThatDefinesTheFailingFunction) {
  std::string Modules = "```\ndefine void @good() {\n  ret void\n}\n```\n"
                        "```\ndefine void @bad() {\n  %a = add i8 %a, 1\n  ret void\n}\n```\n";
  auto CauseIn = [&](const char *Function) {
    return triage({Modules + CannotSelect + "In function: " + Function}).Groups.at(0).Why.Likely;
  };
  EXPECT_EQ(CauseIn("good"), Cause::BackendBug);
  EXPECT_EQ(CauseIn("bad"), Cause::InvalidIR);
}

TEST(Diagnosis, DoesNotDependOnTheTitle) {
  Failure F = scanLog("LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crc32b\n").at(0);
  F.Sig.Title = "reworded";
  Diagnosis Why = diagnose(F, {});
  EXPECT_EQ(Why.Likely, Cause::MissingFeature);
  EXPECT_THAT(Why.Hint, HasSubstr("llvm.aarch64.crc32b"));
  EXPECT_TRUE(Why.LogOnly);
}

TEST(Comparison, SaysDifferentOnlyWhenTheTextShowsEnough) {
  auto Compare = [](const std::string &Text, const std::string &Log) {
    return compareWithReported(
        {.Result = Verdict::Crash, .Sig = scanLog(Log).at(0).Sig, .Log = Log}, scanLog(Text));
  };
  std::string InRegAlloc = crashIn("Greedy Register Allocator");
  std::string InISel = crashIn("X86 DAG->DAG Instruction Selection");
  EXPECT_EQ(Compare(CannotSelect, CannotSelect), Likeness::Same);
  EXPECT_EQ(Compare(CannotSelect, InISel), Likeness::Different);
  EXPECT_EQ(Compare(InRegAlloc, InISel), Likeness::Different);
  EXPECT_EQ(Compare("", InISel), Likeness::CannotTell);
  EXPECT_EQ(Compare("Segmentation fault (core dumped)\n", InISel), Likeness::CannotTell);
  EXPECT_EQ(Compare("LLVM ERROR: Cannot select\n", CannotSelect), Likeness::CannotTell);
  EXPECT_EQ(Compare("llc: a.cpp:3: void f(): Assertion `N && \"no node\"' failed.\n", CannotSelect),
            Likeness::CannotTell);
}

TEST(PassPipeline, SlicesKeepTheirAdaptors) {
  StringRef Text = "a,function<eager-inv>(b<x;y>,loop(c,d)),function(e)";
  PassPipeline Passes(Text);
  ASSERT_EQ(Passes.size(), 5U);
  EXPECT_EQ(Passes.slice(0, 5), Text);
  EXPECT_EQ(Passes.slice(0, 3), "a,function<eager-inv>(b<x;y>,loop(c))");
  EXPECT_EQ(Passes.slice(3, 5), "function<eager-inv>(loop(d)),function(e)");
  EXPECT_EQ(Passes.slice(0, 0), "no-op-module");
}

} // namespace
} // namespace lanefuzz
