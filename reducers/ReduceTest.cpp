#include "reducers/Reduce.h"

#include "harness/exec/Witness.h"
#include "harness/testing/Testing.h"
#include "reducers/LitWriter.h"
#include "reducers/lit/Checks.h"

using namespace lanefuzz;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace {

/// LLVM 16 cannot select the conversion, and later releases can.
constexpr const char *ConvertInLoop = R"(
define internal <8 x i16> @blend(<8 x i16> %a, <8 x i16> %b) noinline {
  %less = icmp ult <8 x i16> %a, %b
  %r = select <8 x i1> %less, <8 x i16> %a, <8 x i16> undef
  ret <8 x i16> %r
}
define void @rows(ptr %in, ptr %out, i64 %n) nounwind {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds <8 x i16>, ptr %in, i64 %i
  %v = load <8 x i16>, ptr %at, align 2
  %w = add nsw <8 x i16> %v, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %m = call <8 x i16> @blend(<8 x i16> %v, <8 x i16> %w)
  %b = uitofp <8 x i16> %m to <8 x bfloat>
  store <8 x bfloat> %b, ptr %out, align 2
  store volatile i64 %i, ptr null
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
})";

constexpr const char *ConvertAndStore = R"(
define void @kernel(ptr %p, <8 x i32> %x) {
  %y = mul <8 x i32> %x, %x
  %b = sitofp <8 x i32> %y to <8 x bfloat>
  store <8 x bfloat> %b, ptr %p
  ret void
})";

Target cpu(StringRef Name) { return {.Triple = DefaultTriple, .CPU = Name.str()}; }

FailingCase failing(Oracle &Judge, Case C) {
  Outcome Seen = must(Judge.judge(C));
  if (!isBug(Seen.Result))
    throw std::runtime_error("the fixture does not fail: " + Seen.Log + Seen.Hint);
  return {std::move(C), std::move(Seen)};
}

Reduction reduce(Oracle &Judge, Case C, const ReduceOptions &Options = {}) {
  return must(reduceCase(failing(Judge, std::move(C)), {&Judge}, Options));
}

/// An llc that runs Before, with the IR in "$ir", and then the real one.
Toolchain wrapped(const ScratchFolder &Folder, const Toolchain &Real, StringRef Before) {
  return must(findToolchain(writeScript(
      Folder, "llc",
      "#!/bin/sh\ncase \"$*\" in *-version*|*help*) exec " + Real.Llc + " \"$@\";; esac\n" +
          "for word; do case $word in *.ll) ir=$(cat $word);; esac; done\n" + Before + "\nexec " +
          Real.Llc + " \"$@\"\n")));
}

TEST(Reduce, DifferentProgramsWithOneBugEndAsOneCase) {
  LF_NEED_LLVM(TC, "16");
  Oracle Judge(TC, {});
  Target Noisy = cpu("znver4");
  Noisy.OptLevel = 3;
  Noisy.Flags = {"-verify-machineinstrs"};
  Reduction First = reduce(Judge, {ConvertInLoop, Noisy});
  Reduction Second = reduce(Judge, {ConvertAndStore, cpu("cooperlake")});
  EXPECT_TRUE(First.Complete);
  EXPECT_EQ(First.Best.Subject.file(), Second.Best.Subject.file());
  EXPECT_THAT(First.Best.Subject.IR, AllOf(HasSubstr("itofp"), Not(HasSubstr("store")),
                                           Not(HasSubstr("br ")), Not(HasSubstr("undef"))));
  EXPECT_THAT(First.Best.Subject.Tgt.args(),
              ElementsAre("-mtriple=x86_64-unknown-linux-gnu", "-mattr=+avx512bf16"));
}

