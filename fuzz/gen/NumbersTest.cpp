#include "fuzz/gen/Numbers.h"

#include <gtest/gtest.h>

namespace lanefuzz {
namespace {

TEST(NumberSource, KeepsToTheWidthWhateverCameBefore) {
  Random R(1);
  NumberSource Source(R);
  for (unsigned Left = 20000; Left; --Left) {
    unsigned Bits = R.oneIn(2) ? R.between(1, 9) : R.between(1, 300);
    ASSERT_LT(Source.position(Bits), Bits);
    ASSERT_EQ(Source.number(Bits).getBitWidth(), Bits);
  }
}

TEST(NumberSource, RelatesAShiftAmountToTheLastUntilItForgets) {
  auto Rotations = [](bool Forgets) {
    Random R(1);
    unsigned Count = 0;
    for (unsigned Left = 4000; Left; --Left) {
      NumberSource Source(R);
      unsigned First = Source.position(64);
      if (Forgets)
        Source.forget();
      Count += First + Source.position(64) == 64;
    }
    return Count;
  };
  EXPECT_GT(Rotations(false), 3 * Rotations(true));
}

} // namespace
} // namespace lanefuzz
