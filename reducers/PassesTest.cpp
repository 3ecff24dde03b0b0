#include "reducers/passes/Passes.h"

#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

#include "llvm/Support/FormatVariadic.h"

using namespace lanefuzz;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace {

constexpr const char *Varied = R"(
$group = comdat any
@table = internal constant [2 x ptr] [ptr @helper, ptr blockaddress(@jump, %there)], align 16
@count = global i32 7, section "counts"
@second = alias i32, ptr @count
@other = alias ptr, ptr @helper
declare i32 @personality(...)
declare void @mayThrow(<8 x i1>)
define linkonce_odr fastcc <8 x i16> @helper(<8 x i16> noundef %v, i32 signext %unused) comdat($group) {
  %r = call <8 x i16> @llvm.smax.v8i16(<8 x i16> %v, <8 x i16> <i16 1, i16 2, i16 undef, i16 4, i16 5, i16 6, i16 7, i16 8>)
  ret <8 x i16> %r
}
define internal i32 @twice(i32 %x) {
  %y = shl nsw i32 %x, 1
  ret i32 %y
}
define void @jump(ptr %to, <vscale x 2 x i64> %s, ptr %p) {
  %t = shufflevector <vscale x 2 x i64> %s, <vscale x 2 x i64> poison, <vscale x 2 x i32> zeroinitializer
  %u = add <vscale x 2 x i64> %t, splat (i64 3)
  store <vscale x 2 x i64> %u, ptr %p
  indirectbr ptr %to, [label %there, label %here]
there:
  ret void
here:
  unreachable
nowhere:
  %self = add i32 %self, 1
  store i32 %self, ptr null
  br label %nowhere
}
define void @kernel(ptr %in, ptr %out) #0 personality ptr @personality {
entry:
  %slot = alloca [2 x <4 x float>]
  call void @llvm.lifetime.start.p0(ptr %slot)
  %bits = load volatile i8, ptr %in, !nontemporal !0
  %k = bitcast i8 %bits to <8 x i1>
  %at = getelementptr inbounds i8, ptr %in, i64 64
  %v = call <8 x i16> @llvm.masked.load.v8i16.p0(ptr align 2 %at, <8 x i1> %k, <8 x i16> poison)
  invoke void @mayThrow(<8 x i1> %k) to label %loop unwind label %pad
loop:
  %i = phi i32 [0, %entry], [%next, %loop], [%next, %loop]
  %acc = phi <8 x i16> [%v, %entry], [%max, %loop], [%max, %loop]
  %max = tail call fastcc <8 x i16> @helper(<8 x i16> %acc, i32 signext %i)
  %next = call i32 @twice(i32 %i)
  switch i32 %next, label %done [i32 2, label %loop
                                 i32 4, label %loop]
done:
  %half = shufflevector <8 x i16> %max, <8 x i16> undef, <4 x i32> <i32 7, i32 poison, i32 1, i32 9>
  %f = uitofp <4 x i16> %half to <4 x float>
  %g = fmul fast <4 x float> %f, splat (float 2.5)
  %pair = insertvalue [2 x <4 x float>] zeroinitializer, <4 x float> %g, 1
  store [2 x <4 x float>] %pair, ptr %slot
  %c = fcmp ult <4 x float> %g, %f
  %lane = extractelement <4 x i1> %c, i64 3
  %sum = call i16 @llvm.vector.reduce.umax.v4i16(<4 x i16> %half)
  %pick = select i1 %lane, i16 %sum, i16 9
  store atomic i16 %pick, ptr %out seq_cst, align 2
  %ptrs = getelementptr float, ptr %out, <4 x i16> %half
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %g, <4 x ptr> align 4 %ptrs, <4 x i1> %c)
  ret void
pad:
  %caught = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %caught
}
attributes #0 = {nofree "target-cpu"="skylake" "target-features"="+avx512f,-bmi"}
!0 = !{i32 1}
)";

class Passes : public testing::Test {
protected:
  Draft draft(StringRef IR, Shape Form = Compiled, Target Tgt = {}) {
    Tgt.Triple = DefaultTriple;
    return {must(parseIR(IR, Context, Tgt.Triple)), Tgt, Form, 22};
  }

