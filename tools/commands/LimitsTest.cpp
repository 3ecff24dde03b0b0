// Small files that cost LLVM's reader its stack, gigabytes or minutes, in each command that reads
// IR.
#include "harness/support/Paths.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::AllOf;
using testing::HasSubstr;

constexpr const char *Function = "define void @f() {\n  ret void\n}\n";
constexpr const char *BillionLanes =
    "define i1 @f() {\n  %e = extractelement <1000000000 x i1> splat (i1 1), i32 5\n"
    "  ret i1 %e\n}\n";

/// Count lines of Format, in which {0} is the line's number and {1} the one before.
std::string chain(const char *Format, unsigned Count) {
  std::string Text;
  for (unsigned I = 1; I <= Count; ++I)
    Text += llvm::formatv(Format, I, I - 1).str() + "\n";
  return Text;
}

std::string chainedTypes(unsigned Count) {
  return "%t0 = type { i8 }\n" + chain("%t{0} = type {{ %t{1} }", Count) +
         llvm::formatv("@g = external global %t{0}\n", Count).str() + Function;
}

std::string chainedMetadata(unsigned Count) {
  return llvm::formatv("!named = !{{!{0}}\n!0 = !{{}\n", Count).str() +
         chain("!{0} = !{{!{1}}", Count) + Function;
}

class LimitsTest : public testing::Test {
protected:
  std::string write(const std::string &Text) const {
    must(writeFile(Path, Text));
    return Path;
  }
  void expectRefusal(const std::vector<std::string> &Args, const char *Limit) const {
    ToolRun Run = runLanefuzz(Args);
    EXPECT_EQ(Run.Exit, 2) << Args[0];
    EXPECT_THAT(Run.Err, AllOf(HasSubstr("big.ll"), HasSubstr(Limit))) << Args[0];
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Path = Folder.path("big.ll");
};

TEST_F(LimitsTest, EachLimitIsNamed) {
  expectRefusal({"repro", write(BillionLanes)}, "limit of 512 MB");
  expectRefusal({"repro", write(chainedMetadata(60000))}, "limit of 4 MB of stack");
  expectRefusal({"repro", write(chainedTypes(300))}, "deeper than the limit of 256");
  expectRefusal({"repro", write(chainedTypes(30000))}, "limit of 2 s");
  expectRefusal({"repro", write("define void @f(<2000000 x i1> %m) {\n  ret void\n}\n")},
                "2000000 lanes passes the limit");
}

TEST_F(LimitsTest, WhatStaysBelowThemGetsAVerdict) {
  for (const std::string &Text : {chainedTypes(250), chainedMetadata(3000)})
    EXPECT_EQ(runLanefuzz({"repro", write(Text)}).Exit, 0);
}

TEST_F(LimitsTest, EveryCommandRefuses) {
  write(std::string("; RUN: llc < %s\n") + BillionLanes);
  const char *Limit = "limit of 512 MB";
  expectRefusal({"reduce", Path, "-o", Folder.path("test.ll")}, Limit);
  expectRefusal({"triage", Path, "--llvm", "22"}, Limit);
  expectRefusal({"regress", Folder.path("suite"), "--add", Path}, Limit);
  ToolRun Run = runLanefuzz({"regress", Path, "--json"});
  EXPECT_THAT(Run.Out, HasSubstr(Limit));
  Run = runLanefuzz({"fuzz", "--seeds", Path, "--runs", "4", "--jobs", "1", "--blind",
                     "--no-reduce", "--out", Folder.path("out")});
  EXPECT_EQ(Run.Exit, 0);
  EXPECT_THAT(Run.Err, AllOf(HasSubstr("big.ll"), HasSubstr(Limit)));
}

TEST_F(LimitsTest, BitcodeHasTheSameLimits) {
  LF_NEED_LLVM(TC, "22");
  write(runProgram({TC.tool("llvm-as"), "-o", "-"}, chainedTypes(300)).Out);
  expectRefusal({"repro", Path}, "deeper than the limit of 256");
}

TEST_F(LimitsTest, OneInterruptEndsTheReading) {
  ToolRun Run = runProgram({"timeout", "--preserve-status", "--foreground", "-s", "INT", "0.7",
                            installedPath("bin/lanefuzz"), "repro", write(chainedTypes(100000))});
  EXPECT_EQ(Run.Exit, 2);
  EXPECT_THAT(Run.Err, HasSubstr("interrupted"));
}

} // namespace
} // namespace lanefuzz