TEST(Reduce, TheNumberOfOraclesDoesNotShow) {
  LF_NEED_LLVM(TC, "16");
  Oracle A(TC, {}), B(TC, {}), C(TC, {});
  FailingCase Start = failing(A, {ConvertInLoop, cpu("znver4")});
  Reduction One = must(reduceCase(Start, {&A})), Three = must(reduceCase(Start, {&A, &B, &C}));
  EXPECT_EQ(One.Best.Subject.file(), Three.Best.Subject.file());
  EXPECT_EQ(One.Others.size(), Three.Others.size());
}

TEST(Reduce, LeavesSomethingForAFixedCompilerToDo) {
  LF_NEED_LLVM(TC, "19");
  Oracle Judge(TC, {});
  // This also fails with zero for either factor.
  Reduction Result =
      reduce(Judge, {R"(
    define i32 @dot(<64 x i8> %a, <64 x i8> %b) {
      %u = zext <64 x i8> %a to <64 x i32>
      %s = sext <64 x i8> %b to <64 x i32>
      %p = mul <64 x i32> %u, %s
      %sum = call i32 @llvm.vector.reduce.add.v64i32(<64 x i32> %p)
      ret i32 %sum
    })",
                     {.Triple = DefaultTriple, .Features = {"+avx512bw", "+avxvnni"}}});
  EXPECT_THAT(Result.Best.Subject.IR, AllOf(HasSubstr("mul"), Not(HasSubstr("zeroinitializer"))));
}

TEST(Reduce, AHangKeepsHanging) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, Real, R"(case "$ir" in
    *srem*) while :; do :; done;;
    *define*) exit 0;; esac)"),
               {.Seconds = 0.3});
  Reduction Result = reduce(Judge, {"define i8 @test(i8 %a) {\n%b = udiv i8 %a, 3\n"
                                    "%c = srem i8 %b, %a\nret i8 %c\n}\n",
                                    cpu("")});
  EXPECT_EQ(Result.Best.Failure.Result, Verdict::Hang);
  EXPECT_THAT(Result.Best.Subject.IR, AllOf(HasSubstr("srem"), Not(HasSubstr("udiv"))));
}

TEST(Reduce, AStopLeavesTheBestSoFar) {
  LF_NEED_LLVM(TC, "16");
  StopFlag Stop = false;
  Oracle Judge(TC, {}, &Stop);
  auto StopWhenSmall = [&](const ReduceProgress &Now) { Stop = Now.Instructions < 5; };
  Reduction Result =
      reduce(Judge, {ConvertInLoop, cpu("znver4")}, {.Stop = &Stop, .Progress = StopWhenSmall});
  EXPECT_FALSE(Result.Complete);
  EXPECT_THAT(Result.Best.Subject.IR, AllOf(HasSubstr("itofp"), Not(HasSubstr("phi"))));
}

TEST(Reduce, KeepsTheOtherBugsThatItMeets) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, Real, R"(case "$ir" in
    *udiv*srem*) echo 'LLVM ERROR: both' >&2; kill -ABRT $$;;
    *srem*) echo 'LLVM ERROR: alone' >&2; kill -ABRT $$;;
    *define*) exit 0;; esac)"),
               {});
  Reduction Result = reduce(Judge, {"define i8 @test(i8 %a) {\n%b = udiv i8 %a, 3\n"
                                    "%c = srem i8 %b, %a\nret i8 %c\n}\n",
                                    cpu("")});
  EXPECT_THAT(Result.Best.Failure.Sig.Title, HasSubstr("both"));
  ASSERT_EQ(Result.Others.size(), 1U);
  EXPECT_THAT(Result.Others[0].Failure.Sig.Title, HasSubstr("alone"));
}

TEST(Reduce, UsesLLVMReduceForAFailureThatPrintingLoses) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Toolchain TC = wrapped(Folder, Real, R"(case "$ir" in
    *source_filename*srem*) echo 'LLVM ERROR: named' >&2; kill -ABRT $$;;
    *define*) exit 0;; esac)");
  must(llvm::errorCodeToError(
      llvm::sys::fs::create_link(Real.tool("llvm-reduce"), Folder.path("llvm-reduce"))));
  Oracle Judge(TC, {});
  Reduction Result = reduce(Judge, {"source_filename = \"x\"\ndefine i8 @f(i8 %a) {\n"
                                    "%b = udiv i8 %a, 3\n%c = srem i8 %b, %a\nret i8 %c\n}\n",
                                    cpu("")});
  EXPECT_THAT(Result.Note, HasSubstr("llvm-reduce"));
  EXPECT_THAT(Result.Best.Subject.IR, AllOf(HasSubstr("srem"), Not(HasSubstr("udiv"))));
}