  /// What the edit number Index of Run makes of IR, which must be valid and smaller.
  std::string after(PassFunction *Run, size_t Index, StringRef IR, Shape Form = Compiled) {
    Draft D = draft(IR, Form);
    Size Before = measure(D);
    Chooser C(Index, Index + 1);
    Run(D, C);
    EXPECT_FALSE(D.Abandoned);
    must(verifyIR(*D.M));
    applyAll(dropDeadCode, D);
    EXPECT_LT(measure(D), Before);
    return printIR(*D.M, 22);
  }

  llvm::LLVMContext Context;
};

TEST_F(Passes, ChangeNothingWhenNothingIsChosen) {
  Draft D = draft(Varied, Compiled, {.CPU = "znver4", .Features = {"-avx512vl"}, .OptLevel = 1});
  std::string Before = printIR(*D.M, 22);
  Target Tgt = D.Tgt;
  for (const Pass &P : allPasses()) {
    countChoices(P.Run, D);
    EXPECT_EQ(printIR(*D.M, 22), Before) << P.Name.str();
    EXPECT_EQ(D.Tgt, Tgt) << P.Name.str();
  }
}

TEST_F(Passes, SurviveAnyOrderOnAwkwardIR) {
  size_t Kept = 0;
  for (uint64_t Seed = 0; Seed < 150; ++Seed) {
    Random R(Seed);
    Draft D = draft(Varied, Seed % 3 ? Compiled : Kernel);
    for (int Step = 0; Step < 25; ++Step) {
      const Pass &P = R.pick(allPasses());
      size_t Count = P.Shapes & D.Form ? countChoices(P.Run, D) : 0;
      if (Count == 0)
        continue;
      size_t Begin = R.below(Count);
      Chooser C(Begin, Begin + (P.Step == Stride::Single ? 1 : 1 + R.below(Count)));
      Draft Next = D.clone();
      P.Run(Next, C);
      if (Next.Abandoned || !errorOf(verifyIR(*Next.M)).empty() || measure(Next) >= measure(D))
        continue;
      ASSERT_EQ(errorOf(parseIR(printIR(*Next.M, 22), Context)), "") << P.Name.str();
      D = std::move(Next);
      ++Kept;
    }
  }
  EXPECT_GT(Kept, 1000U);
}

TEST_F(Passes, AnIsolatedInstructionTakesArgumentsAndReturnsItsResult) {
  EXPECT_THAT(after(isolateExpressions, 1, R"(
    define void @f(ptr %p) {
      %v = load <4 x i32>, ptr %p
      %w = mul <4 x i32> %v, %v
      store <4 x i32> %w, ptr %p
      ret void
    })"),
              HasSubstr("define <4 x i32> @f(<4 x i32> %0) {\n"
                        "  %2 = mul <4 x i32> %0, %0\n  ret <4 x i32> %2\n}"));
}

TEST_F(Passes, AKernelLoadsItsInputsAndStoresItsResult) {
  std::string IR = after(isolateExpressions, 2, R"(
    define void @kernel(ptr %p) {
      %v = load <4 x i32>, ptr %p
      %w = mul <4 x i32> %v, %v
      %k = icmp slt <4 x i32> %w, %v
      %s = select <4 x i1> %k, <4 x i32> %v, <4 x i32> %w
      store <4 x i32> %s, ptr %p
      ret void
    })",
                         Kernel);
  EXPECT_THAT(IR, HasSubstr("define void @kernel(ptr %p, ptr %0, ptr %1)"));
  EXPECT_THAT(IR, HasSubstr("store <4 x i8>")); // The padding of a <4 x i1> would be unspecified.
  EXPECT_THAT(IR, Not(HasSubstr("mul")));
}

