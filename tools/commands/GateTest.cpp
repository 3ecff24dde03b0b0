// `fuzz --baseline`, `fuzz --known`, and campaigns whose compiler changes.
#include "fuzz/coverage/Blocks.h"
#include "harness/store/Store.h"
#include "harness/symbols/FunctionMap.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using Words = std::vector<std::string>;
namespace fs = llvm::sys::fs;

class Gate : public testing::Test {
protected:
  ToolRun fuzz(const std::string &LLVM, const Words &More, const std::string &Out = "out") const {
    Words Args = {"fuzz", "--llvm",   LLVM,  "--out",  Folder.path(Out), "--fail-on-new", "--jobs",
                  "1",    "--family", "int", "--mcpu", "x86-64",         "--seed",        "1"};
    llvm::append_range(Args, More);
    return runLanefuzz(Args);
  }

  /// An llc that first runs Fault, in which $in is the text of the input.
  std::string faulty(const Twine &Name, const Twine &Fault) const {
    return writeScript(Folder, Name,
                       "#!/bin/bash\ncrash() { echo \"LLVM ERROR: $1\" >&2; kill -ABRT $$; }\n"
                       "if [[ $* == *-filetype=obj* ]]; then\nin=$(<input.ll)\n" +
                           Fault + "\nfi\nexec " + Real.Llc + " \"$@\"\n");
  }

  /// A copy of the real LLVM in which Function returns true at once.
  std::string withBadPatch(StringRef Function) const {
    const LibraryFunction F = *must(FunctionMap::load(Real)).named(Function).at(0);
    LibraryCode Code = must(LibraryCode::load(Real.Library));
    std::string Bytes = must(readFile(Real.Library)), Body = "\xb0\x01\xc3";
    Body.resize(F.Size, '\xcc');
    Bytes.replace(Code.FileOffset + F.Address - Code.Address, F.Size, Body);
    must(makeFolder(Folder.path("build/bin")));
    must(makeFolder(Folder.path("build/lib")));
    std::string Library = Folder.path("build/lib/" + llvm::sys::path::filename(Real.Library));
    must(writeFile(Library, Bytes));
    writeScript(Folder, "build/bin/llc", must(readFile(Real.Llc)));
    must(LibraryCode::load(Library, Code.Starts));
    return Folder.path("build");
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  Toolchain Real = must(findToolchain("22"));
};

TEST_F(Gate, StopsAMiscompileAndStaysRedUntilItIsFixed) {
  std::string Patched = withBadPatch("SelectionDAG::SignBitIsZero");
  ToolRun Run = fuzz(Patched, {"--baseline", "22", "--runs", "40", "--time", "20s", "--json"});
  ASSERT_EQ(Run.Exit, 1) << Run.Out << Run.Err;
  llvm::json::Object Summary = *Run.json().getObject("gate");
  EXPECT_EQ(*Summary.getArray("changed_functions"),
            llvm::json::Array{"SelectionDAG::SignBitIsZero"});
  EXPECT_GT(Summary.getInteger("reached_changed_code"), 0);
  EXPECT_GT(Summary.getInteger("compiled_differently"), 0);
  const llvm::json::Object &First = *Summary.getArray("regressions")->front().getAsObject();
  EXPECT_NE(First.getString("before"), First.getString("after"));
  std::string Test = First.getString("test")->str();
  EXPECT_EQ(runLanefuzz({"repro", Test, "--llvm", Patched}).Exit, 1);
  EXPECT_EQ(runLanefuzz({"repro", Test, "--llvm", "22"}).Exit, 0);

  ToolRun Again = fuzz(Patched, {"--baseline", "22", "--runs", "1", "--blind"});
  EXPECT_EQ(Again.Exit, 1);
  EXPECT_THAT(Again.Out, testing::AllOf(HasSubstr(Test), HasSubstr("--- before\n+++ after")));
  EXPECT_THAT(must(readFile(Folder.path("out/gate.md"))), HasSubstr("```diff"));
  ToolRun Fixed = fuzz("22", {"--baseline", "22", "--runs", "20"});
  EXPECT_EQ(Fixed.Exit, 0) << Fixed.Out;
  EXPECT_THAT(Fixed.Err, HasSubstr("no program compiled differently"));
}

TEST_F(Gate, WarnsIfNoProgramReachedThePatch) {
  ToolRun Run =
      fuzz(withBadPatch("DWARFVerifier::handleDebugLine"), {"--baseline", "22", "--runs", "20"});
  EXPECT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_THAT(Run.Out, HasSubstr("0 reached the changed code"));
  EXPECT_THAT(Run.Err, HasSubstr("no program reached the changed code"));
}

TEST_F(Gate, TellsANewCrashFromAnOldOneWithItsSignature) {
  std::string Old = "[[ $in == *' = mul '* ]] && crash planted\n";
  std::string Before = faulty("before", Old);
  Words Args = {"--baseline", Before, "--runs", "25", "--compile-only", "--no-reduce", "--json"};
  // The folder has the old bug already, from a campaign without a baseline.
  ASSERT_EQ(fuzz(Before, {"--runs", "25", "--compile-only", "--no-reduce"}).Exit, 1);
  ToolRun Same = fuzz(faulty("same", Old), Args);
  EXPECT_EQ(Same.Exit, 0) << Same.Err;
  EXPECT_GT(Same.json().getObject("gate")->getInteger("old_failures"), 0);
  EXPECT_EQ(fuzz(faulty("after", Old + "[[ $in == *' = xor '* ]] && crash planted"), Args).Exit, 1);
}

TEST_F(Gate, ComparesAWrapperWithTheFastPath) {
  ToolRun Run = fuzz(faulty("llc", ":"), {"--baseline", "22", "--runs", "10", "--json"});
  EXPECT_EQ(Run.json().getObject("gate")->getInteger("compiled_differently"), 0) << Run.Err;
  EXPECT_EQ(fuzz("22", {"--baseline", faulty("mute", "exit 0"), "--runs", "1"}).Exit, 2);
}

TEST_F(Gate, ASlowCompileIsNoDifference) {
  std::string Slow = faulty("slow", "end=$((${EPOCHREALTIME/./} + 600000))\n"
                                    "[[ $in == *@kernel* ]] &&\n"
                                    "while ((${EPOCHREALTIME/./} < end)); do :; done");
  for (const auto &[Tested, Baseline] :
       {std::pair<std::string, std::string>(Slow, "22"), {"22", Slow}}) {
    // A job's first compiles get longer limits, so only the last few of these pass theirs.
    ToolRun Run = fuzz(Tested, {"--baseline", Baseline, "--runs", "14", "--blind", "--json"});
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    EXPECT_EQ(Run.json().getObject("gate")->getInteger("compiled_differently"), 0);
  }
}

TEST_F(Gate, KnownTakesASuiteAndTellsBugsApartByTheirOperations) {
  must(makeFolder(Folder.path("suite")));
  must(writeFile(Folder.path("suite/mul.ll"), R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s
; FAILS-ON: 15+ crash: Do not know how to split the result of this operator
define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) {
  %r = mul <4 x i32> %a, %b
  ret <4 x i32> %r
})"));
  for (auto [Opcode, Exit] : {std::pair("mul", 0), std::pair("xor", 1)}) {
    std::string Llc = faulty(
        Opcode, Twine("[[ $in == *' = ") + Opcode +
                    " '* ]] && crash 'Do not know how to split the result of this operator!'");
    ToolRun Run = fuzz(Llc, {"--known", Folder.path("suite"), "--runs", "25", "--compile-only"},
                       std::string("out-") + Opcode);
    EXPECT_THAT(Run.Err, HasSubstr(Exit ? "\nnew " : "\nknown "));
    EXPECT_EQ(Run.Exit, Exit) << Run.Err;
  }
  EXPECT_THAT(fuzz("22", {"--known", Folder.path("out-mul/corpus")}).Err,
              HasSubstr("is not a campaign folder"));
}

TEST_F(Gate, ACampaignStopsWhenItsCompilerDies) {
  // The wrapper dies once the campaign has saved five programs.
  std::string Saved = Folder.path("all");
  for (auto [Fault, Reason] : {std::pair("exit 127", "exit code 127"),
                               std::pair("kill -SEGV $$", "a program that it compiled before")}) {
    ASSERT_FALSE(fs::remove_directories(Saved));
    std::string Llc = faulty("llc", "all=(" + Saved + "/*); ((${#all[@]} > 5)) && " + Fault);
    ToolRun Run = fuzz(Llc, {"--runs", "100", "--compile-only", "--save-all", Saved});
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Reason));
    EXPECT_THAT(must(Store::open(Folder.path("out"))).findings(), testing::IsEmpty());
  }
}