/// Makes an llc add vectors where it should multiply them.
constexpr const char *AddsForMultiply = "sed -i 's/= mul </= add </' input.ll";

TEST(Reduce, WrongCodeStaysAKernelAndEndsAsASelfCheckingTest) {
  LF_NEED_LLVM(Real, "22");
  LF_NEED_LLVM(Good, "19");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, Real, AddsForMultiply), {});
  FailingCase Small = reduce(Judge, {R"(
    define void @kernel(ptr %p, ptr %q) {
      %a = load <8 x i16>, ptr %p, align 1
      %b = xor <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
      %c = mul <8 x i16> %b, %a
      %d = sub <8 x i16> %c, %b
      store <8 x i16> %d, ptr %q, align 1
      ret void
    })",
                                     cpu("")})
                          .Best;
  EXPECT_THAT(Small.Subject.IR, AllOf(HasSubstr("@kernel(ptr"), HasSubstr("mul <1 x i8>"),
                                      Not(HasSubstr("xor")), Not(HasSubstr("sub"))));
  std::string Test = must(writeLitTest(Small, Judge, {Good})).Text;
  EXPECT_THAT(Test, AllOf(HasSubstr("; RUN: %t\n"), HasSubstr("; CHECK-LABEL: kernel:"),
                          HasSubstr("@main(")));
  EXPECT_EQ(must(Judge.judge({Test, Small.Subject.Tgt})).Result, Verdict::WrongCode);
  EXPECT_EQ(must(Oracle(Real, {}).judge({Test, Small.Subject.Tgt})).Result, Verdict::Ok);
}

TEST(Reduce, ARareInputFollowsItsLaneAndItsBuffer) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  // This llc freezes 0x40bf1234 to zero. Nothing in the IR leads a search to that value.
  Oracle Judge(wrapped(Folder, Real, R"(sed -Ei '
    s/%(\w+) = freeze (<([0-9]+) x i32>) (%\w+)/%rare\1 = icmp eq \2 \4, splat (i32 u0x40bf1234)\n%\1 = select <\3 x i1> %rare\1, \2 zeroinitializer, \2 \4/
    s/%(\w+) = freeze i32 (%\w+)/%rare\1 = icmp eq i32 \2, u0x40bf1234\n%\1 = select i1 %rare\1, i32 0, i32 \2/' input.ll)"),
               {});
  Case Wide{R"(
    define void @kernel(ptr %unused, ptr %out, ptr %in) {
      %at = getelementptr i8, ptr %in, i64 8
      %a = load <16 x i32>, ptr %at, align 1
      %not = xor <16 x i32> %a, splat (i32 -1)
      %b = freeze <16 x i32> %not
      store <16 x i32> %b, ptr %out, align 1
      ret void
    })",
            cpu("")};
  auto Input = std::make_shared<Witness>();
  for (int64_t Byte = 0; Byte < 64; ++Byte)
    Input->Input.Given[{2, 8 + Byte}] = ~(Byte / 4 == 13 ? 0x40bf1234 >> (Byte % 4 * 8) : 0);
  Wide.Input = Input;
  FailingCase Small = reduce(Judge, Wide).Best;
  EXPECT_THAT(Small.Subject.IR, AllOf(HasSubstr("@kernel(ptr %0, ptr %1)"), HasSubstr("freeze i32"),
                                      Not(HasSubstr("xor")), Not(HasSubstr("getelementptr"))));
  EXPECT_THAT(Small.Failure.Log, HasSubstr("40bf1234"));
}

