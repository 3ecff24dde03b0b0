#include "fuzz/campaign/Suspects.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::ElementsAre;
using testing::Pair;

enum Failure { SpecificCrash, BroadCrash, Miscompile };

Suspect suspectWith(const char *Operation, Failure How) {
  Outcome Seen{.Result = How == Miscompile ? Verdict::WrongCode : Verdict::Crash,
               .Sig = {.Text = "failure " + std::to_string(How), .Broad = How != SpecificCrash}};
  return {.Failing = {.Failure = Seen}, .Key = {Operation}};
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

TEST(Suspects, AKnownSpecificMessageIsOnlyCounted) {
  Suspects All(/*Reducing=*/true);
  All.learn(findingOf(suspectWith("add i8", SpecificCrash)));
  EXPECT_EQ(examinedOf(All, suspectWith("add i32", SpecificCrash), 100, 0), 0);
  EXPECT_EQ(All.takeHits().at("id").begin()->second, 100U);
  EXPECT_THAT(All.takeCounters(), ElementsAre(Pair("crash-same-message", 100)));
}

TEST(Suspects, AnUnlikeProgramWithASpecificMessageIsExaminedOnce) {
  Suspects All(/*Reducing=*/true);
  Suspect Other = suspectWith("fadd bfloat", SpecificCrash);
  All.learn(findingOf(suspectWith("sitofp i8 bfloat", SpecificCrash)));
  EXPECT_EQ(examinedOf(All, Other, 1, 0.1), 1);
  All.noteDuplicate(findingOf(Other));
  EXPECT_EQ(examinedOf(All, Other, 50, 0.1), 0);
}

TEST(Suspects, AMiscompileIsNeverTakenForAKnownOneByItsLooks) {
  Suspects All(/*Reducing=*/true);
  Suspect Same = suspectWith("add i8", Miscompile);
  All.learn(findingOf(Same));
  EXPECT_EQ(examinedOf(All, Same, 20, 0), 20);
  EXPECT_THAT(All.takeHits(), testing::IsEmpty());
}

TEST(Suspects, ProgramsLikeAKnownBugLeaveTimeForAStrangerAndForOneThatResistsTheCure) {
  Suspects All(/*Reducing=*/true);
  Suspect Known = suspectWith("add i8", BroadCrash), Resistant = Known;
  Resistant.NotCuredBy = {"id"};
  All.learn(findingOf(Known));
  EXPECT_EQ(examinedOf(All, Known, 100, 1), 5) << "half of 3 s and 6% of 100 s";
  All.add(Resistant);
  All.add(suspectWith("mul i8", BroadCrash));
  EXPECT_THAT(All.next(100, true)->Key, ElementsAre("mul i8"));
  EXPECT_THAT(All.next(100, true)->NotCuredBy, ElementsAre("id"));
  EXPECT_FALSE(All.next(100, true));
}

TEST(Suspects, ASignatureThatAnotherJobExaminesWaitsUntilItsClaimEnds) {
  Suspects All(/*Reducing=*/true);
  Suspect S = suspectWith("add i8", BroadCrash);
  All.leaveAlone(S.Failing.Failure.Sig.id(), /*Until=*/50);
  EXPECT_EQ(All.timesMet(S.Failing.Failure.Sig), 0U);
  All.add(S);
  EXPECT_FALSE(All.next(/*Elapsed=*/49, true));
  EXPECT_TRUE(All.next(/*Elapsed=*/51, true));
}

TEST(Suspects, EveryFailureIsExaminedOrCounted) {
  Random R(1);
  for (bool Reducing : {false, true}) {
    Suspects All(Reducing);
    constexpr uint64_t Failures = 2000;
    uint64_t Accounted = 0;
    for (uint64_t I = 0; I < Failures; ++I) {
      Suspect S = suspectWith(R.oneIn(2) ? "add i8" : "mul i8", Failure(R.below(3)));
      if (R.oneIn(100))
        All.learn(findingOf(S));
      if (R.oneIn(10))
        All.addCured(S.Failing.Failure, findingOf(S));
      else
        All.add(S);
      for (; All.next(/*Elapsed=*/I / 10.0, true); ++Accounted)
        All.examined(R.fraction(), R.oneIn(20));
    }
    All.dismissAll();
    for (const auto &[Name, Count] : All.takeCounters())
      Accounted += Count;
    EXPECT_EQ(Accounted, Failures);
  }
}

} // namespace
} // namespace lanefuzz
