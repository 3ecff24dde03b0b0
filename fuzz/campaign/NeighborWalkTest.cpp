#include "fuzz/campaign/NeighborWalk.h"

#include "fuzz/campaign/Isolate.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/ScriptedOracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Case twoResults() {
  return {R"(define void @kernel(ptr %in, ptr %out, ptr %scratch) {
  %x = load i32, ptr %in
  %a = mul i32 %x, %x
  %b = lshr i32 %a, 3
  %c = add i32 %b, %x
  store i32 %c, ptr %out
  %d = xor i32 %x, 77
  %e = udiv i32 %d, 7
  %at = getelementptr i8, ptr %out, i32 4
  store i32 %e, ptr %at
  ret void
})",
          {DefaultTriple}};
}

TEST(NeighborWalk, WalksTheIdiomAloneAndOnlyOnce) {
  NeighborWalk Walk(22, [](const Case &C, uint32_t) -> Expected<bool> {
    return StringRef(C.IR).contains("lshr");
  });
  Walk.add(twoResults(), "", 1);
  Walk.add(twoResults(), "a.ll", 1);
  std::vector<std::string> Texts;
  while (!Walk.empty())
    if (std::optional<Program> P = must(Walk.next())) {
      EXPECT_EQ(Walk.atCenter(), Texts.empty());
      EXPECT_EQ(P->Seed, "a.ll");
      Texts.push_back(printIR(*P->IR));
    }
  EXPECT_THAT(Texts, testing::Each(AllOf(Not(HasSubstr("mul")), Not(HasSubstr("udiv")))));
  EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex("lshr i32 %.*, 4")));
  EXPECT_THAT(Texts, testing::Contains(HasSubstr("ashr")));
}

TEST(NeighborWalk, SamplesEachProgramBeforeItFinishesAny) {
  NeighborWalk Walk(22, [](const Case &, uint32_t) -> Expected<bool> { return false; });
  Case Other = twoResults();
  Other.Tgt.CPU = "haswell";
  Walk.add(twoResults(), "a", 1);
  Walk.add(Other, "b", 1);
  std::string Order;
  while (!Walk.empty())
    if (std::optional<Program> P = must(Walk.next()))
      Order += P->Seed;
  EXPECT_THAT(Order, testing::MatchesRegex("b{10,25}a{10,25}b.*"));

  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M = must(parseIR(Other, Context));
  Neighborhood Near(*M, Other.Tgt, 22);
  EXPECT_EQ(llvm::count(Order, 'b') - 1,
            llvm::count_if(llvm::seq(Near.size()), [&](size_t I) { return bool(Near.make(I)); }));
}

TEST(Isolate, OneMiscompileDoesNotHideAnotherInTheSameProgram) {
  ScriptedOracle Judge(
      ScriptedOracle::release(22), [](const Toolchain &, const Case &C, const JudgeOptions &) {
        bool Wrong = StringRef(C.IR).contains("lshr") || StringRef(C.IR).contains("udiv");
        return Outcome{.Result = Wrong ? Verdict::WrongCode : Verdict::Ok, .Sig = {.Broad = true}};
      });
  llvm::LLVMContext Context;
  std::vector<FailingCase> Parts =
      must(isolateMiscompiles({twoResults(), must(Judge.screen(twoResults()))},
                              *must(parseIR(twoResults(), Context)), Judge));
  ASSERT_EQ(Parts.size(), 2U);
  EXPECT_THAT(Parts[0].Subject.IR,
              AllOf(HasSubstr("lshr"), Not(testing::ContainsRegex("mul|add|udiv"))));
  EXPECT_THAT(Parts[1].Subject.IR,
              AllOf(HasSubstr("udiv"), Not(testing::ContainsRegex("xor|lshr"))));
}

TEST(Isolate, ABugThatSpoilsEveryResultIsNotShrunkForEach) {
  ScriptedOracle Judge(ScriptedOracle::release(22),
                       [](const Toolchain &, const Case &, const JudgeOptions &) {
                         return Outcome{.Result = Verdict::WrongCode, .Sig = {.Broad = true}};
                       });
  Case Many{"define void @kernel(ptr %out, i8 %x) {\n"};
  for (int Left = 16; Left; --Left)
    Many.IR += "  store volatile i8 %x, ptr %out\n";
  Many.IR += "  ret void\n}\n";
  llvm::LLVMContext Context;
  FailingCase Wrong{Many, must(Judge.screen(Many))};
  std::unique_ptr<llvm::Module> M = must(parseIR(Many, Context));
  EXPECT_EQ(must(isolateMiscompiles(Wrong, *M, Judge, /*MostParts=*/100)).size(), 16U);
  EXPECT_EQ(must(isolateMiscompiles(Wrong, *M, Judge)).size(), 3U);
}

} // namespace
} // namespace lanefuzz
