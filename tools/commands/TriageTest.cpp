#include "harness/store/Store.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char *DotProduct = R"(
declare <16 x i32> @llvm.x86.avx512.vpdpbusd.512(<16 x i32>, <16 x i32>, <16 x i32>)
define <16 x i32> @dot(<16 x i32> %a, <16 x i32> %b, <16 x i32> %c) {
  %r = call <16 x i32> @llvm.x86.avx512.vpdpbusd.512(<16 x i32> %a, <16 x i32> %b, <16 x i32> %c)
  ret <16 x i32> %r
}
)";

/// "COUNT CAUSE: HINT" for each group.
std::vector<std::string> diagnoses(const Twine &Report) {
  llvm::json::Object Result = runLanefuzz({"triage", "-", "--json"}, Report.str()).json();
  std::vector<std::string> Lines;
  for (const llvm::json::Value &Each : *Result.getArray("failures")) {
    const llvm::json::Object &F = *Each.getAsObject();
    Lines.push_back(llvm::formatv("{0} {1}: {2}", *F.getInteger("count"), *F.getString("cause"),
                                  *F.getString("hint")));
  }
  return Lines;
}

std::string diagnosis(const Twine &Report) { return llvm::join(diagnoses(Report), "\n"); }

std::string fixture(StringRef Name) {
  std::string Text = must(readFile(sourcePath("harness/signature/fixtures/" + Name + ".log")));
  return StringRef(Text).split("\n\n").second.str();
}

TEST(Triage, ReflowedMailAboutAMissingFeature) {
  EXPECT_THAT(
      diagnosis("> It stops with > ``` > LLVM ERROR: Cannot select: 0x1a2b3c40: v16i32 = > "
                "X86ISD::VPDPBUSD 0x1a2b3c50, > 0x1a2b3c60 > In function: conv > ```\nOdd."),
      AllOf(StartsWith("1 missing-feature"), HasSubstr("+avx512vnni"),
            HasSubstr("can also create this node itself"), HasSubstr("only the log")));
}

TEST(Triage, BranchesOnMasksInATable) {
  std::string Compare = "| 12 sLLVM ERROR: Cannot select: t9: i32 = X86ISD::CMP t7, t8 | |\n"
                        "| t7: v8i1 = and t1, t2 | |\n| In function: f | |\n";
  EXPECT_THAT(diagnoses(Compare +
                        "| LLVM ERROR: Cannot select: t4: v8i1,i32 = X86ISD::XOR t1, t2 |\n" +
                        Compare),
              testing::ElementsAre(StartsWith("2 invalid-ir"), StartsWith("1 invalid-ir")));
}

TEST(Triage, ConversionLogNamesTheChain) {
  EXPECT_THAT(diagnosis(fixture("mlir-conversion-log")),
              AllOf(StartsWith("1 mlir-conversion"), HasSubstr("vector.contract -> arith.extf")));
}

TEST(Triage, CausesOfLogs) {
  const std::pair<StringRef, const char *> Rows[] = {
      {"cannot-select", "1 backend-bug"},    {"signal-bare", "1 backend-bug"},
      {"machine-verifier", "1 backend-bug"}, {"legalizer", "1 unknown"},
      {"verifier", "1 invalid-ir"},          {"immarg", "1 bad-immediate"}};
  for (auto [Name, Expected] : Rows)
    EXPECT_THAT(diagnosis(fixture(Name)), StartsWith(Expected)) << Name.str();
  EXPECT_THAT(diagnosis("LLVM ERROR: Cannot select: intrinsic %llvm.x86.avx512.add.ps.512"),
              StartsWith("1 bad-immediate"));
  EXPECT_THAT(diagnosis("Segmentation fault (core dumped)"), StartsWith("1 unknown"));
}

TEST(Triage, TheIRSettlesWhatTheLogCannot) {
  std::string Log = "$ llc -mattr=+avx2 a.ll\nLLVM ERROR: Do not know how to split the result of "
                    "this operator!\n";
  EXPECT_THAT(diagnosis(Log + DotProduct),
              AllOf(StartsWith("1 missing-feature"), HasSubstr("avx512vnni"),
                    Not(HasSubstr("only the log"))));
  EXPECT_THAT(diagnosis(Log + "define void @f() {\n  ret void\n}\n"), StartsWith("1 backend-bug"));
  EXPECT_THAT(diagnosis(Log + "define void @f() {\n  %a = add i8 %a, 1\n  ret void\n}\n"),
              StartsWith("1 invalid-ir"));
}

