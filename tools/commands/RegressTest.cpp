// The regress command and plain lit must agree. cmake/extras/Regress.cmake runs the suite itself.
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;

constexpr StringRef Passing = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n";

class RegressTest : public testing::Test {
protected:
  RegressTest() {
    must(makeFolder(Suite));
    for (StringRef Name : {"lit.cfg.py", "emulation.py", "known_failures.py", "llvm_tools.py"})
      must(writeFile(joinPath(Suite, Name), must(readFile(sourcePath("regress/" + Name)))));
  }

  /// A test of the real suite, with Records in place of its own.
  static std::string recorded(StringRef Name, StringRef Records) {
    std::string Text = must(readFile(sourcePath("regress/" + Name + ".ll"))), Kept;
    for (StringRef Line : llvm::split(Text, '\n'))
      if (!Line.starts_with("; FAILS-ON"))
        Kept += Line.str() + "\n";
    return Kept + Records.str();
  }

  ScratchFolder Scratch = must(ScratchFolder::create());
  std::string Suite = Scratch.path("my suite");
};

TEST_F(RegressTest, JUnitNeverOverwritesAnInput) {
  std::string Test = joinPath(Suite, "a.ll"), Text = "; RUN: llc < %s\n" + Passing.str();
  must(writeFile(Test, Text));
  for (const std::string &Given : {Suite, Test}) {
    EXPECT_EQ(runLanefuzz({"regress", Given, "--junit", Test}).Exit, 2);
    EXPECT_EQ(must(readFile(Test)), Text);
  }
}

TEST_F(RegressTest, NamesEachKindOfResultAsLitDoes) {
  LF_NEED_LLVM(Tested, "19");
  LF_NEED_LLVM(Tools, "22");
  std::string Run = "; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s";
  std::string Checked = Run + " | FileCheck %s\n; CHECK: vpternlog\n" + Passing.str();
  struct {
    std::string Name, Text, Status, Lit;
  } Cases[] = {
      {"pass", Run + "\n" + Passing.str(), "pass", "PASS"},
      {"known", recorded("reduce-add-i256", "; FAILS-ON: 15-21 crash\n"), "known-failure", "XFAIL"},
      {"reworded",
       recorded("vnni-dot-512-avxvnni-only",
                "; FAILS-ON: 19 crash: cannot select vNi32 = X86ISD::VPDPBUSD!\n"),
       "known-failure", "XFAIL"},
      {"hang", recorded("mask-bitcast-or-hang", "; FAILS-ON: 19 hang\n"), "known-failure", "XFAIL"},
      {"new", recorded("reduce-add-i256", "; FAILS-ON: 16 crash\n"), "regression", "FAIL"},
      {"fixed", recorded("bf16-uitofp-vector", "; FAILS-ON: 16+ crash\n"), "fixed", "XPASS"},
      {"other",
       recorded("vnni-dot-512-avxvnni-only", "; FAILS-ON: 19 crash: Cannot select: fp_extend\n"),
       "different-failure", "FAIL"},
      {"cpu", recorded("bf16-select-cmov-avx10", ""), "unsupported", "UNSUPPORTED"},
      {"checks", Checked, "checks-fail", "FAIL"},
      {"foreign-checks", Checked + "; Assembly checks are from LLVM 22.1.8.\n", "pass", "PASS"},
      {"broken", Run + "\ndefine i32 @f() {\n  ret i8 0\n}\n", "broken", "FAIL"}};
  for (const auto &Each : Cases)
    must(writeFile(joinPath(Suite, Each.Name + ".ll"), Each.Text));

  std::string JUnit = Scratch.path("junit.xml");
  ToolRun Ours =
      runLanefuzz({"regress", Suite, "--llvm", Tested.path(), "--json", "--junit", JUnit});
  EXPECT_EQ(Ours.Exit, 1) << Ours.Err;
  EXPECT_THAT(must(readFile(JUnit)), HasSubstr(R"(tests="11" failures="5" skipped="1")"));
  std::map<std::string, std::string> Statuses;
  llvm::json::Object Top = Ours.json();
  for (const llvm::json::Value &Test : *Top.getArray("tests"))
    Statuses[llvm::sys::path::stem(*Test.getAsObject()->getString("path")).str()] =
        *Test.getAsObject()->getString("status");
  ToolRun Lit = runProgram({Tools.tool("lit"), "--param", "llvm=" + Tested.Llc, Suite});
  for (const auto &Each : Cases) {
    EXPECT_EQ(Statuses[Each.Name], Each.Status) << Each.Name;
    EXPECT_THAT(Lit.Out, HasSubstr("\n" + Each.Lit + ": lanefuzz :: " + Each.Name + ".ll"));
  }
}

