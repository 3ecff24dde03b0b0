// `lanefuzz explain` on real bugs of LLVM 22, and the use of cures in a campaign.
#include "fuzz/explain/Findings.h"
#include "harness/bugs/Bug.h"
#include "harness/exec/Executors.h"
#include "harness/testing/Testing.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {
namespace {
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Words = std::vector<std::string>;

/// combineToExtendBoolVectorInReg is wrong for a mask whose lanes are not a power of two.
std::string oddMask(unsigned Lanes, StringRef Operation, StringRef Element) {
  return llvm::formatv(R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx2 < %s
define void @kernel(ptr %in, ptr %out) {{
  %bits = load i{0}, ptr %in, align 1
  %mask = bitcast i{0} %bits to <{0} x i1>
  %wide = {1} <{0} x i1> %mask to <{0} x {2}>
  store <{0} x {2}> %wide, ptr %out, align 1
  ret void
}
)",
                       Lanes, Operation, Element);
}

/// The same bug, reached through other operations.
constexpr const char *OddSelect = R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx2 < %s
define void @kernel(ptr %in, ptr %other, ptr %out) {
  %bits = load i24, ptr %in, align 1
  %mask = bitcast i24 %bits to <24 x i1>
  %a = load <24 x i8>, ptr %other, align 1
  %r = select <24 x i1> %mask, <24 x i8> %a, <24 x i8> zeroinitializer
  store <24 x i8> %r, ptr %out, align 1
  ret void
}
)";

/// A funnel shift by zero gives the wrong operand.
constexpr const char *FunnelShift = R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx < %s
define void @kernel(ptr %in, ptr %out) {
  %x = load <8 x i32>, ptr %in, align 1
  %r = call <8 x i32> @llvm.fshl.v8i32(<8 x i32> zeroinitializer, <8 x i32> %x,
      <8 x i32> <i32 6, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>)
  store <8 x i32> %r, ptr %out, align 1
  ret void
}
declare <8 x i32> @llvm.fshl.v8i32(<8 x i32>, <8 x i32>, <8 x i32>)
)";

constexpr const char *Segfault = R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s
define <65 x i8> @f(i65 %bits, <65 x i8> %a, <65 x i8> %b) {
  %mask = bitcast i65 %bits to <65 x i1>
  %r = select <65 x i1> %mask, <65 x i8> %a, <65 x i8> %b
  ret <65 x i8> %r
}
)";

/// The strings of a JSON array, or the function of each of its objects.
Words namesIn(const llvm::json::Object &Report, StringRef Field) {
  Words Names;
  for (const llvm::json::Value &Each : *Report.getArray(Field))
    Names.push_back(Each.getAsObject() ? Each.getAsObject()->getString("function")->str()
                                       : Each.getAsString()->str());
  return Names;
}

