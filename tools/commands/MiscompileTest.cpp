// Real miscompiles, in the form in which people report them: ordinary functions with no driver.
#include "harness/testing/Testing.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;

std::string miscompile(const Twine &Name) { return sourcePath("harness/exec/fixtures/" + Name); }

/// Ranges is such as "15-19, 24".
bool holds(StringRef Ranges, unsigned Release) {
  return llvm::any_of(llvm::split(Ranges, ", "), [&](StringRef Range) {
    auto [First, Last] = Range.split('-');
    return std::stoul(First.str()) <= Release &&
           Release <= std::stoul((Last.empty() ? First : Last).str());
  });
}

struct Miscompile {
  std::string Name, Bad, Good;

  friend std::ostream &operator<<(std::ostream &OS, const Miscompile &Row) {
    return OS << Row.Name;
  }
};

std::vector<Miscompile> knownMiscompiles() {
  std::string Table = must(readFile(miscompile("expected.tsv")));
  std::vector<Miscompile> All;
  for (StringRef Line : llvm::drop_begin(llvm::split(StringRef(Table).trim(), '\n'))) {
    auto Cells = llvm::to_vector_of<std::string>(llvm::split(Line, '\t'));
    All.push_back({Cells[0], Cells[1], Cells[2]});
  }
  return All;
}

/// The second parameter is a value of --emulator.
class Miscompiles : public testing::TestWithParam<std::tuple<Miscompile, std::string>> {};

TEST_P(Miscompiles, AreWrongOnTheBadReleasesAndRightOnTheGoodOnes) {
  auto [Row, Emulator] = GetParam();
  // Emulation is slow, so there one bad and one good release are enough.
  std::vector<unsigned> Left(2, Emulator == "bochs" ? 1 : 4);
  for (unsigned Release : {22, 19, 16, 15}) {
    bool IsBad = holds(Row.Bad, Release);
    if (Left[IsBad] == 0 || (!IsBad && !holds(Row.Good, Release)))
      continue;
    --Left[IsBad];
    LF_NEED_LLVM(TC, std::to_string(Release));
    ToolRun Run = runLanefuzz({"repro", miscompile(Row.Name + ".ll"), "--json", "--llvm", TC.path(),
                               "--emulator", Emulator});
    llvm::json::Object Result = *Run.json().getArray("results")->front().getAsObject();
    StringRef RanOn = *Result.getString("ran_on"), Hint = *Result.getString("hint");
    if (StringRef(Run.Err).contains("without emulation") || Hint.contains("this CPU lacks"))
      GTEST_SKIP() << Run.Err << Hint.str();
    EXPECT_EQ(Result.getString("verdict"), IsBad ? "wrong-code" : "ok") << Release << Run.Out;
    EXPECT_TRUE(Emulator == "bochs" ? RanOn == "bochs" : !RanOn.empty()) << Release << Run.Out;
  }
}

std::string nameOf(const testing::TestParamInfo<Miscompiles::ParamType> &Info) {
  auto [Row, Emulator] = Info.param;
  std::ranges::replace(Row.Name, '-', '_');
  return Row.Name + "_" + Emulator;
}

INSTANTIATE_TEST_SUITE_P(Real, Miscompiles,
                         testing::Combine(testing::ValuesIn(knownMiscompiles()),
                                          testing::Values("auto", "bochs")),
                         nameOf);

class Functions : public testing::Test {
protected:
  std::string save(const Twine &Name, const Twine &Text) const {
    must(writeFile(Folder.path(Name), Text.str()));
    return Folder.path(Name);
  }
  /// An llc that edits its input with sed first.
  std::string editingLlc(const Twine &Edit) const {
    std::string Real = must(findToolchain("22")).Llc;
    return writeScript(Folder, "llc",
                       "#!/bin/sh\n[ -f input.ll ] && sed -i '" + Edit + "' input.ll\nexec " +
                           Real + " \"$@\"\n");
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Two = "define i8 @right(i8 %x) {\n  ret i8 %x\n}\n"
                    "define i8 @wrong(i8 %x) {\n  %r = mul i8 %x, 5\n  ret i8 %r\n}\n";
};

TEST_F(Functions, UndefinedBehaviourIsNeverTheCompilersFault) {
  for (auto [Name, Cause] : {std::pair("lifetime.ll", "%b"),
                             {"callsite-memory.ll", "memory attribute"},
                             {"noundef.ll", "noundef"}}) {
    ToolRun Run = runLanefuzz({"repro", miscompile(Name), "--llvm", "22"});
    EXPECT_THAT(Run.Out, testing::AllOf(HasSubstr("inconclusive"), HasSubstr(Cause))) << Name;
    EXPECT_EQ(Run.Exit, 2);
  }
}

TEST_F(Functions, ASignallingNaNHasARightResult) {
  std::string Llc =
      editingLlc("s/store bfloat %m/store bfloat 0xR7F80/; s/store float %m/store float 2.0/");
  for (const char *Name : {"snan-inf.ll", "snan-min.ll"})
    EXPECT_THAT(runLanefuzz({"repro", miscompile(Name), "--llvm", Llc}).Out,
                HasSubstr("wrong-code: wrong value"));
}

TEST_F(Functions, AKnownDivergenceAloneIsOnlyAHint) {
  ToolRun Run = runLanefuzz({"repro", "-", "--llvm", "22"}, R"(define bfloat @f(i32 %x) {
    %r = sitofp i32 %x to bfloat
    ret bfloat %r
  })");
  EXPECT_EQ(Run.Exit, 0);
  EXPECT_THAT(Run.Out, HasSubstr("known divergence: conversion to half or bfloat rounds twice"));
}

