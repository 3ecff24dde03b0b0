// A miscompile on demand is the code of one program, checked against the IR of another.
#include "harness/exec/CodeChecker.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Executors.h"
#include "harness/exec/KernelCheck.h"
#include "harness/exec/Witness.h"
#include "harness/executor/ProcessExecutor.h"
#include "harness/ir/Parse.h"
#include "harness/runner/Compiler.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string kernel(const Twine &Body) {
  return ("define void @kernel(ptr %in, ptr %out) {\n" + Body + "\nret void\n}\n").str();
}

std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  EXPECT_TRUE(Text.contains(Old)) << Old.str();
  return llvm::join(llvm::split(Text, Old), New);
}

std::string assembly(const Twine &Text) {
  return ("call void asm sideeffect \"" + Text + "\", \"\"()").str();
}

const std::string Sum = kernel(R"(
  %a = load <8 x i16>, ptr %in, align 2
  %sum = add <8 x i16> %a, <i16 1, i16 1, i16 1, i16 1, i16 1, i16 7, i16 1, i16 1>
  store <8 x i16> %sum, ptr %out, align 2)");

class Checker : public testing::Test {
protected:
  void SetUp() override {
    LF_NEED_LLVM(Newest, "22");
    Tested.emplace(Newest, Limits());
  }

  std::string compile(StringRef IR) {
    ProcessResult Compiled = must(Tested->compile({IR.str(), Tgt}));
    EXPECT_TRUE(Compiled.succeeded()) << Compiled.Err << IR.str();
    return Compiled.Out;
  }

  std::unique_ptr<llvm::Module> parse(StringRef IR) {
    return must(parseIR(IR, Context, Tgt.Triple));
  }

  Outcome check(StringRef IR, StringRef CompiledAs = {}, std::optional<int> ExpectExit = {}) {
    return must(Judge.check(*parse(IR), {IR.str(), Tgt},
                            compile(CompiledAs.empty() ? IR : CompiledAs), ExpectExit));
  }

  /// As the documentation tells users to.
  int runAlone(const std::string &Test, const Toolchain &With) {
    ScratchFolder Folder = must(ScratchFolder::create());
    std::vector<std::string> Llc = Tgt.args();
    Llc.insert(Llc.begin(), {With.Llc, "-filetype=obj", "-o", Folder.path("t.o")});
    ToolRun Compiled = runProgram(Llc, Test);
    EXPECT_EQ(Compiled.Exit, 0) << Compiled.Err << Test;
    ToolRun Linked = runProgram({"clang-22", "-no-pie", "--rtlib=compiler-rt", Folder.path("t.o"),
                                 "-lm", "-o", Folder.path("t")});
    EXPECT_EQ(Linked.Exit, 0) << Linked.Err;
    return runProgram({Folder.path("t")}).Exit;
  }

  /// Checks the signature, and that the driver tells the wrong code from the right.
  std::pair<Outcome, std::string> expectCaught(const std::string &Right, const std::string &Wrong,
                                               StringRef Signature) {
    Outcome Result = check(Right, Wrong);
    EXPECT_EQ(Result.Sig.Text, Signature.str()) << Result.Hint;
    if (!Result.Input)
      return {Result, ""};
    std::string Driver = must(driverFor(*parse(Right), Tgt, *Result.Input));
    EXPECT_EQ(runAlone(Right + Driver, Tested->toolchain()), 0) << Driver;
    EXPECT_NE(runAlone(Wrong + Driver, Tested->toolchain()), 0) << Driver;
    return {Result, Driver};
  }

  Target Tgt{DefaultTriple, "x86-64-v2"};
  llvm::LLVMContext Context;
  std::optional<Compiler> Tested;
  CodeChecker Judge;
};

TEST_F(Checker, PassesRightCodeInEveryCodeModel) {
  for (const char *Flag : {"-code-model=small", "-code-model=large", "-relocation-model=pic"}) {
    Tgt.Flags = {Flag};
    Outcome Result = check(kernel(R"(
      %a = load <4 x bfloat>, ptr %in
      %b = load <4 x bfloat>, ptr @g
      %c = frem <4 x bfloat> %a, %b
      store <4 x bfloat> %c, ptr @g
      store <4 x bfloat> %c, ptr %out)") +
                           "@g = global <4 x bfloat> splat (bfloat 3.0)");
    EXPECT_EQ(Result.Result, Verdict::Ok) << Result.Log;
    EXPECT_TRUE(Result.ran()) << Result.Hint;
  }
}