TEST(Snapshot, IsFuzzedWithCoverage) {
  LF_NEED_LLVM(Main, "main");
  ScratchFolder Out = must(ScratchFolder::create());
  ToolRun Run =
      runLanefuzz({"fuzz", "--llvm", "main", "--out", Out.path(), "--runs", "150", "--seed", "1",
                   "--jobs", "1", "--no-reduce", "--timeout", "2s", "--json"});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  llvm::json::Object Result = Run.json();
  EXPECT_GT(Result.getInteger("blocks"), 50000);
  EXPECT_GT(Result.getInteger("executed"), 10);
  for (const char *Refusal : {"unsupported", "invalid-ir"})
    EXPECT_LT(Result.getObject("counters")->getInteger(Refusal).value_or(0), 5) << Refusal;
}

TEST(Snapshot, RunsAndReducesItsOwnSyntax) {
  LF_NEED_LLVM(Main, "main");
  ScratchFolder Folder = must(ScratchFolder::create());
  constexpr StringRef IR = R"(define void @kernel(ptr %p, ptr %q) {
  %a = load float, ptr %p, align 1
  %b = fmul float %a, 1.000000e-01
  %c = fadd float %b, %a
  %m = call float @llvm.copysign.f32(float +inf, float %c)
  store float %m, ptr %q, align 1
  ret void
})";
  ToolRun Run = runLanefuzz({"repro", "-", "--llvm", "main", "--json"}, IR);
  EXPECT_EQ(Run.json().getArray("results")->front().getAsObject()->getBoolean("executed"), true);
  std::string Llc =
      writeScript(Folder, "llc",
                  "#!/bin/sh\ngrep -qs 'call.*copysign.*+inf' input.ll && kill -SEGV $$\nexec " +
                      Main.Llc + " \"$@\"\n");
  Run = runLanefuzz({"reduce", "-", "--llvm", Llc, "-o", Folder.path("test.ll")}, IR);
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_THAT(must(readFile(Folder.path("test.ll"))),
              testing::AllOf(HasSubstr("+inf"), testing::Not(HasSubstr("fmul"))));
}

} // namespace
} // namespace lanefuzz
