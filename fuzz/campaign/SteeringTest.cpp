#include "fuzz/campaign/Steering.h"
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

} // namespace
} // namespace lanefuzz