TEST_F(Checker, ShowsAWrongValueByLane) {
  auto [Result, Driver] =
      expectCaught(Sum, replaced(Sum, "i16 7", "i16 6"), "wrong-code: wrong value");
  EXPECT_TRUE(Result.Sig.Broad);
  EXPECT_EQ(Result.Sig.Title, "wrong value: <8 x i16> from add");
  for (const char *Part : {"%a = load of <8 x i16>", "input", "expected", "actual", "Lane 5 is"})
    EXPECT_THAT(Result.Log, HasSubstr(Part));
  EXPECT_THAT(Driver, Not(HasSubstr("mmap")));
  EXPECT_THAT(Driver, Not(HasSubstr("module asm")));
}

TEST_F(Checker, TakesItsDriverBack) {
  Outcome Result = check(Sum, replaced(Sum, "i16 7", "i16 6"));
  ASSERT_TRUE(Result.Input);
  std::string Test = Sum + must(driverFor(*parse(Sum), Tgt, *Result.Input));
  EXPECT_EQ(withoutDriver({Test, Tgt}).IR, Sum);
  for (const std::string &Saved : {Test, replaced(Test, "\n", "\r\n")}) {
    Case Back = withoutDriver({Saved, Tgt});
    ASSERT_TRUE(Back.Input);
    EXPECT_EQ(Back.Input->Input.Given, Result.Input->Input.Given);
    EXPECT_EQ(Back.Input->Input.Seed, Result.Input->Input.Seed);
  }
  EXPECT_FALSE(withoutDriver({Sum, Tgt}).Input);
  EXPECT_TRUE(check(Test).ran());
}

TEST_F(Checker, WritesADriverThatEveryReleaseRuns) {
  Witness Everything{.Needs = Witness::GuardPages | Witness::Registers | Witness::TimeLimit};
  std::string Test = Sum + must(driverFor(*parse(Sum), Tgt, Everything));
  for (const Toolchain &Release : installedToolchains())
    EXPECT_EQ(runAlone(Test, Release), 0) << Release.Version;
}