TEST_F(Functions, ReproAndReduceRunTheOneThatIsChosen) {
  std::string Llc = editingLlc("s/= mul/= add/"), Path = save("two.ll", Two);
  EXPECT_THAT(runLanefuzz({"repro", Path, "--llvm", Llc}).Out, HasSubstr("function is @wrong"));
  EXPECT_EQ(runLanefuzz({"repro", Path, "--llvm", Llc, "--function", "right"}).Exit, 0);
  EXPECT_THAT(runLanefuzz({"repro", Path, "--llvm", Llc, "--function", "other"}).Err,
              HasSubstr("defines @right, @wrong"));
  std::string Test = Folder.path("test.ll");
  EXPECT_EQ(runLanefuzz({"reduce", Path, "-o", Test, "--llvm", Llc, "--function", "right"}).Exit,
            2);
  EXPECT_EQ(runLanefuzz({"reduce", Path, "-o", Test, "--llvm", Llc, "--function", "wrong"}).Exit,
            0);
  EXPECT_THAT(must(readFile(Test)), testing::Not(HasSubstr("@right")));
  EXPECT_EQ(runLanefuzz({"repro", Test, "--llvm", Llc}).Exit, 1);
  EXPECT_EQ(runLanefuzz({"repro", Test, "--llvm", "22"}).Exit, 0);
}

TEST_F(Functions, ReproTakesFilesAndFoldersAndLosesNoneToABadOne) {
  must(makeFolder(Folder.path("all/deep")));
  std::string Empty = save("all/a.ll", ""), Wrong = save("all/deep/b.ll", Two);
  std::string Right = save("c.ll", "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n");
  save("all/notes.txt", "not a program");
  std::string Llc = editingLlc("s/= mul/= add/");
  ToolRun Run = runLanefuzz({"repro", Folder.path("all"), Right, "--llvm", Llc});
  EXPECT_EQ(Run.Exit, 1);
  EXPECT_THAT(Run.Err, HasSubstr(Empty));
  EXPECT_THAT(Run.Out, testing::AllOf(HasSubstr(Wrong + ": LLVM 22"),
                                      HasSubstr("3 files: 1 failed, 1 ran and gave the right")));
  llvm::json::Object Whole = runLanefuzz({"repro", Empty, Right, "--llvm", "22", "--json"}).json();
  EXPECT_EQ(Whole.getArray("results")->front().getAsObject()->getString("file"), Right);
  EXPECT_EQ(Whole.getArray("errors")->front().getAsObject()->getString("file"), Empty);
  EXPECT_EQ(runLanefuzz({"repro", Empty, Right, "--llvm", "22"}).Exit, 2);
  EXPECT_EQ(runLanefuzz({"repro", Wrong, Right, "--llvm", "22"}).Exit, 0);
}

TEST_F(Functions, CodeThatPassesBecomesAGuard) {
  std::string Suite = Folder.path("suite");
  std::string Source = save("dot.c", R"(
    int dot(const unsigned char *a, const signed char *b, int n) {
      int s = 0;
      for (int i = 0; i < n; ++i) s += a[i] * b[i];
      return s;
    }
    int unused(int x) { return x; })");
  ToolRun Added = runLanefuzz(
      {"regress", Suite, "--add", Source, "--function", "dot", "--llvm", "22", "--", "-O2"});
  ASSERT_EQ(Added.Exit, 0) << Added.Err;
  EXPECT_THAT(must(readFile(Suite + "/dot.ll")), testing::Not(HasSubstr("@unused")));
  EXPECT_THAT(runLanefuzz({"regress", Suite, "--llvm", "22", "--json"}).Out, HasSubstr("executed"));
  ToolRun Broken = runLanefuzz({"regress", Suite, "--llvm", editingLlc("s/= sext /= zext /")});
  EXPECT_EQ(Broken.Exit, 1);
  EXPECT_THAT(Broken.Out, HasSubstr("regression"));
}

/// The report is of a bug that only LLVM 20 has, so this llc imitates it.
TEST_F(Functions, MainMayReturnAnyInteger) {
  ToolRun Run =
      runLanefuzz({"repro", sourcePath("harness/intake/fixtures/x86-maximumnum-i64-main.md"),
                   "--llvm", editingLlc("s/llvm.maximumnum/llvm.maximum/")});
  EXPECT_THAT(Run.Out, HasSubstr("wrong-code: main returned 1, not 0"));
}

} // namespace
} // namespace lanefuzz
