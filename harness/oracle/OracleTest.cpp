#include "harness/testing/ScriptedOracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

const Case Doubles{R"(
define void @kernel(ptr %p) {
  %a = load i32, ptr %p
  %b = add i32 %a, %a
  store i32 %b, ptr %p
  ret void
})",
                   {DefaultTriple}};

TEST(Oracle, SaysWhatItChecked) {
  LF_NEED_LLVM(TC, "22");
  Oracle Judge(TC, {});
  EXPECT_EQ(must(Judge.judge(Doubles)).RanOn, NativeExecutor);
  for (JudgeOptions NoRun : {JudgeOptions{.Execute = false}, {.Output = Emit::Assembly}}) {
    Outcome Seen = must(Judge.judge(Doubles, NoRun));
    EXPECT_EQ(Seen.Result, Verdict::Ok);
    EXPECT_NE(Seen.Code, "");
    EXPECT_EQ(Seen.resultFor(Verdict::WrongCode), Verdict::Unsupported);
  }
  EXPECT_EQ(must(Judge.judge({"@g = global i32 0", Doubles.Tgt})).WhyNotRun, NotRun::NoEntryPoint);
  EXPECT_EQ(must(Judge.judge({Doubles.IR, {"powerpc64le-linux-gnu"}})).WhyNotRun,
            NotRun::NoExecutor);
}

TEST(Oracle, SaysWhatAReleaseLacks) {
  LF_NEED_LLVM(Old, "16");
  Oracle Judge(Old, {});
  EXPECT_EQ(must(Judge.judge({Doubles.IR, {DefaultTriple, "znver5"}})).Lacks, Lack::Processor);
  EXPECT_EQ(must(Judge.judge({"@g = global <2 x i8> splat (i8 1)", Doubles.Tgt})).Lacks,
            Lack::Syntax);
  Case Newer{"declare i8 @llvm.scmp.i8.i8(i8, i8)\ndefine i8 @f(i8 %a) {\n"
             "%c = call i8 @llvm.scmp.i8.i8(i8 %a, i8 1)\nret i8 %c\n}",
             Doubles.Tgt};
  for (Emit Output : {Emit::Object, Emit::Assembly})
    EXPECT_EQ(must(Judge.judge(Newer, {.Output = Output})).Lacks, Lack::Intrinsic);
}

TEST(Oracle, ACompilerThatWritesNoObjectHasNotPassed) {
  LF_NEED_LLVM(Real, "22");
  for (StringRef Writes : {"", "echo text > \"${@: -1}\"", "printf '\\177ELF' > \"${@: -1}\""}) {
    ScratchFolder Folder = must(ScratchFolder::create());
    std::string Llc = writeScript(Folder, "llc",
                                  "#!/bin/bash\n[[ $1 == --version ]] && exec " + Real.Llc +
                                      " \"$@\"\n" + Writes + "\nexit 0\n");
    Outcome Seen = must(Oracle(must(findToolchain(Llc)), {}).judge(Doubles, {.Execute = false}));
    EXPECT_EQ(Seen.Result, Verdict::Inconclusive) << Writes.str();
    EXPECT_EQ(Seen.Sig.Text, "inconclusive: the compiler wrote no object");
  }
}

TEST(Oracle, DataThatPassesTheOutputLimitIsNoBug) {
  LF_NEED_LLVM(TC, "22");
  Case Large{"@g = global {i8, [3000000 x i8]} {i8 1, [3000000 x i8] zeroinitializer}",
             Doubles.Tgt};
  EXPECT_EQ(must(Oracle(TC, {.Output = 1 << 20}).judge(Large)).Result, Verdict::Inconclusive);
}

TEST(Oracle, AFailureCountsOnlyIfItRepeats) {
  unsigned Runs = 0;
  ScriptedOracle Judge({}, [&](const Toolchain &, const Case &, const JudgeOptions &) {
    return Runs++ % 2 ? Outcome() : ScriptedOracle::failure(Verdict::BadMachineCode, "sometimes");
  });
  Outcome Seen = must(Judge.judge({}));
  EXPECT_TRUE(Seen.Flaky);
  EXPECT_EQ(Seen.Result, Verdict::Inconclusive);
  EXPECT_EQ(must(Judge.judge({}, {.Repeat = false})).Result, Verdict::BadMachineCode);
}

} // namespace
} // namespace lanefuzz