TEST(Reduce, TellsWhenADivergenceOnlyHidesOtherWrongCode) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, Real, "sed -i 's/= fmul /= fadd /' input.ll"), {});
  // The value is never a half, so to allow for a rounding that is left out opens the product.
  Reduction Result = reduce(Judge, {R"(
    define void @kernel(ptr %p, ptr %q) {
      %a = load i8, ptr %p, align 1
      %b = zext i8 %a to i32
      %c = or i32 %b, u0x40490f00
      %d = bitcast i32 %c to float
      %e = fptrunc float %d to half
      %f = fpext half %e to float
      %g = fmul float %f, %f
      store float %g, ptr %q, align 1
      ret void
    })",
                                    cpu("")});
  EXPECT_TRUE(Result.Best.Failure.Sig.isDivergence(Verdict::WrongCode));
  EXPECT_TRUE(Result.HidesWrongCode);
}

TEST(Reduce, AProgramKeepsItsRightExitAndItsTestExitsWithZero) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, Real, AddsForMultiply), {});
  FailingCase Small = reduce(Judge, {R"(
    @in = global <2 x i32> <i32 3, i32 5>
    @out = global i32 0
    define i32 @main() {
      %a = load volatile <2 x i32>, ptr @in
      %b = mul <2 x i32> %a, %a
      %c = extractelement <2 x i32> %b, i32 0
      %d = udiv i32 %c, 2
      store i32 %d, ptr @out
      ret i32 %c
    })",
                                     cpu("")})
                          .Best;
  EXPECT_THAT(Small.Subject.IR, Not(HasSubstr("udiv")));
  Case Test{must(writeLitTest(Small, Judge, {})).Text, Small.Subject.Tgt};
  EXPECT_THAT(Test.IR, HasSubstr("icmp eq i32 %exit, 9"));
  Outcome Right = must(Oracle(Real, {}).judge(Test, {.ExpectExit = 0}));
  EXPECT_TRUE(Right.Result == Verdict::Ok && Right.ran()) << Right.Log;
}

TEST(LitWriter, TakesNoChecksFromAFixThatComputesTheWrongThing) {
  LF_NEED_LLVM(Old, "19");
  LF_NEED_LLVM(New, "22");
  ScratchFolder First = must(ScratchFolder::create()), Second = must(ScratchFolder::create());
  Oracle Judge(wrapped(First, Old, "echo 'LLVM ERROR: no' >&2; kill -ABRT $$"), {});
  FailingCase Crash = failing(Judge, {"define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) {\n"
                                      "%c = mul <4 x i32> %a, %b\nret <4 x i32> %c\n}\n",
                                      cpu("")});
  EXPECT_THAT(must(writeLitTest(Crash, Judge, {New})).Text, HasSubstr("pmuludq"));
  EXPECT_THAT(must(writeLitTest(Crash, Judge, {wrapped(Second, New, AddsForMultiply)})).Text,
              Not(HasSubstr("CHECK")));
}

TEST(LitWriter, TakesChecksOnlyFromAReleaseThatGetsItRight) {
  LF_NEED_LLVM(Bad, "16");
  LF_NEED_LLVM(Middle, "19");
  LF_NEED_LLVM(Newest, "22");
  Oracle Judge(Bad, {});
  FailingCase Small = reduce(Judge, {ConvertAndStore, cpu("znver4")}).Best;

  EXPECT_THAT(must(writeLitTest(Small, Judge, {Bad})).Text, Not(HasSubstr("CHECK")));
  LitTest Test = must(writeLitTest(Small, Judge, {Newest, Bad, Middle}));
  EXPECT_THAT(Test.Text, AllOf(HasSubstr("| FileCheck %s"), HasSubstr("; CHECK-LABEL: test:"),
                               HasSubstr("from LLVM " + Middle.Version), HasSubstr("%a)")));
  ASSERT_EQ(Test.Releases.size(), 3U);
  EXPECT_TRUE(Test.Releases[0].Same);
  for (const Toolchain &Good : {Middle, Newest}) {
    std::vector<std::string> Args = Small.Subject.Tgt.args();
    Args.insert(Args.begin(), Good.Llc);
    EXPECT_TRUE(must(
        passesFileCheck(Newest.tool("FileCheck"), Test.Text, runProgram(Args, Test.Text).Out)));
  }
}