class TriageOfRelease : public testing::TestWithParam<const char *> {};

TEST_P(TriageOfRelease, ExplainsARealLog) {
  LF_NEED_LLVM(TC, GetParam());
  ToolRun Llc = runProgram(
      {"env", "LLVM_DISABLE_SYMBOLIZATION=1", TC.Llc, "-mtriple=x86_64--", "-mcpu=skylake-avx512"},
      DotProduct);
  EXPECT_THAT(diagnosis(Llc.Err), AllOf(StartsWith("1 missing-feature"), HasSubstr("+avx512vnni")));
}

INSTANTIATE_TEST_SUITE_P(Triage, TriageOfRelease, testing::Values("16", "19", "22"));

TEST(Triage, ExtractsAndCompilesWithoutReplacingFiles) {
  LF_NEED_LLVM(TC, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  must(writeFile(Folder.path("mail.txt"),
                 std::string("Try llc -mcpu=znver4 -load=x.so on:") + DotProduct));
  must(writeFile(Folder.path("mail-1.ll"), "mine"));
  llvm::json::Object Result = runLanefuzz({"triage", Folder.path("mail.txt"), "--extract",
                                           Folder.path(), "--llvm", TC.path(), "--json"})
                                  .json();
  EXPECT_TRUE(Result.getArray("failures")->empty());
  const llvm::json::Object &Module = *Result.getArray("modules")->front().getAsObject();
  EXPECT_EQ(Module.getString("path"), Folder.path("mail-2.ll"));
  EXPECT_EQ(Module.getObject("result")->getString("verdict"), "ok");
  EXPECT_THAT(must(readFile(Folder.path("mail-2.ll"))),
              StartsWith("; RUN: llc -mcpu=znver4 < %s\n"));
  EXPECT_EQ(must(readFile(Folder.path("mail-1.ll"))), "mine");
}

TEST(Triage, PointsOutKnownBugs) {
  ScratchFolder Campaign = must(ScratchFolder::create()), Suite = must(ScratchFolder::create());
  std::string Text = "crash: Cannot select: vNi7 = fake";
  std::string ID = must(must(Store::openExclusive(Campaign.path()))
                            .add({.Sig = {Text}, .LLVM = "22.1.8"}, {.Test = "; test"}));
  must(writeFile(Suite.path("bug.ll"), "; RUN: llc < %s\n; FAILS-ON: 16-17 " + Text + "\n"));
  ToolRun Run = runLanefuzz({"triage", "-", "--known", Campaign.path(), "--known", Suite.path()},
                            "LLVM ERROR: Cannot select: t3: v4i7 = fake t2");
  EXPECT_THAT(Run.Out, AllOf(HasSubstr(ID), HasSubstr("bug.ll"), HasSubstr("16-17")));
}

TEST(Triage, OddBytesAndABadFileLoseNothing) {
  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Wide = Folder.path("wide.log");
  must(writeFile(Wide, StringRef("\xff\xfeL\0L\0", 6)));
  std::string Nuls(9, '\0');
  ToolRun Run = runLanefuzz({"triage", Wide, "-", "--json"},
                            "caf\xe9\n" + Nuls + "LLVM ERROR: no \xe9 here\ncut \xe2\x80" + Nuls);
  EXPECT_EQ(Run.Exit, 2);
  EXPECT_THAT(Run.Err, HasSubstr("wide.log is UTF-16"));
  EXPECT_EQ(Run.json().getArray("failures")->front().getAsObject()->getString("title"),
            "no \ufffd here");
}

TEST(Triage, ReplaysNoEscapesAndRefusesOtherEncodings) {
  ToolRun Run = runLanefuzz({"triage", "-"}, "LLVM ERROR: \x1b]0;title\abad \x1b[2Jthing\b\n");
  EXPECT_THAT(Run.Out, AllOf(HasSubstr("bad thing\n"), Not(HasSubstr("\x1b"))));
  Run = runLanefuzz({"triage", "-"}, StringRef("\xff\xfeL\0L\0", 6));
  EXPECT_EQ(Run.Exit, 2);
  EXPECT_THAT(Run.Err, HasSubstr("not UTF-8"));
}

} // namespace
} // namespace lanefuzz
