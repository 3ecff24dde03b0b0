// Reports in the forms that people use, from harness/intake/fixtures, on real releases.
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Words = std::vector<std::string>;

std::string paste(StringRef Name) { return sourcePath("harness/intake/fixtures/" + Name); }

/// The first result of repro.
struct Answer {
  Answer(const std::string &Path, const Toolchain &On, const Words &Flags = {}) {
    Words Args = {"repro", Path, "--json", "--llvm", On.path()};
    if (!Flags.empty())
      Args.emplace_back("--");
    llvm::append_range(Args, Flags);
    ToolRun Run = runLanefuzz(Args);
    Notes = Run.Err;
    if (!Run.Out.empty())
      Row = *Run.json().getArray("results")->front().getAsObject();
  }
  std::string operator[](StringRef Field) const {
    const llvm::json::Value *Value = Row.get(Field);
    if (!Value)
      return "no result: " + Notes;
    return Value->getAsString() ? Value->getAsString()->str() : llvm::formatv("{0}", *Value).str();
  }

  llvm::json::Object Row;
  std::string Notes;
};

std::string asTestName(const Twine &Text) {
  std::string Name = Text.str();
  std::ranges::replace_if(Name, std::not_fn(llvm::isAlnum), '_');
  return Name;
}

struct Expectation {
  const char *File, *Release, *Verdict;
};

class PasteVerdict : public testing::TestWithParam<Expectation> {};

TEST_P(PasteVerdict, IsRight) {
  LF_NEED_LLVM(TC, GetParam().Release);
  Answer Got(paste(GetParam().File), TC);
  EXPECT_EQ(Got["verdict"], GetParam().Verdict) << Got["title"] << Got["hint"];
  EXPECT_THAT(Got["hint"], Not(HasSubstr("different failure")));
}

constexpr Expectation Expectations[] = {{"x86-cmp-blend-width.md", "16", "wrong-code"},
                                        {"x86-cmp-blend-width.md", "22", "ok"},
                                        {"x86-maximumnum-i64-main.md", "22", "ok"},
                                        {"x86-shuffle-loop-O1.c", "15", "wrong-code"},
                                        {"x86-shuffle-loop-O1.c", "22", "wrong-code"},
                                        {"x86-nosse2-bundle.sh", "15", "crash"},
                                        {"x86-nosse2-bundle.sh", "19", "crash"},
                                        {"x86-nosse2-bundle.c", "22", "crash"},
                                        {"x86-nosse2-bundle.log", "22", "crash"},
                                        {"zig-select-bool3.md", "16", "crash"},
                                        {"zig-select-bool3.md", "22", "ok"},
                                        {"mir-elided-operand.mir", "15", "crash"},
                                        {"mir-elided-operand.mir", "22", "crash"},
                                        {"a64-udot-clang-command.md", "22", "ok"},
                                        {"a64-udot-clang-command.md", "16", "ok"},
                                        {"rv-extract-half-zvfhmin.md", "19", "crash"},
                                        {"rv-extract-half-zvfhmin.md", "22", "ok"},
                                        {"rv-extract-half-zvfhmin.md", "16", "unsupported"}};

INSTANTIATE_TEST_SUITE_P(Pastes, PasteVerdict, testing::ValuesIn(Expectations), [](auto &Info) {
  return asTestName(Twine(Info.param.File) + "_" + Info.param.Release);
});