TEST_F(Checker, PresetsMaskRegisters) {
  Tgt.CPU = "skylake-avx512";
  std::string Zero = kernel("store i64 0, ptr %out");
  EXPECT_FALSE(
      compile(Zero + must(driverFor(*parse(Zero), Tgt, {.Needs = Witness::Registers}))).empty());
  if (Error Why = Executors().choose({Tgt}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  std::string Stale = kernel(assembly("kmovq %k5, (%rsi)"));
  if (check(Zero).RanOn == NativeExecutor)
    expectCaught(Zero, Stale, "wrong-code: wrong value");
  EXPECT_THAT(check(Zero, Stale).Log, HasSubstr("registers"));
}

TEST_F(Checker, CatchesAStaleRegister) {
  auto [Result, Driver] =
      expectCaught(kernel("store i64 0, ptr %out"), kernel(assembly("movhps %xmm13, (%rsi)")),
                   "wrong-code: wrong value");
  EXPECT_THAT(Result.Log, HasSubstr("registers"));
  EXPECT_THAT(Driver, HasSubstr("module asm"));
}

TEST_F(Checker, CatchesStrayWrites) {
  std::string Ends = "store i8 1, ptr %out\n%far = getelementptr i8, ptr %out, i64 2\n"
                     "store i8 1, ptr %far\n";
  for (const char *Offset : {"1", "3", "-300"})
    expectCaught(kernel(Ends),
                 kernel(Ends + "%stray = getelementptr i8, ptr %out, i64 " + Offset +
                        "\nstore i8 0, ptr %stray"),
                 "wrong-code: stray write");
}

TEST_F(Checker, CatchesAReadOfAMaskedOffLane) {
  StringRef Store = "\n%low = extractelement <4 x i32> %v, i32 1\nstore i32 %low, ptr %out";
  for (const char *Mask : {"i1 1, i1 1, i1 1, i1 0", "i1 0, i1 1, i1 1, i1 1"}) {
    auto [Result, Driver] = expectCaught(
        kernel(Twine("%v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %in, <4 x i1> <") +
               Mask + ">, <4 x i32> poison)" + Store),
        kernel("%v = load volatile <4 x i32>, ptr %in, align 4" + Store), "wrong-code: fault");
    EXPECT_EQ(Result.Sig.Title, "fault beside llvm.masked.load of <4 x i32>");
  }
}

TEST_F(Checker, SurvivesCodeThatDoesNotReturn) {
  EXPECT_EQ(check(Sum, kernel(assembly("1: jmp 1b"))).Sig.Text, "wrong-code: endless loop");
  EXPECT_EQ(check(Sum, kernel(assembly("ud2"))).Sig.Text, "wrong-code: illegal instruction");
  EXPECT_EQ(check(Sum, kernel(assembly("xor %esp, %esp"))).Sig.Text, "wrong-code: fault");
  EXPECT_EQ(check(Sum, kernel(assembly("1: call 1b"))).Sig.Text, "wrong-code: stray write");
  EXPECT_EQ(check(Sum).Result, Verdict::Ok);
}

TEST_F(Checker, AllowsNoSystemCall) {
  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Path = Folder.path("made");
  Outcome Result =
      check(Sum, kernel(assembly("lea 1f(%rip), %rdi; mov $$448, %esi; mov $$83, %eax; syscall; "
                                 "ret; 1: .asciz \\22" +
                                 Path + "\\22"))); // mkdir
  EXPECT_THAT(Result.Log, HasSubstr("tried to make a system call"));
  EXPECT_FALSE(llvm::sys::fs::exists(Path));
}

TEST_F(Checker, OutlivesTheThreadThatStartedItsChild) {
  std::string Object = compile(Sum);
  auto M = parse(Sum);
  auto Runs = [&] { return must(Judge.check(*M, {Sum, Tgt}, Object)).ran(); };
  std::thread([&] { EXPECT_TRUE(Runs()); }).join();
  EXPECT_TRUE(Runs());
}

TEST_F(Checker, SaysWhyItOnlyCompiled) {
  auto Why = [&](StringRef IR, StringRef CompiledAs = {}) {
    Outcome Result = check(IR, CompiledAs);
    EXPECT_EQ(Result.Result, Verdict::Ok);
    EXPECT_FALSE(Result.ran());
    EXPECT_NE(Result.WhyNotRun, NotRun::NoReason);
    EXPECT_EQ(isCheckable(*parse(IR), {IR.str(), Tgt}), !CompiledAs.empty());
    return Result.Hint;
  };
  EXPECT_THAT(Why("define void @f() { ret void }"), HasSubstr("neither"));
  EXPECT_THAT(Why(kernel("store i8 poison, ptr %out")), HasSubstr("poison"));
  EXPECT_THAT(Why(replaced(Sum, ") {", ") \"lanefuzz-compile-only\" {")), HasSubstr("marked"));
  EXPECT_THAT(Why(Sum, kernel("call void @absent()") + "declare void @absent()"),
              HasSubstr("absent"));
  Tgt.Flags = {"-fp-contract=fast"};
  EXPECT_THAT(Why(Sum), HasSubstr("-fp-contract"));
  Tgt = {"x86_64-pc-windows-msvc"};
  EXPECT_THAT(Why(Sum), HasSubstr("windows"));
  Tgt = {DefaultTriple, "", {"+xop", "+avx512fp16"}};
  EXPECT_EQ(check(Sum).WhyNotRun, NotRun::NoExecutor);
  EXPECT_THAT(check(Sum).Hint, HasSubstr("this CPU lacks"));
}

TEST_F(Checker, NeverBlamesCodeForUndefinedBehaviour) {
  std::string Divides = replaced(Sum, "add <8 x i16> %a,", "udiv <8 x i16> %a, %a ;");
  Outcome Result = check(Divides);
  EXPECT_EQ(Result.Result, Verdict::Inconclusive);
  EXPECT_THAT(Result.Hint, HasSubstr("division by zero in @kernel: %sum = udiv"));
  EXPECT_FALSE(isCheckable(*parse(Divides), {Divides, Tgt}));
}

TEST_F(Checker, KeepsADivergenceFromHidingARealBug) {
  std::string Right = kernel(R"(
    %bits = load <16 x i32>, ptr %in
    %tiny = lshr <16 x i32> %bits, splat (i32 9)
    %f = bitcast <16 x i32> %tiny to <16 x float>
    %b = fptrunc <16 x float> %f to <16 x bfloat>
    store <16 x bfloat> %b, ptr %out)");
  std::string Flushing =
      replaced(Right, "store <16 x bfloat> %b", "store <16 x i16> splat (i16 0)");
  auto M = parse(Right);
  const llvm::Function &Kernel = *M->getFunction("kernel");
  auto Signature = [&](StringRef CompiledAs, StringRef Feature) {
    return must(checkKernel(*makeNativeExecutor(), must(linkObjects({compile(CompiledAs)})), Kernel,
                            std::get<0>(planTrials(Kernel, nullptr)),
                            architectureOf({}).divergencesIn("", {Feature})))
        .Sig;
  };
  EXPECT_EQ(Signature(Flushing, "avx512bf16").Text, "wrong-code: bfloat subnormal flushed to zero");
  EXPECT_FALSE(Signature(Flushing, "avx512bf16").Broad);
  EXPECT_EQ(Signature(Flushing, "avx2").Text, "wrong-code: wrong value");
  EXPECT_EQ(Signature(replaced(Flushing, "(i16 0)", "(i16 256)"), "avx512bf16").Text,
            "wrong-code: wrong value");
}

TEST_F(Checker, NamesTheBfloatHelperMismatchOfStrictCode) {
  std::string Plain = kernel(R"(
    %mask = load <2 x i1>, ptr %out
    %v = call <2 x bfloat> @llvm.masked.load.v2bf16.p0(ptr %in, <2 x i1> %mask,
                                                       <2 x bfloat> zeroinitializer)
    store <2 x bfloat> %v, ptr %out)");
  EXPECT_EQ(check(replaced(Plain, ") {", ") strictfp {")).Sig.Text,
            "wrong-code: strictfp code takes a bfloat from the wrong register");
  EXPECT_FALSE(check(Plain).Sig.Broad);
}

TEST_F(Checker, NamesDoubleRoundingInMain) {
  Outcome Result = check(R"(@n = global i32 16842753
    define i32 @main() {
      %n = load volatile i32, ptr @n
      %b = sitofp i32 %n to bfloat
      %bits = bitcast bfloat %b to i16
      %r = zext i16 %bits to i32
      ret i32 %r
    })");
  EXPECT_EQ(Result.Sig.Text, "wrong-code: conversion to half or bfloat rounds twice");
  EXPECT_THAT(Result.Log, HasSubstr("main returned 128. It should return 129."));
  EXPECT_THAT(Result.Hint, StartsWith("known divergence: "));
}

TEST_F(Checker, TakesTheExitStatusFromTheUserWhereItMust) {
  StringRef Opaque = R"(define i32 @main() {
    %r = call i32 asm "mov $$3, $0", "=r"()
    ret i32 %r
  })";
  EXPECT_THAT(check(Opaque).Hint, HasSubstr("--expect-exit"));
  EXPECT_TRUE(check(Opaque, {}, 3).ran());
  EXPECT_EQ(check(Opaque, {}, 3).Result, Verdict::Ok);
  EXPECT_EQ(check(Opaque, {}, 0).Sig.Title, "main returned 3, not 0");
}

