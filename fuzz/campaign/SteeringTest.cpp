#include "fuzz/campaign/Steering.h"
#include "fuzz/campaign/Suspects.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

TEST(Steering, TurnsAwayWhatKeepsFailingAndLittleElse) {
  // A fifth of all programs have trait 0, and those hang.
  Steering Steer;
  Random R(3);
  double Lost = 0, Admitted = 0, Innocent = 0;
  for (int Round = 0; Round < 20000; ++Round) {
    Steering::Traits Program = {uint32_t(R.below(5)), uint32_t(10 + R.below(100)),
                                uint32_t(200 + R.below(5000))};
    bool Hangs = Program[0] == 0, Admit = R.fraction() < Steer.admission(Program);
    if (Admit)
      Steer.record(Program, Hangs ? 1 : 0.005, Hangs);
    Lost += Admit && Hangs;
    Innocent += !Hangs;
    Admitted += Admit && !Hangs;
  }
  EXPECT_GT(Lost, 2) << "it must still be tried now and then";
  EXPECT_LT(Lost, 30);
  EXPECT_GT(Admitted / Innocent, 0.9);
}

Suspect suspect(StringRef Operation, bool Broad) {
  Outcome Failure{.Result = Verdict::Crash, .Sig = {.Text = "crash: x", .Broad = Broad}};
  return {.Failing = {.Failure = Failure}, .Key = {Operation.str().c_str()}};
}

Finding findingOf(const Suspect &S) {
  return {.ID = "id", .Sig = S.Failing.Failure.Sig, .Key = S.Key, .Reduced = true};
}

/// How many of Count such suspects are examined, at Seconds each.
int examinedOf(Suspects &All, const Suspect &S, int Count, double Seconds) {
  int Examined = 0;
  for (int I = 0; I < Count; ++I) {
    All.add(S);
    for (; All.next(/*Elapsed=*/100, true); ++Examined)
      All.examined(Seconds, /*WasNew=*/false);
  }
  return Examined;
}

TEST(Steering, SparesTraitsThatFailOnlyByChance) {
  Steering Steer;
  Random R(1);
  auto Draw = [&] {
    Steering::Traits Traits(60);
    for (uint32_t &Trait : Traits)
      Trait = R.below(5000);
    return Traits;
  };
  for (int I = 0; I < 2000; ++I) {
    bool Fails = R.oneIn(40);
    Steer.record(Draw(), !Fails ? 0.005 : R.oneIn(20) ? 1 : 0.02, Fails);
  }
  double Admitted = 0;
  for (int I = 0; I < 200; ++I)
    Admitted += Steer.admission(Draw());
  EXPECT_GT(Admitted / 200, 0.8);
}

TEST(Suspects, AnotherKeyOfANarrowSignatureIsExaminedOnce) {
  Suspects All(/*Reducing=*/true);
  Suspect First = suspect("sitofp i8 bfloat", false), Other = suspect("fadd bfloat", false);
  All.learn(findingOf(First));
  EXPECT_FALSE(All.isSurelyKnown(findingOf(Other)));
  EXPECT_EQ(examinedOf(All, Other, 1, 0.1), 1);
  All.learnAlias(findingOf(Other));
  EXPECT_EQ(examinedOf(All, Other, 50, 0.1), 0);
  EXPECT_TRUE(All.isSurelyKnown(findingOf(Other)));
}

TEST(Suspects, AMiscompileIsExaminedUnlessOneWithTheSameOperationsWas) {
  auto Miscompile = [](std::vector<KeyEntry> Key) {
    Suspect S = suspect("", true);
    S.Failing.Failure.Result = Verdict::WrongCode;
    S.Key = std::move(Key);
    return S;
  };
  Suspects All(/*Reducing=*/true);
  All.learn(findingOf(Miscompile({"add i8"})));
  for (const char *Other : {"mul i8", "sub i8", "shl i8", "lshr i8", "ashr i8", "udiv i8"})
    for (int Repeat = 0; Repeat < 3; ++Repeat)
      All.add(Miscompile({"add i8", Other}));
  int Examined = 0;
  for (; All.next(/*Elapsed=*/100, true); ++Examined)
    All.examined(0.1, /*WasNew=*/false);
  EXPECT_EQ(Examined, 6);
  EXPECT_THAT(All.takeCounters(), testing::ElementsAre(testing::Pair("wrong-code-repeat", 12)));
}

TEST(Suspects, AKnownNarrowSignatureIsOnlyCounted) {
  Suspects All(/*Reducing=*/true);
  All.learn(findingOf(suspect("add i8", false)));
  EXPECT_EQ(examinedOf(All, suspect("add i32", false), 100, 0), 0);
  EXPECT_EQ(All.takeHits().at("id").begin()->second, 100U);
}

TEST(Suspects, ASignatureThatAnotherJobExaminesWaitsUntilItsClaimEnds) {
  Suspects All(/*Reducing=*/true);
  Suspect S = suspect("add i8", true);
  All.leaveAlone(S.Failing.Failure.Sig.id(), /*Until=*/50);
  EXPECT_EQ(All.timesMet(S.Failing.Failure.Sig), 0U);
  All.add(S);
  EXPECT_FALSE(All.next(/*Elapsed=*/49, true));
  EXPECT_TRUE(All.next(/*Elapsed=*/51, true));
}

TEST(Suspects, ABroadSignatureIsSampledAndAStrangerExamined) {
  Suspects All(/*Reducing=*/true);
  All.learn(findingOf(suspect("add i8", true)));
  EXPECT_EQ(examinedOf(All, suspect("add i8", true), 100, 0), 3);
  EXPECT_EQ(examinedOf(All, suspect("mul i8", true), 1, 0), 1);
  EXPECT_LT(examinedOf(All, suspect("mul i8", true), 100, 5), 5) << "fruitless looks have a budget";
}

} // namespace
} // namespace lanefuzz