class Pastes : public testing::Test {
protected:
  std::string save(const Twine &Name, const Twine &Text) const {
    must(writeFile(Folder.path(Name), Text.str()));
    return Folder.path(Name);
  }
  /// The text of the test.
  std::string reduce(const std::string &Path, const Toolchain &On) const {
    ToolRun Run = runLanefuzz({"reduce", Path, "-o", TestPath, "--llvm", On.path(), "-j", "1"});
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    return must(readFile(TestPath));
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string TestPath = Folder.path("test.ll");
};

TEST_F(Pastes, AnIntrinsicWithoutItsFeatureIsMisuseOnAArch64) {
  LF_NEED_LLVM(TC, "22");
  Answer Got(paste("a64-udot-no-dotprod.md"), TC);
  EXPECT_EQ(Got["verdict"], "misuse");
  EXPECT_THAT(Got["hint"], HasSubstr("-mattr=+dotprod"));
}

TEST_F(Pastes, ATripleAfterTheDashesKeepsTheReportsFeatures) {
  LF_NEED_LLVM(TC, "19");
  Answer Got(paste("rv-extract-half-zvfhmin.md"), TC, {"-mtriple=riscv32"});
  EXPECT_EQ(Got["llc_args"], R"(["-mtriple=riscv32","-mattr=+v,+zfhmin,+zvfhmin"])");
}

TEST_F(Pastes, AnOlderReleaseReadsClangsIRButNotItsCPU) {
  LF_NEED_LLVM(Old, "16");
  LF_NEED_LLVM(New, "22");
  std::string Loop = paste("bf16-fill-loop.c");
  Answer Native(Loop, New, {"-O2", "-march=arrowlake"});
  EXPECT_EQ(Native["verdict"], "ok");
  EXPECT_EQ(Native["changes"], "[]");
  EXPECT_THAT(Native.Notes, HasSubstr("with clang 22"));
  EXPECT_EQ(Answer(Loop, Old, {"-O2", "-march=arrowlake"})["verdict"], "unsupported");
  std::string Local = save("a.c", "void g(int *); void f(int *p) { int a[4]; g(a); *p = a[1]; }");
  Answer Adapted(Local, Old, {"-O2", "-march=haswell", "-mno-fma"});
  EXPECT_EQ(Adapted["verdict"], "ok") << Adapted["title"];
  EXPECT_THAT(Adapted["changes"], AllOf(HasSubstr("printed the IR"), HasSubstr("-avx10.1")));
}

TEST_F(Pastes, AFeatureThatTheProgramUsesIsNotDropped) {
  LF_NEED_LLVM(TC, "16");
  auto VerdictOf = [&](const char *Body) {
    return Answer(
        save("a.ll", Twine("define i32 @f(i32 %a, i32 %b) \"target-features\"=\"+ndd\" {\n") +
                         Body + "\n}\n"),
        TC)["verdict"];
  };
  EXPECT_EQ(VerdictOf("%r = sub i32 %a, %b\nret i32 %r"), "unsupported");
  EXPECT_EQ(VerdictOf("ret i32 %a"), "ok");
}

TEST_F(Pastes, AReducedTestStillPassesWhereTheInputDid) {
  LF_NEED_LLVM(Bad, "19");
  LF_NEED_LLVM(Good, "22");
  EXPECT_THAT(reduce(paste("a64-vls-fptrunc-bf16.ll"), Bad), HasSubstr("+bf16"));
  EXPECT_EQ(Answer(TestPath, Good)["verdict"], "ok");
  EXPECT_EQ(Answer(TestPath, Bad)["verdict"], "crash");
}

TEST_F(Pastes, ABundleBecomesATest) {
  LF_NEED_LLVM(TC, "22");
  EXPECT_THAT(reduce(paste("x86-nosse2-bundle.sh"), TC), HasSubstr("Access past stack top"));
  EXPECT_EQ(Answer(TestPath, TC)["verdict"], "crash");
  llvm::json::Object Triaged =
      runLanefuzz({"triage", paste("x86-nosse2-bundle.log"), paste("x86-nosse2-bundle.sh"),
                   "--llvm", TC.path(), "--json"})
          .json();
  ASSERT_EQ(Triaged.getArray("modules")->size(), 1U);
  const llvm::json::Object &Module = *Triaged.getArray("modules")->front().getAsObject();
  EXPECT_EQ(Module.getObject("result")->getBoolean("as_reported"), true);
}

TEST_F(Pastes, TheOptimizersBugGetsItsPassAndAnOptTest) {
  LF_NEED_LLVM(TC, "22");
  std::string Program = paste("cpp-xor-key-vectorizer.cc");
  Answer Got(Program, TC);
  EXPECT_EQ(Got["verdict"], "wrong-code");
  EXPECT_EQ(Got["culprit"], "optimizer");
  EXPECT_EQ(Got["pass"], "loop-vectorize");
  EXPECT_EQ(Answer(Program, TC, {"-O2", "-fno-vectorize"})["verdict"], "ok");
  EXPECT_THAT(reduce(Program, TC), HasSubstr("; RUN: opt -passes=loop-vectorize"));
  EXPECT_EQ(Answer(TestPath, TC)["verdict"], "wrong-code");
}

TEST_F(Pastes, ACrashInOptIsReducedToItsPass) {
  LF_NEED_LLVM(TC, "22");
  // LLVM has this pass for testing its own crash reports.
  std::string Test = reduce(save("a.md", "opt -passes='function(sroa,trigger-crash-function,dce)'\n"
                                         "define i8 @f(i8 %a) {\n  ret i8 %a\n}\n"),
                            TC);
  EXPECT_THAT(Test,
              testing::ContainsRegex("^; RUN: opt '?-passes=(function.)?trigger-crash-function"));
  EXPECT_EQ(Answer(TestPath, TC)["culprit"], "optimizer");
}

TEST_F(Pastes, MIRIsReducedByTheReleasesOwnReducer) {
  LF_NEED_LLVM(TC, "19");
  std::string MIR =
      runProgram({TC.Llc, "-mtriple=s390x-linux-gnu", "-mcpu=zEC12", "-disable-machine-dce",
                  "-stop-before=register-coalescer", "-simplify-mir"},
                 "define i64 @f(ptr %p) {\n  %a = load i136, ptr %p\n  %b = lshr i136 %a, 32\n"
                 "  br label %out\nout:\n  %c = trunc i136 %b to i64\n  ret i64 %c\n}\n")
          .Out;
  TestPath = Folder.path("test.mir");
  std::string Test = reduce(save("a.md", "llc -mcpu=zEC12 -run-pass=register-coalescer "
                                         "-verify-machineinstrs a.mir\n```\n" +
                                             MIR + "```\n"),
                            TC);
  EXPECT_THAT(Test, AllOf(testing::StartsWith("# RUN: llc"), HasSubstr("\n# LLVM 19")));
  EXPECT_LT(StringRef(Test).split("body:").second.size(),
            StringRef(MIR).split("body:").second.size());
  EXPECT_EQ(Answer(TestPath, TC)["verdict"], "bad-machine-code");
}

TEST_F(Pastes, AnUndefinedProgramIsItsOwnFault) {
  LF_NEED_LLVM(TC, "22");
  // The optimizer folds the overflow away, so only the unoptimized IR shows it.
  Answer Got(save("a.c", "int main(void) { int a = 2147483647; if (a + 1 > a) return 1; }"), TC);
  EXPECT_EQ(Got["verdict"], "inconclusive");
  EXPECT_EQ(Got["culprit"], "program");
}

TEST_F(Pastes, RustIsCompiledWithItsCommand) {
  LF_NEED_LLVM(TC, "22");
  Answer Got(save("a.md", "```rust\npub fn triple(a: u32) -> u32 { a.wrapping_mul(3) }\n```\n"
                          "`rustc -O -C target-cpu=x86-64-v2 a.rs`\n"),
             TC);
  if (StringRef(Got.Notes).contains("none is installed"))
    GTEST_SKIP() << Got.Notes;
  EXPECT_EQ(Got["verdict"], "ok");
  EXPECT_THAT(Got["llc_args"], AllOf(HasSubstr("-mcpu=x86-64-v2"), HasSubstr("-O3")));
  EXPECT_THAT(
      Answer(save("b.md", "```rust\npub fn f() -> &'static str { env!(\"PATH\") }\n```"), TC).Notes,
      HasSubstr("reads $PATH"));
}

TEST_F(Pastes, OtherLanguagesAreToldHowToGetTheIR) {
  for (auto [Name, Advice] : {std::pair("a.zig", "-femit-llvm-ir"),
                              {"a.jl", "code_llvm"},
                              {"a.ispc", "--emit-llvm-text"}}) {
    ToolRun Run = runLanefuzz({"repro", save(Name, "f() {}")});
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Advice));
  }
}

