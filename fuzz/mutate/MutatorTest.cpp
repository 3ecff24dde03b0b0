#include "fuzz/mutate/Mutator.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

constexpr const char *UsersModule = R"(
@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
declare <16 x i32> @llvm.x86.avx512.pternlog.d.512(<16 x i32>, <16 x i32>, <16 x i32>, i32)
declare i32 @personality(...)
declare <4 x float> @thrower(<4 x float>)

define <16 x i32> @sum(ptr %p, i64 %n, <16 x i32> %start) "target-features"="+avx512f" {
entry:
  switch i64 %n, label %loop [i64 0, label %done
                              i64 1, label %done]
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %acc = phi <16 x i32> [%start, %entry], [%new, %loop]
  %at = getelementptr {i32, <16 x i32>}, ptr %p, i64 %i, i32 1
  %row = load <16 x i32>, ptr %at
  %new = call <16 x i32> @llvm.x86.avx512.pternlog.d.512(<16 x i32> %acc, <16 x i32> %row, <16 x i32> %start, i32 150)
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  %result = phi <16 x i32> [%start, %entry], [%start, %entry], [%new, %loop]
  ret <16 x i32> %result
}

define <4 x float> @forward(<4 x float> %x) {
  %y = musttail call <4 x float> @thrower(<4 x float> %x)
  ret <4 x float> %y
}

define <4 x float> @guarded(<4 x float> %x) personality ptr @personality {
  %y = invoke <4 x float> @thrower(<4 x float> %x) to label %ok unwind label %bad
ok:
  ret <4 x float> %y
bad:
  %pad = landingpad {ptr, i32} cleanup
  ret <4 x float> %x
}

define i32 @main() {
  %v = load <4 x i32>, ptr @table
  %lane = extractelement <4 x i32> %v, i32 1
  ret i32 %lane
}
)";

class MutatorTest : public testing::Test {
protected:
  void start(const GeneratorOptions &Options) {
    Gen = must(Generator::create(must(Capabilities::query(must(findToolchain("22")))), Options));
  }

  void SetUp() override { start({}); }

  Program usersProgram() { return {must(parseIR(UsersModule, Context)), {DefaultTriple}}; }

  bool step(Program &P) {
    Mutator Changer(*Gen);
    return R.oneIn(4) ? Changer.crossOver(P, *Gen->generate(R, Context).IR, R)
                      : Changer.mutate(P, R);
  }

  static void expectValid(const Program &P) {
    ASSERT_EQ(errorOf(verifyIR(*P.IR)), "") << printIR(*P.IR, 22);
    EXPECT_FALSE(findMisuse(*P.IR, P.Tgt, 22)) << printIR(*P.IR, 22);
  }

  std::unique_ptr<Generator> Gen;
  llvm::LLVMContext Context;
  Random R{1};
};

TEST_F(MutatorTest, ChangesProgramsAndKeepsThemValid) {
  unsigned Steps = 0, Changed = 0, WithOperations = 0;
  for (unsigned Round = 0; Round < 400 && !HasFailure(); ++Round) {
    Program P = Gen->generate(R, Context);
    for (unsigned Left = 8; Left && !HasFailure(); --Left) {
      Case Before{printIR(*P.IR, 22), P.Tgt};
      P.IR = must(parseIR(Before, Context));
      ++Steps;
      if (!step(P))
        break;
      expectValid(P);
      Changed += Before.IR != printIR(*P.IR, 22) || Before.Tgt != P.Tgt;
      WithOperations += !P.Operations.empty();
    }
  }
  EXPECT_GT(Changed, Steps * 9 / 10);
  EXPECT_GT(WithOperations, Steps / 3);
}

TEST_F(MutatorTest, TakesTheShippedSeedsAsItsOwn) {
  std::vector<std::string> Paths = listFolder(sourcePath("corpus"));
  size_t Runnable = 0;
  for (const std::string &Path : Paths) {
    Case Seed = must(Case::fromFile(must(readFile(Path))));
    Program P{must(parseIR(Seed, Context)), Seed.Tgt};
    ASSERT_TRUE(Mutator(*Gen).mutate(P, R)) << Path;
    expectValid(P);
    Runnable += !P.IR->getFunction(KernelName)->hasFnAttribute(CompileOnlyAttribute);
  }
  EXPECT_GT(Runnable, Paths.size() * 2 / 3);
}

TEST_F(MutatorTest, SizeStaysBounded) {
  Program P = Gen->generate(R, Context);
  unsigned Largest = 0;
  for (unsigned Left = 1500; Left; --Left) {
    ASSERT_TRUE(Mutator(*Gen).mutate(P, R));
    Largest = std::max(Largest, P.IR->getInstructionCount());
  }
  EXPECT_GT(Largest, Mutator::MaxInstructions);
  EXPECT_LT(Largest, 3 * Mutator::MaxInstructions);
}

TEST_F(MutatorTest, ChangesAUsersModuleAndLeavesItRunnable) {
  unsigned Changed = 0;
  for (unsigned Round = 0; Round < 200 && !HasFailure(); ++Round) {
    Program P = usersProgram();
    for (unsigned Left = 4; Left && step(P); --Left, ++Changed) {
      expectValid(P);
      EXPECT_THAT(printIR(*P.IR), testing::Not(testing::HasSubstr(CompileOnlyAttribute)));
      EXPECT_TRUE(P.IR->global_size() <= 1) << "new operations need no external memory";
    }
  }
  EXPECT_GT(Changed, 700U);
}

TEST_F(MutatorTest, ObeysTheOptions) {
  start({{"bf16"}, {"skylake-avx512"}});
  for (unsigned Round = 0; Round < 100; ++Round) {
    Program P = usersProgram();
    ASSERT_TRUE(Mutator(*Gen).mutate(P, R));
    EXPECT_EQ(P.Tgt.CPU, "skylake-avx512");
    for (unsigned Index : P.Operations)
      EXPECT_THAT(Gen->operations()[Index].Family.str(), testing::AnyOf("bf16", "flow"));
  }
}

TEST_F(MutatorTest, RefusesAProgramThatTheFixedTargetCannotCompile) {
  start({.CPUs = {"haswell"}});
  Program P = usersProgram();
  EXPECT_FALSE(Mutator(*Gen).mutate(P, R));
}

TEST_F(MutatorTest, CrossoverBringsTheDonorsOperations) {
  auto Donor = must(parseIR(R"(
    define void @kernel(ptr %in, ptr %out, ptr %scratch, ptr %edge.in, ptr %edge.out) {
      %v = load <5 x i32>, ptr %in
      %x = xor <5 x i32> %v, splat (i32 123456789)
      store <5 x i32> %x, ptr %out
      ret void
    })",
                            Context));
  Program P = Gen->generate(R, Context);
  ASSERT_TRUE(Mutator(*Gen).crossOver(P, *Donor, R));
  expectValid(P);
  EXPECT_THAT(printIR(*P.IR), testing::HasSubstr("123456789"));
}

} // namespace
} // namespace lanefuzz