TEST_F(RegressTest, AllowFixedFailsOnlyOnWhatGotWorse) {
  ScratchFolder Tests = must(ScratchFolder::create());
  std::string Fixed = Tests.path("fixed.ll"), Worse = Tests.path("worse.ll");
  must(writeFile(Fixed, recorded("bf16-uitofp-vector", "; FAILS-ON: 16+ crash\n")));
  must(writeFile(Worse, recorded("mask-one-lane-to-bool", "")));
  EXPECT_EQ(runLanefuzz({"regress", Fixed, "--llvm", "22"}).Exit, 1);
  EXPECT_EQ(runLanefuzz({"regress", Fixed, "--llvm", "22", "--allow-fixed"}).Exit, 0);
  EXPECT_EQ(runLanefuzz({"regress", Worse, "--llvm", "22", "--allow-fixed"}).Exit, 1);

  must(writeFile(Fixed, recorded("mask-one-lane-to-bool", "; FAILS-ON: 20+ hang\n")));
  must(writeFile(Worse, recorded("wrong-bf16-sitofp-double-rounding", "; FAILS-ON: 16+ crash\n")));
  EXPECT_EQ(runLanefuzz({"regress", Fixed, "--llvm", "22", "--allow-fixed"}).Exit, 0);
  EXPECT_EQ(runLanefuzz({"regress", Worse, "--llvm", "22", "--allow-fixed"}).Exit, 1);
}

TEST_F(RegressTest, AddMakesASuiteRecordsReleasesAndRepeatsNothing) {
  LF_NEED_LLVM(Bad, "16");
  LF_NEED_LLVM(Tools, "22");
  std::string Fresh = Scratch.path("fresh");
  std::string Finding = sourcePath("harness/store/fixtures/format-1/findings/5b1e0c94d2");
  for (int Round = 0; Round < 2; ++Round)
    ASSERT_EQ(runLanefuzz({"regress", Fresh, "--add", Finding}).Exit, 0);
  EXPECT_THAT(listFolder(Fresh), testing::Contains(testing::EndsWith(".ll")).Times(1));
  EXPECT_THAT(must(readFile(Fresh + "/cannot-select-v8bf16-sint_to_fp.ll")),
              HasSubstr("\n; FAILS-ON: 16 crash: Cannot select: vNbf16 = sint_to_fp\n"));
  ToolRun Lit = runProgram({Tools.tool("lit"), "--param", "llvm=" + Bad.Llc, Fresh});
  EXPECT_THAT(Lit.Out, HasSubstr("XFAIL"));
  EXPECT_EQ(Lit.Exit, 0);
}

TEST_F(RegressTest, AddLetsNoOtherCommandIntoASuite) {
  LF_NEED_LLVM(Bad, "16");
  must(writeFile(Scratch.path("x.ll"), recorded("bf16-uitofp-vector", "; RUN: touch planted\n")));
  ToolRun Run =
      runLanefuzz({"regress", Suite, "--add", Scratch.path("x.ll"), "--llvm", Bad.path()});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_THAT(must(readFile(Suite + "/x.ll")), testing::Not(HasSubstr("planted")));
}

TEST(RegressDocs, TheTableOfBugsIsCurrent) {
  EXPECT_EQ(runLanefuzz({"regress", sourcePath("regress"), "--markdown"}).Out,
            must(readFile(sourcePath("docs/findings.md"))))
      << "run: lanefuzz regress --markdown > docs/findings.md";
}

} // namespace
} // namespace lanefuzz
