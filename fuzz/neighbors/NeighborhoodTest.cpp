#include "fuzz/neighbors/Neighborhood.h"

#include "fuzz/gen/Generator.h"
#include "fuzz/libfuzzer/InProcess.h"
#include "fuzz/neighbors/Shrink.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(Neighborhood, TakesEachKindOfStepInOrder) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(R"(define <4 x i32> @f(<4 x i32> %x, <4 x i32> %y) {
      %s = lshr <4 x i32> %x, splat (i32 7)
      %c = icmp ult <4 x i32> %s, %y
      %r = select <4 x i1> %c, <4 x i32> %s, <4 x i32> splat (i32 255)
      ret <4 x i32> %r
    })",
                        Context));
  std::string Before = printIR(*M, 22);
  Neighborhood Near(*M, {DefaultTriple, "haswell"}, 22);
  std::vector<StepKind> Kinds;
  std::map<StepKind, std::vector<std::string>> Texts;
  for (size_t I = 0; I < Near.size(); ++I)
    if (std::unique_ptr<llvm::Module> Neighbor = Near.make(I)) {
      Kinds.push_back(Near.kind(I));
      EXPECT_NE(Texts[Near.kind(I)].emplace_back(printIR(*Neighbor, 22)), Before);
    }
  EXPECT_TRUE(llvm::is_sorted(Kinds));
  EXPECT_EQ(printIR(*M, 22), Before);
  for (auto [Kind, Part] : {std::pair{StepKind::Constant, "i32 256"},
                            {StepKind::Constant, "i32 7, i32 7, i32 7, i32 8>"},
                            {StepKind::Width, "lshr <4 x i16>"},
                            {StepKind::Width, "lshr <8 x i32>"},
                            {StepKind::Operation, "icmp sle"},
                            {StepKind::Operation, "ashr <4 x i32>"},
                            {StepKind::Operand, "icmp ult <4 x i32> %y, %s"},
                            {StepKind::Conversion, "trunc <4 x i32> %s to <4 x i16>"},
                            {StepKind::SecondUse, "store <4 x i1> %c"},
                            {StepKind::Memory, "store volatile <4 x i32> %x"},
                            {StepKind::Memory, "~{xmm15}"},
                            {StepKind::PoisonLane, "<i32 poison, i32 255"}})
    EXPECT_THAT(Texts[Kind], Contains(HasSubstr(Part)));
}

TEST(Neighborhood, NearlyEveryStepFromAGeneratedProgramIsValid) {
  auto Gen = must(Generator::create(linkedCapabilities(), {}));
  Random R(1);
  size_t Tried = 0, Valid = 0;
  while (Tried < 4000) {
    llvm::LLVMContext Context;
    Program P = Gen->generate(R, Context);
    Neighborhood Near(*P.IR, P.Tgt, 22);
    for (unsigned Left = Near.size() ? 10 : 0; Left; --Left, ++Tried)
      Valid += Near.make(R.below(Near.size())) != nullptr;
  }
  EXPECT_GT(Valid, Tried * 95 / 100);
}

constexpr const char *TwoResults = R"(define void @kernel(ptr %in, ptr %out, ptr %scratch) {
  %x = load i32, ptr %in
  %a = mul i32 %x, %x
  %b = xor i32 %a, 5
  %c = lshr i32 %b, 3
  %d = add i32 %c, %x
  store i32 %d, ptr %out
  %e = sub i32 7, %x
  %at = getelementptr i8, ptr %out, i32 4
  store i32 %e, ptr %at
  ret void
})";

TEST(Shrink, KeepsOnlyWhatIsInteresting) {
  llvm::LLVMContext Context;
  auto HasShift = [](const llvm::Module &M) -> Expected<bool> {
    return StringRef(printIR(M)).contains("lshr");
  };
  std::string Text = printIR(*must(shrink(*must(parseIR(TwoResults, Context)), 20, HasShift)));
  EXPECT_THAT(Text, HasSubstr("store i32 %c"));
  for (const char *Gone : {"mul", "xor", "add", "sub"})
    EXPECT_THAT(Text, Not(HasSubstr(Gone)));
}

TEST(Shrink, SplitsAProgramByItsResults) {
  llvm::LLVMContext Context;
  auto Parts = halveResults(*must(parseIR(TwoResults, Context)));
  ASSERT_EQ(Parts.size(), 2U);
  EXPECT_THAT(printIR(*Parts[0]), testing::AllOf(HasSubstr("lshr"), Not(HasSubstr("sub"))));
  EXPECT_THAT(printIR(*Parts[1]), testing::AllOf(HasSubstr("sub"), Not(HasSubstr("lshr"))));
}

} // namespace
} // namespace lanefuzz