class Explain : public testing::Test {
protected:
  std::string file(const Twine &Name, StringRef Text) const {
    must(writeFile(Folder.path(Name), Text));
    return Folder.path(Name);
  }
  static llvm::json::Object explain(const std::string &Path, const std::string &LLVM = "22") {
    ToolRun Run = runLanefuzz({"explain", Path, "--llvm", LLVM, "--json", "--timeout", "1s"});
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    return Run.json();
  }
  /// Tries each of these programs once, and returns the counters.
  llvm::json::Object fuzzOnly(const Words &Programs) {
    std::string Seeds = "seeds" + std::to_string(++Campaigns);
    must(makeFolder(Folder.path(Seeds)));
    for (auto [Index, Text] : llvm::enumerate(Programs))
      file(Seeds + "/" + Twine(Index) + ".ll", Text);
    ToolRun Run = runLanefuzz({"fuzz", "--llvm", "22", "--out", Out, "--jobs", "1", "--seed", "1",
                               "--blind", "--seeds", Folder.path(Seeds), "--seeds-only", "--runs",
                               std::to_string(Programs.size()), "--json"});
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    return *Run.json().getObject("counters");
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Out = Folder.path("out");
  unsigned Campaigns = 0;
};

TEST_F(Explain, NamesTheCombineThatMiscompiles) {
  llvm::json::Object Report = explain(file("a.ll", oddMask(24, "sext", "i8")));
  EXPECT_EQ(Report.getString("verdict"), "wrong-code");
  ASSERT_THAT(namesIn(Report, "suspects"), testing::SizeIs(3));
  EXPECT_EQ(namesIn(Report, "suspects").front(), "combineToExtendBoolVectorInReg");
  EXPECT_THAT(Report.getArray("suspects")->front().getAsObject()->getString("evidence")->str(),
              HasSubstr("The result is right when `combineToExtendBoolVectorInReg` does nothing"));
  EXPECT_THAT(Report.getString("pass")->str(), HasSubstr("Instruction Selection"));
  EXPECT_THAT(namesIn(Report, "failing_cpus"), Contains("haswell"));
  EXPECT_THAT(Report.getString("assembly")->str(), HasSubstr(" | "));
}

TEST_F(Explain, BlamesTheIRPassAfterWhichTheInterpreterDisagrees) {
  llvm::json::Object Report = explain(
      sourcePath("regress/found/partial-reduction-rewrites-a-sum-that-has-a-second-use.ll"));
  EXPECT_EQ(Report.getString("pass"), "X86 Partial Reduction");
  EXPECT_THAT(namesIn(Report, "suspects"), Contains(HasSubstr("PartialReduction")));
}

TEST_F(Explain, BlamesTheMachinePassThatFoldsWrongly) {
  if (Error Why = Executors().choose({{DefaultTriple, "", {"+avx512vl"}}}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  llvm::json::Object Report =
      explain(sourcePath("regress/found/masked-load-is-folded-into-a-shuffle-that-moves-lanes.ll"));
  EXPECT_EQ(Report.getString("pass"), "Peephole Optimizations");
  EXPECT_THAT(Report.getString("pass_evidence")->str(), testing::Not(HasSubstr("uncover")));
  EXPECT_THAT(namesIn(Report, "suspects"), Contains("X86InstrInfo::foldMemoryOperandImpl"));
}

TEST_F(Explain, NamesTheMakerOfANodeThatCannotBeSelected) {
  llvm::json::Object Report = explain(file("a.ll", R"(
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s
define <2 x half> @f(<2 x half> %a, <2 x half> %b) {
  %r = fdiv reassoc ninf nsz arcp afn <2 x half> %a, %b
  ret <2 x half> %r
})"));
  EXPECT_EQ(Report.getString("node_creator"), "X86TargetLowering::getRecipEstimate");
  EXPECT_THAT(namesIn(Report, "suspects"), Contains("X86TargetLowering::getRecipEstimate"));
}

TEST_F(Explain, NamesTheFunctionsThatUndoEachOther) {
  llvm::json::Object Report = explain(file("a.ll", R"(
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s
define i8 @f(i4 %a) {
  %shl = shl i4 %a, 3
  %mask = bitcast i4 %shl to <4 x i1>
  %wide = zext <4 x i1> %mask to <4 x i8>
  %sum = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %wide)
  ret i8 %sum
})"));
  EXPECT_THAT(namesIn(Report, "loop"),
              testing::UnorderedElementsAre("DAGCombiner::visitSUB", "combineAdd"));
}

TEST_F(Explain, NamesTheFramesOfASignalThatTheLibraryDoesNotExport) {
  llvm::json::Object Report = explain(file("a.ll", Segfault));
  EXPECT_THAT(namesIn(Report, "frames"), Contains(testing::StartsWith("DAGCombiner::")));
  // Which patches cure this crash differs from run to run, so the suspects' names do too.
  EXPECT_THAT(namesIn(Report, "suspects"), testing::SizeIs(3));
}

TEST_F(Explain, GivesWhatItCanForAWrapperAndSaysWhatIsMissing) {
  LF_NEED_LLVM(Real, "22");
  std::string Wrapper = writeScript(Folder, "llc", "#!/bin/sh\nexec " + Real.Llc + " \"$@\"\n");
  llvm::json::Object Report = explain(file("a.ll", Segfault), Wrapper);
  EXPECT_THAT(namesIn(Report, "suspects"), IsEmpty());
  EXPECT_THAT(Report.getString("pass")->str(), HasSubstr("Instruction Selection"));
  EXPECT_THAT(namesIn(Report, "passing_cpus"), Contains("znver4"));
  EXPECT_THAT(namesIn(Report, "missing"), Contains(HasSubstr("wrapper script")));
}

TEST_F(Explain, RefusesWhatHasNoBug) {
  std::string Fine = file("a.ll", oddMask(16, "sext", "i8"));
  for (const auto &[Args, Cause] : std::vector<std::pair<Words, std::string>>{
           {{"explain", Fine, "--llvm", "22"}, "no bug"},
           {{"explain", Fine, "3f9c"}, "not a campaign folder"},
           {{"explain", Folder.path("absent.ll")}, "absent.ll"}}) {
    ToolRun Run = runLanefuzz(Args);
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Cause));
  }
}

TEST_F(Explain, AFoldersFindingsAreJoinedByTheirCuresAndKeepTheirMarks) {
  fuzzOnly({oddMask(24, "sext", "i8"), OddSelect});
  Store Before = must(Store::open(Out));
  ASSERT_THAT(groupFindings(Before.findings()), testing::SizeIs(2));
  std::string First = Before.findings().front().ID, Second = Before.findings().back().ID;
  must(Before.mark(Second, Status::Reported, "https://example.org/1"));

  ASSERT_EQ(runLanefuzz({"explain", Out}).Exit, 0);
  Store After = must(Store::open(Out));
  std::vector<Bug> Bugs = groupFindings(After.findings());
  ASSERT_THAT(Bugs, testing::SizeIs(1));
  EXPECT_EQ(Bugs.front().ID, First);
  EXPECT_EQ(Bugs.front().Marked.Link, "https://example.org/1");
  EXPECT_THAT(runLanefuzz({"list", Out}).Out, HasSubstr("suspect: combine"));
  EXPECT_THAT(runLanefuzz({"draft", Out}).Out,
              HasSubstr("**Suspect:** `combineToExtendBoolVectorInReg`"));
}

TEST_F(Explain, ACampaignCountsWhatACureFixesAndStoresWhatItDoesNot) {
  fuzzOnly({oddMask(24, "sext", "i8")});
  ASSERT_EQ(runLanefuzz({"explain", Out}).Exit, 0);

  llvm::json::Object Counters = fuzzOnly({oddMask(24, "zext", "i8"), FunnelShift});
  EXPECT_EQ(Counters.getInteger("wrong-code"), 2);
  EXPECT_EQ(Counters.getInteger("wrong-code-cured"), 1);
  EXPECT_EQ(Counters.getInteger("examined-wrong-code"), 1);
  Store Campaign = must(Store::open(Out));
  ASSERT_THAT(Campaign.findings(), testing::SizeIs(2));
  const StoredFinding &Known = Campaign.findings().front(), &New = Campaign.findings().back();
  EXPECT_EQ(Known.count(), 2U);
  EXPECT_FALSE(hasSuspects(New)) << "a short campaign has no time to explain";
  ASSERT_TRUE(New.Explained);
  EXPECT_THAT(New.Explained->NotCuredBy, ElementsAre(Known.ID));
}

} // namespace
} // namespace lanefuzz