TEST_F(Checker, RunsWhatClangEmits) {
  StringRef Source = R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    struct Pair { char tag; double value; long rest[4]; };
    static short table[100];
    __attribute__((noinline)) void scale(int *to, const short *from, int n) {
      for (int i = 0; i < n; ++i) to[i] += from[i] * from[n - 1 - i];
    }
    __attribute__((noinline)) int weigh(struct Pair p) { return p.tag + p.value * 2.5; }
    int main(int argc, char **argv) {
      int *sums = calloc(100, sizeof *sums);
      for (int i = 0; i < 100; ++i) table[i] = i * 37 % 101 - 50 * argc;
      scale(sums, table, 100);
      unsigned hash = weigh((struct Pair){argc, 4.0});
      for (int i = 0; i < 100; ++i)
        switch (sums[i] & 3) {
        case 0: hash = hash * 31 + sums[i]; break;
        case 1: hash ^= hash >> 3; break;
        default: hash += strlen("four");
        }
      printf("%u\n", hash);
      free(sums);
      exit(hash % 251);
    })";
  for (const char *Level : {"-O0", "-O2"}) {
    ToolRun Clang =
        runProgram({"clang-22", "-xc", Level, "-g", "-S", "-emit-llvm", "-o", "-", "-"}, Source);
    Outcome Result = check(Clang.Out);
    EXPECT_EQ(Result.Result, Verdict::Ok) << Result.Log << Result.Hint;
    EXPECT_TRUE(Result.ran()) << Result.Hint;
  }
}

} // namespace
} // namespace lanefuzz
