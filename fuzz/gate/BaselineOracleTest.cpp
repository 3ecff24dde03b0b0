#include "fuzz/gate/BaselineOracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

Outcome failure(Verdict Result, const char *Text, const char *Kind, bool Broad = false) {
  return {.Result = Result, .Sig = {.Text = Text, .Kind = Kind, .Broad = Broad}};
}

TEST(Baseline, AFailureCountsOnlyIfTheBaselineIsRightOrFailsAnotherWay) {
  Outcome Compiled, Right{.RanOn = NativeExecutor};
  Outcome Select = failure(Verdict::Crash, "Cannot select: vNi8 = add", "Cannot select: add");
  Outcome OtherType = failure(Verdict::Crash, "Cannot select: vNi16 = add", "Cannot select: add");
  Outcome Signal = failure(Verdict::Crash, "fatal signal", "fatal signal");
  Outcome Wrong = failure(Verdict::WrongCode, "wrong value", "wrong value", /*Broad=*/true);
  Outcome Divergence = failure(Verdict::WrongCode, "rounds twice", "rounds twice");
  Outcome Hang = failure(Verdict::Hang, "hang", "hang");

  EXPECT_TRUE(isRegression(Compiled, Select));
  EXPECT_TRUE(isRegression(Signal, Select));
  EXPECT_TRUE(isRegression({.Result = Verdict::Unsupported}, Select));
  EXPECT_FALSE(isRegression(Select, Select));
  EXPECT_FALSE(isRegression(OtherType, Select));
  EXPECT_FALSE(isRegression({.Result = Verdict::Inconclusive}, Select));
  EXPECT_FALSE(isRegression(failure(Verdict::OutOfMemory, "memory", "memory"), Hang));

  EXPECT_TRUE(isRegression(Right, Wrong));
  EXPECT_TRUE(isRegression(Right, Divergence));
  EXPECT_TRUE(isRegression(Select, Wrong));
  EXPECT_FALSE(isRegression(Compiled, Wrong));
  EXPECT_FALSE(isRegression(Wrong, Wrong));
  EXPECT_FALSE(isRegression(Select, Divergence));
}

} // namespace
} // namespace lanefuzz
