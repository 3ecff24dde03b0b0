// Kernels, main, and the sandbox.
#include "harness/arch/Architecture.h"
#include "harness/exec/CheckerFixture.h"
#include "harness/exec/Executors.h"
#include "harness/exec/FunctionCheck.h"
#include "harness/executor/ProcessExecutor.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string Sum = kernel(R"(
  %a = load <8 x i16>, ptr %in, align 2
  %sum = add <8 x i16> %a, <i16 1, i16 1, i16 1, i16 1, i16 1, i16 7, i16 1, i16 1>
  store <8 x i16> %sum, ptr %out, align 2)");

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

TEST_F(Checker, PassesCallsThroughTheGlobalOffsetTable) {
  Tgt.Flags = {"-relocation-model=pic"};
  expectRight(R"(declare float @floorf(float) nonlazybind
    define float @f(float %x) { %r = call float @floorf(float %x) nobuiltin  ret float %r })");
}

TEST_F(Checker, ShowsAWrongValueByLane) {
  Outcome Result = expectCaught(Sum, replaced(Sum, "i16 7", "i16 6")).first;
  EXPECT_TRUE(Result.Sig.Broad);
  EXPECT_EQ(Result.Sig.Title, "wrong value: <8 x i16> from add");
  for (const char *Part : {"%a = load of <8 x i16>", "input", "expected", "actual", "Lane 5 is"})
    EXPECT_THAT(Result.Log, HasSubstr(Part));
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
  for (const std::string &Program : {Sum, std::string(R"(
    %pair = type { i3, <2 x half> }
    @outside = external global i32
    @text = constant [4 x i8] c"%d\0A\00"
    declare i32 @printf(ptr, ...)
    define internal fastcc %pair @f(%pair %p, ptr byval(%pair) %q, ptr %r) {
      %odd = load i33, ptr %r
      %n = load i32, ptr @outside
      call i32 (ptr, ...) @printf(ptr @text, i32 %n)
      ret %pair %p
    })")}) {
    std::string Test = Program + must(driverFor(*parse(Program), Tgt, {.Loops = true}));
    for (const Toolchain &Release : installedToolchains())
      EXPECT_EQ(runAlone(Test, Release), 0) << Release.Version;
  }
}

TEST_F(Checker, PresetsMaskRegisters) {
  Tgt.CPU = "skylake-avx512";
  std::string Zero = kernel("store i64 0, ptr %out");
  EXPECT_FALSE(compile(Zero + must(driverFor(*parse(Zero), Tgt, {}))).empty());
  if (Error Why = Executors().choose({Tgt}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  std::string Stale = kernel(assembly("kmovq %k5, (%rsi)"));
  if (check(Zero).RanOn == NativeExecutor)
    expectCaught(Zero, Stale, "wrong-code: wrong value");
  EXPECT_THAT(check(Zero, Stale).Log, HasSubstr("registers"));
}

TEST_F(Checker, CatchesAStaleRegister) {
  Outcome Result =
      expectCaught(kernel("store i64 0, ptr %out"), kernel(assembly("movhps %xmm13, (%rsi)")))
          .first;
  EXPECT_THAT(Result.Log, HasSubstr("registers"));
}

TEST_F(Checker, WritesATestThatDoesNotDependOnLuck) {
  // Each of these goes wrong for one alignment of the stack in four, or for one bit of an address.
  for (const char *Source :
       {"mov %rsp, %rax; and $$48, %eax; cmp $$16, %eax; sete (%rsi)",
        "mov %rsp, %rax; and $$48, %eax; cmp $$48, %eax; sete (%rsi)", "bt $$19, %rsp; setc (%rsi)",
        "bt $$31, %rsi; setc (%rsi)", "mov 200(%rsp), %al; mov %al, (%rsi)"})
    expectCaught(kernel("store i8 0, ptr %out"), kernel(assembly(Source)));
  EXPECT_THAT(
      check(kernel("store i8 0, ptr %out"), kernel(assembly("bt $$5, %rsp; setc (%rsi)"))).Log,
      HasSubstr("alignment of the stack"));
}

TEST_F(Checker, DoesNotTakeInfinityForANaN) {
  std::string Right = kernel(R"(
    %n = fptrunc <2 x double> <double 1.0, double 0x7FF0000000000001> to <2 x float>
    %m = fneg <2 x float> %n
    %v = bitcast <2 x float> %m to i64
    store i64 %v, ptr %out)");
  Outcome Result =
      expectCaught(Right, replaced(Right, "0x7FF0000000000001", "0x7FF0000000000000")).first;
  EXPECT_THAT(Result.Log, HasSubstr("(NaN)"));
}

TEST_F(Checker, GivesAPaddedInputThroughAStoreOfItsType) {
  std::string Right =
      kernel("%x = load i33, ptr %in\n%y = zext i33 %x to i64\nstore i64 %y, ptr %out");
  std::string Wrong = replaced(Right, "zext", "sext");
  EXPECT_THAT(expectCaught(Right, Wrong).second, HasSubstr("store volatile i33"));
  // A compiler whose stores fill the padding in another way may rely on that in its loads.
  Tgt.OptLevel = 1;
  EditCompanion = [](const std::string &IR) {
    return replaced(replaced(IR, "store volatile i33 ", "store i40 u0xFE00000000 ;"), ", ptr int",
                    "\n, ptr int");
  };
  EXPECT_EQ(check(Right, Wrong).WhyNotRun, NotRun::Incomplete);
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
  auto Runs = [&] { return checkObject({Sum, Tgt}, Object).ran(); };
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
  EXPECT_THAT(Why("declare void @f()"), HasSubstr("no function"));
  EXPECT_THAT(Why("define private i8 @f() { ret i8 1 }"), HasSubstr("no symbol"));
  EXPECT_THAT(Why("define float @floorf(float %x) { ret float %x }"), HasSubstr("C library"));
  EXPECT_THAT(Why("define i8 @f(i8 %x) { %r = udiv i8 %x, 0  ret i8 %r }"),
              HasSubstr("undefined behaviour on every input"));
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
    TrialSource Trials(Kernel, nullptr, {4, 10'000}, false);
    EXPECT_FALSE(Trials.start());
    return must(checkFunction({*makeNativeExecutor(), must(linkObjects({compile(CompiledAs)})),
                               architectureOf({}).divergencesIn("", {Feature})},
                              Trials))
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

TEST_F(Checker, ComparesAllThatMainDoes) {
  std::string Main = R"(
    @format = private constant [26 x i8] c"RUN: %5d|%-4hhx|%.2f %s\0A\00\00"
    @word = private constant [3 x i8] c"ok\00"
    @table = internal global [4 x i16] [i16 1, i16 2, i16 3, i16 4]
    declare i32 @printf(ptr, ...)
    declare void @exit(i32)
    define i64 @main() {
      call i32 (ptr, ...) @printf(ptr @format, i32 -17, i32 511, double 2.5, ptr @word)
      store i16 77, ptr getelementptr (i16, ptr @table, i64 2)
      ; the end
      ret i64 259
    })";
  EXPECT_THAT(expectCaught(Main, replaced(Main, "-17", "-18")).first.Log,
              HasSubstr("expected \"RUN:   -17|ff  |2.50 ok\""));
  EXPECT_EQ(expectCaught(Main, replaced(Main, "259", "260")).first.Sig.Title,
            "main returned 4, not 3");
  expectCaught(Main, replaced(Main, "; the end", "store i16 0, ptr @table"),
               "wrong-code: stray write");
  Main = replaced(Main, "; the end", "call void @exit(i32 9)");
  EXPECT_THAT(expectCaught(Main, replaced(Main, "77", "78")).first.Log, HasSubstr("of @table"));
}

TEST_F(Checker, DoesNotCallRightWhatItCouldNotCompare) {
  for (const char *IR : {
           R"(@f = constant [3 x i8] c"%p\00"
              declare i32 @printf(ptr, ...)
              define i32 @main() { call i32 (ptr, ...) @printf(ptr @f, ptr @f)  ret i32 0 })",
           R"(@g = private global i8 0
              define i32 @main() { store i8 1, ptr @g  ret i32 0 })",
           R"(declare ptr @malloc(i64)
              define i8 @f(ptr %p) { %m = call ptr @malloc(i64 1)  store ptr %m, ptr %p  ret i8 0 })",
           R"(define i8 @f(float %x, ptr %p) { %r = fdiv fast float 1.0, %x  store float %r, ptr %p
                                               ret i8 0 })",
           R"(declare void @other()
              define i8 @f(i1 %c) { br i1 %c, label %a, label %b
                                    a: call void @other()  br label %b
                                    b: ret i8 0 })"}) {
    Outcome Result = check(IR);
    EXPECT_EQ(Result.WhyNotRun, NotRun::Incomplete) << IR << Result.Hint;
    EXPECT_FALSE(Result.ran());
  }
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