TEST_F(Passes, LanesNarrowWithTheIntegerThatHoldsTheirMask) {
  std::string IR = after(narrowLanes, 3, R"(
    define <32 x i8> @f(ptr %p, i32 %bits) {
      %k = bitcast i32 %bits to <32 x i1>
      %v = call <32 x i8> @llvm.masked.load.v32i8.p0(ptr align 1 %p, <32 x i1> %k, <32 x i8> splat (i8 5))
      ret <32 x i8> %v
    })");
  EXPECT_THAT(IR, HasSubstr("bitcast i8 %bits to <8 x i1>"));
  EXPECT_THAT(IR, HasSubstr("@llvm.masked.load.v8i8.p0("));
}

TEST_F(Passes, AnX86IntrinsicNarrowsToItsSibling) {
  EXPECT_THAT(after(narrowLanes, 4, R"(
    define <64 x i8> @f(<64 x i8> %a, <64 x i8> %b) {
      %v = call <64 x i8> @llvm.x86.vgf2p8mulb.512(<64 x i8> %a, <64 x i8> %b)
      ret <64 x i8> %v
    })"),
              HasSubstr("@llvm.x86.vgf2p8mulb.128(<16 x i8> %a"));
}

TEST_F(Passes, TheUpperHalfStaysTheUpperHalf) {
  EXPECT_THAT(after(narrowLanes, 2, R"(
    define <8 x i8> @f(<16 x i8> %a) {
      %v = shufflevector <16 x i8> %a, <16 x i8> %a, <8 x i32> <i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
      ret <8 x i8> %v
    })"),
              HasSubstr("<4 x i8> %a, <2 x i32> <i32 2, i32 3>"));
}

TEST_F(Passes, OneLaneBecomesAScalarAndStrictCodeStaysStrict) {
  constexpr const char *IR = R"(
    define <1 x half> @f(<1 x half> %a) strictfp nounwind {
      %v = call <1 x half> @llvm.experimental.constrained.fadd.v1f16(<1 x half> %a,
          <1 x half> <half 1.0>, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
      ret <1 x half> %v
    })";
  EXPECT_THAT(after(oneLaneToScalar, 0, IR), HasSubstr("fadd.f16(half %a, half 0xH3C00"));
  Draft D = draft(IR);
  applyAll(dropNoise, D);
  const llvm::Function &F = D.M->getFunctionList().front();
  EXPECT_TRUE(F.hasFnAttribute(llvm::Attribute::StrictFP));
  EXPECT_FALSE(F.doesNotThrow());
}

TEST_F(Passes, EitherHalfOfALargeFunctionStandsAlone) {
  std::string IR = "define i32 @f(i32 %v0) {\nb0:\n  br label %b1\n";
  for (int I = 1; I < 40; ++I)
    IR += llvm::formatv("b{1}:\n  %p{1} = phi i32 [%v{0}, %b{0}], [%v{1}, %b{1}]\n"
                        "  %v{1} = mul i32 %p{1}, %v{0}\n  %c{1} = icmp eq i32 %v{1}, {1}\n"
                        "  br i1 %c{1}, label %b{1}, label %b{2}\n",
                        I - 1, I, I + 1);
  IR += "b40:\n  ret i32 %v39\n}";
  EXPECT_THAT(after(keepRegions, 0, IR), AllOf(HasSubstr("%v5 = mul"), Not(HasSubstr("%v35 ="))));
  EXPECT_THAT(after(keepRegions, 1, IR), AllOf(HasSubstr("%v35 = mul"), Not(HasSubstr("%v5 ="))));
}

TEST_F(Passes, ALoopThatIsRunKeepsItsCounter) {
  Draft D = draft(R"(
    define void @kernel(ptr %p) {
    entry:
      br label %loop
    loop:
      %i = phi i8 [0, %entry], [%next, %loop]
      %next = add i8 %i, 1
      %more = icmp ult i8 %next, 4
      br i1 %more, label %loop, label %done
    done:
      ret void
    })",
                  Kernel);
  Size Before = measure(D);
  applyAll(valuesToInputs, D);
  EXPECT_GT(measure(D), Before);
}

TEST_F(Passes, AFeatureGivesWayToThoseItImplies) {
  Draft D = draft("", Compiled, {.Features = {"+avx512bf16"}});
  applyAll(lowerFeatures, D);
  EXPECT_THAT(D.Tgt.Features, ElementsAre("+avx512bw"));
}

} // namespace