TEST(LitWriter, TakesNoChecksFromAReleaseThatLacksTheIntrinsic) {
  LF_NEED_LLVM(Old, "16");
  LF_NEED_LLVM(New, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Oracle Judge(wrapped(Folder, New, "echo 'LLVM ERROR: no' >&2; kill -ABRT $$"), {});
  for (const char *Triple : {DefaultTriple, "i686-pc-windows-msvc", "x86_64-apple-macosx"}) {
    FailingCase Crash =
        failing(Judge, {"declare i8 @llvm.scmp.i8.i8(i8, i8)\n"
                        "define i8 @f(i8 %a, i8 %b) {\n"
                        "%c = call i8 @llvm.scmp.i8.i8(i8 %a, i8 %b)\nret i8 %c\n}\n",
                        {.Triple = Triple}});
    LitTest Test = must(writeLitTest(Crash, Judge, {Old}));
    EXPECT_EQ(Test.Releases.front().Result, Verdict::Unsupported) << Triple;
  }
}

TEST(LitWriter, LeavesLitNothingOfTheInputToObey) {
  LF_NEED_LLVM(Bad, "16");
  Oracle Judge(Bad, {});
  std::string IR =
      std::string("; RUN: false\n@text = constant [10 x i8] c\"RUN: false\"") + ConvertAndStore;
  std::string Text = must(writeLitTest(failing(Judge, {IR, cpu("znver4")}), Judge, {})).Text;
  EXPECT_EQ(StringRef(Text).count("RUN:"), 1U) << Text;
}

TEST(LitWriter, RefusesACaseThatDoesNotFail) {
  LF_NEED_LLVM(Bad, "16");
  Oracle Judge(Bad, {});
  FailingCase Stale = failing(Judge, {ConvertAndStore, cpu("znver4")});
  Stale.Subject.Tgt = cpu("haswell");
  EXPECT_THAT(errorOf(writeLitTest(Stale, Judge, {})), HasSubstr("did not fail again"));
}

TEST(Checks, ScrubWhatChangesForNoReason) {
  EXPECT_EQ(checksFor(architectureOf({}), "f",
                      {"f:   # @f\n\t.cfi_startproc\n# %bb.0:  # %entry\n"
                       "\tvmovaps\t%xmm0, -24(%rsp)  # 16-byte Spill\n"
                       "\tvpand\t.LCPI0_1(%rip), %xmm0, %xmm0\n"
                       "\tvpshufd\t$27, %xmm0, %xmm0 {%k1}  # xmm0 {%k1} = xmm0[3,2,1,0]\n"
                       "\tretq\n.Lfunc_end0:\n\t.size f\n"}),
            "; CHECK-LABEL: f:\n"
            "; CHECK:       # %bb.0: # %entry\n"
            "; CHECK-NEXT:    vmovaps %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill\n"
            "; CHECK-NEXT:    vpand {{\\.?LCPI[0-9]+_[0-9]+}}(%rip), %xmm0, %xmm0\n"
            "; CHECK-NEXT:    vpshufd {{.*#+}} xmm0 {%k1} = xmm0[3,2,1,0]\n"
            "; CHECK-NEXT:    retq\n");
}

TEST(Checks, KeepWhatEveryReleaseHas) {
  EXPECT_EQ(
      checksFor(architectureOf({}), "f", {"f:\n a\n b\n c 1\n d\n", "f:\n a\n x\n c 2\n d\n"}),
      "; CHECK-LABEL: f:\n; CHECK:         a\n; CHECK:         c {{.*}}\n; CHECK-NEXT:    d\n");
}

} // namespace
