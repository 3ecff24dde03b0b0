#include "harness/model/Case.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Target, ReadsEverySpellingOfAFlag) {
  Target Tgt = must(Target::fromArgs(
      {"in.ll", "--mtriple", "i686--", "-mcpu=knl", "-mattr=avx2,-fma", "--mattr", "+f16c", "-O",
       "1", "-o", "out.s", "--filetype=obj", "--code-model", "large", "--fast-isel", "-"}));
  EXPECT_THAT(Tgt.args(), ElementsAre("-mtriple=i686--", "-mcpu=knl", "-mattr=+avx2,-fma,+f16c",
                                      "-O1", "-code-model=large", "-fast-isel"));
  EXPECT_THAT(errorOf(Target::fromArgs({"-Os"})), HasSubstr("-O0 to -O3"));
  EXPECT_THAT(errorOf(Target::fromArgs({"-mcpu"})), HasSubstr("needs a value"));
  EXPECT_THAT(errorOf(Target::fromArgs({"-mcpu=a\n; RUN: b"})), HasSubstr("line break"));
}

TEST(Target, TheSelectorIsAField) {
  auto Read = [](ArrayRef<std::string> Args) { return must(Target::fromArgs(Args)); };
  EXPECT_EQ(Read({"--global-isel=1", "-global-isel-abort=2"}),
            (Target{.Flags = {"-global-isel-abort=2"}, .ISel = Selector::Global}));
  EXPECT_EQ(Read({"-global-isel", "-fast-isel"}).ISel, Selector::Fast);
  EXPECT_EQ(Read({"-fast-isel=0"}), (Target{.Flags = {"-fast-isel=0"}}));
  for (Selector ISel : {Selector::Default, Selector::DAG, Selector::Fast, Selector::Global})
    EXPECT_EQ(Read(Target{.ISel = ISel}.args()), (Target{.ISel = ISel}));
}

TEST(Case, AnyFlagSurvivesItsRunLine) {
  Random R(1);
  for (int Round = 0; Round < 500; ++Round) {
    Case C{"; RUN: old\nbody\n", {.Triple = DefaultTriple, .CPU = "x"}};
    for (uint64_t Length = R.below(8); Length--;)
      C.Tgt.CPU += R.pick(StringRef("a %s$`'\"|;<>&(){}*"));
    Case Back = must(Case::fromFile(C.file()));
    EXPECT_EQ(Back.Tgt, C.Tgt) << C.file();
    EXPECT_EQ(Back.IR, "body\n");
  }
}

TEST(Random, GivesTheSameValuesEverywhere) {
  Random R(0); // The reference outputs of SplitMix64 from state 0.
  EXPECT_EQ(R.bits(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(R.bits(), 0x6e789e6aa1b965f4U);
}

} // namespace
} // namespace lanefuzz
