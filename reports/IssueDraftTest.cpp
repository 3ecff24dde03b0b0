#include "reports/IssueDraft.h"

#include "harness/store/Samples.h"
#include "harness/testing/Testing.h"
#include "reports/Reproducer.h"
#include "reports/Trace.h"
#include "reports/WrongAssembly.h"

#include "llvm/Support/Base64.h"

namespace lanefuzz {
namespace {
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Each of Parts is in Text, after the one before it.
void expectInOrder(StringRef Text, std::initializer_list<StringRef> Parts) {
  StringRef Rest = Text;
  for (StringRef Part : Parts) {
    ASSERT_TRUE(Rest.contains(Part)) << Part.str() << " is missing or early in\n" << Text.str();
    Rest = Rest.split(Part).second;
  }
}

TEST(IssueDraft, WrongCodeHasItsPointBeforeAnythingIsFolded) {
  std::string Test =
      must(readFile(sourcePath("regress/found/bool-vector-extension-with-odd-lane-count.ll")));
  Finding F = sampleFinding("wrong value: <24 x i8> from select, on bitcast i24 to <24 x i1>");
  F.Result = Verdict::WrongCode;
  F.Sig.Broad = true;
  F.Tgt = {.Triple = DefaultTriple, .Features = {"+avx2"}};
  F.Releases = {{"18.1.8"}, {"19.1.7", F.Result, true}, {"24.0.0", F.Result, true}};
  F.Vendor = "Debian's build";
  F.RanOn = "bochs";
  F.Explained = {.Suspects = {{"combineSelect"}}, .FailingCPUs = {"haswell"}};
  F.InC = {"void f(void);\n", "clang -O2 test.c", "clang 19.1.7"};
  std::string Log = "title\n  input 01\n  expected 02\n  actual 03\n" +
                    wrongAssemblyText("f:\n\tvpand\t%a\n", "f:\n\tvpor\t%a\n", "18.1.8");
  std::string Draft = issueDraft(F, Test, Log);
  const char *Title = "# [X86] Miscompile: wrong <24 x i8> from select on bitcast i24 to "
                      "<24 x i1> with -mcpu=haswell\n";
  expectInOrder(Draft, {Title, "A fuzzer", "emulator bochs", "input 01", "actual 03", "vpand",
                        "vpor", "define void @kernel", "-mcpu=haswell test.ll",
                        "regression in 19.1.7", "fails on main", "Debian's build",
                        "`combineSelect`", "void f(void);", "<details>", "define i32 @main"});
  StringRef Unfolded = StringRef(Draft).split("<details>").first;
  EXPECT_THAT(Unfolded.str(), AllOf(Not(HasSubstr("CHECK")), Not(HasSubstr("driver"))));
  EXPECT_LT(Unfolded.count('\n'), 50U);
}

TEST(IssueDraft, NamesTheFirstBadAndFirstFixedRelease) {
  Finding F = sampleFinding("Cannot select: v8bf16 = sint_to_fp");
  F.Releases = {{"16.0.6", Verdict::Ok},          {"17.0.6", Verdict::Crash, true},
                {"19.1.7", Verdict::Crash, true}, {"20.1.8", Verdict::Hang, false, "Hang"},
                {"21.1.8", Verdict::Ok},          {"22.1.8", Verdict::Ok}};
  expectInOrder(issueDraft(F, "; RUN: llc\ndefine void @f()", "the trace"),
                {"# [X86] Cannot select: v8bf16 = sint_to_fp with -mcpu=znver4\n",
                 "llc -mtriple=x86_64-unknown-linux-gnu -mcpu=znver4 test.ll",
                 "First bad release: 17.0.6. It was last seen on 19.1.7, and is fixed by 21.1.8.",
                 "It was not tried on main.", "fails in another way: Hang"});

  // Only a good release that follows a bad one is known to be the first with the fix.
  F.Releases[3] = {"20.1.8", Verdict::Crash, true};
  EXPECT_THAT(issueDraft(F, "", ""), HasSubstr("17.0.6. First fixed release: 21.1.8."));

  F.Releases = {{"15.0.6", Verdict::Unsupported}, {"19.1.7", Verdict::Crash, true}};
  EXPECT_THAT(issueDraft(F, "", "", /*FoundByFuzzer=*/false),
              AllOf(HasSubstr("Oldest release seen to fail: 19.1.7. It still fails on"),
                    Not(HasSubstr("A fuzzer"))));
}

TEST(IssueDraft, SaysWhatUpstreamKnowsOfADivergence) {
  Finding F = sampleFinding("bfloat subnormal flushed to zero");
  F.Result = Verdict::WrongCode;
  F.Hint = "known divergence: as an older lanefuzz put it";
  EXPECT_THAT(issueDraft(F, "", ""), AllOf(HasSubstr("no consensus"), HasSubstr("138424"),
                                           Not(HasSubstr("known divergence"))));
}

TEST(IssueDraft, ATraceLosesTheFramesThatEveryTraceHas) {
  std::string Log = must(
      readFile(sourcePath("harness/store/fixtures/released/campaign/findings/67fd5b2cc7/log.txt")));
  EXPECT_EQ(failureMessage(Log), "LLVM ERROR: Cannot emit physreg copy instruction");
  EXPECT_THAT(
      withoutGenericFrames(Log),
      AllOf(testing::EndsWith("on function '@test'\n#8 libLLVM-16.so.1+0xf10d36\n"
                              "#9 libLLVM-16.so.1+0x3ac6fd0\n#10 libLLVM-16.so.1+0x126337c\n"),
            Not(HasSubstr("PLEASE")), Not(HasSubstr("/usr/"))));
}

TEST(IssueDraft, ABugHasOneDraftWithItsOtherFindingsAndLatestRechecks) {
  ScratchFolder Scratch = must(ScratchFolder::create());
  Store Campaign = must(Store::openExclusive(Scratch.path("out")));
  std::vector<std::string> IDs;
  for (const char *Name : {"one", "two"}) {
    IDs.push_back(
        must(Campaign.add(sampleFinding(Name), {.Test = std::string("define @") + Name})));
    must(Campaign.addRecheck(IDs.back(), {{"24.0.0", Verdict::Ok}}));
  }
  must(Campaign.decide(IDs[0], IDs[1], /*SameBug=*/true));
  expectInOrder(must(bugDraft(Campaign, groupFindings(Campaign.findings()).front())),
                {"define @", "It passes on main", "Other findings of this bug", "define @"});
}

TEST(IssueDraft, ALogCannotEndItsBlockAndATitleIsText) {
  std::string Draft =
      issueDraft(sampleFinding("<b>[x](y)\n# z"), "ir", "a\n````\n# heading\x1b[2J");
  EXPECT_THAT(Draft, HasSubstr("`````text\na\n````\n# heading[2J\n`````\n"));
  EXPECT_THAT(Draft, StartsWith("# `[X86] <b>[x](y) # z with -mcpu=znver4`\n"));
  std::string Huge(1 << 20, 'x');
  EXPECT_LT(issueDraft(sampleFinding(Huge), Huge, Huge).size(), 65536U);
}

TEST(IssueDraft, TheCompilerExplorerLinkHoldsTheCase) {
  std::string Link =
      Reproducer(sampleFinding("a"), "; RUN: llc\n<8 x i1> ??? >>>\n").compilerExplorerLink();
  std::string Encoded = StringRef(Link).split("/clientstate/").second.str();
  EXPECT_EQ(Encoded.find_first_of("+/"), std::string::npos);
  llvm::replace(Encoded, '-', '+');
  llvm::replace(Encoded, '_', '/');
  std::vector<char> State;
  must(llvm::decodeBase64(Encoded, State));
  EXPECT_THAT(std::string(State.begin(), State.end()),
              AllOf(HasSubstr(R"("source":"<8 x i1> ??? >>>\n")"), HasSubstr("-mcpu=znver4")));
}

} // namespace
} // namespace lanefuzz