TEST_F(Pastes, AReportsCommandWritesNothingAndLoadsNothing) {
  LF_NEED_LLVM(TC, "22");
  std::string Out = Folder.path("written"), Plugin = save("plugin.so", "no library");
  Answer Got(save("a.md", "```c\nint f(int a) { return a; }\n```\nclang -O1 -o " + Out +
                              " -MD -MF " + Out + " -save-temps -fplugin=" + Plugin +
                              " -fpass-plugin=" + Plugin + " -Xclang -load -Xclang " + Plugin +
                              " -mllvm -info-output-file=" + Out + " a.c"),
             TC);
  EXPECT_EQ(Got["verdict"], "ok"); // clang fails if it tries to load that plugin.
  EXPECT_THAT(Got.Notes, HasSubstr("dropped"));
  EXPECT_EQ(listFolder(Folder.path()).size(), 2U);
}

TEST_F(Pastes, NoFileIsReadWithoutAWarning) {
  LF_NEED_LLVM(TC, "22");
  std::string Private = save("private.txt", "1234567");
  for (const std::string &Line :
       {"#include \"" + Private + "\"", "#embed \"" + Private + "\" limit(1)",
        "#include <../.." + Private + ">"}) {
    std::string Program = "int f(void) { return\n" + Line + "\n; }\n";
    Answer Pasted(save("a.md", "```c\n" + Program + "```\n"), TC);
    EXPECT_THAT(Pasted["verdict"], AllOf(HasSubstr("no result"), HasSubstr("private.txt")));
    EXPECT_THAT(Answer(save("a.c", Program), TC).Notes,
                AllOf(HasSubstr("warning: the source reads"), HasSubstr("private.txt")));
  }
  std::string Assembly =
      "```c\nvoid f(void) { __asm__(\".incbin \\\"" + Private + "\\\"\"); }\n```";
  EXPECT_THAT(Answer(save("a.md", Assembly), TC).Notes, HasSubstr("assembly may read a file"));
}

/// Public reports, rewritten in their own forms. A row's verdict is what the report's own command
/// gives when it is run by hand.
class TrackerReport : public testing::TestWithParam<std::string> {};

TEST_P(TrackerReport, GetsItsAnswer) {
  llvm::SmallVector<StringRef> Row;
  StringRef(GetParam()).split(Row, '\t');
  LF_NEED_LLVM(TC, Row[1]);
  Answer Got(paste(("tracker/" + Row[0]).str()), TC);
  if (StringRef(Got.Notes).contains("rustc, and none is installed"))
    GTEST_SKIP() << Got.Notes;
  std::string Result =
      Got.Row.empty() ? Got.Notes
                      : llvm::formatv("{0}", llvm::json::Value(llvm::json::Object(Got.Row))).str();
  EXPECT_EQ(Got.Row.empty() ? "refused" : Got["verdict"], Row[2]) << Result;
  EXPECT_THAT(Result, HasSubstr(Row[3].str()));
  if (!Row[4].empty())
    EXPECT_THAT(Result, Not(HasSubstr(Row[4].str())));
}

Words trackerRows() {
  std::string Table = must(readFile(paste("tracker/expected.tsv")));
  Words Rows;
  for (StringRef Line : llvm::drop_begin(llvm::split(StringRef(Table).trim(), '\n')))
    Rows.push_back(Line.str());
  return Rows;
}

INSTANTIATE_TEST_SUITE_P(Pastes, TrackerReport, testing::ValuesIn(trackerRows()), [](auto &Info) {
  return asTestName(StringRef(Info.param).split('.').first);
});

} // namespace
} // namespace lanefuzz
