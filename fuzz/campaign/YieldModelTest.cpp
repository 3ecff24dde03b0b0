#include "fuzz/campaign/YieldModel.h"

#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

constexpr unsigned OperationCount = 40;

/// Records programs of three operations each. Adjust says what one of them yielded.
YieldModel after(llvm::function_ref<void(YieldModel::Trial &)> Adjust) {
  YieldModel Guide(OperationCount);
  Random R(5);
  for (int I = 0; I < 8000; ++I) {
    unsigned Drawn[3];
    for (unsigned &Index : Drawn)
      Index = R.below(OperationCount);
    Target Tgt{.CPU = R.pick({"haswell", "knl", "znver4"})};
    YieldModel::Trial Done{Drawn, Tgt, R.oneIn(5), R.below(2), 0, 0, 0.005};
    Adjust(Done);
    Guide.record(Done);
  }
  return Guide;
}

TEST(YieldModel, LeavesEqualChoicesAlone) {
  YieldModel Guide = after([](YieldModel::Trial &) {});
  for (double Factor : Guide.emphasis())
    EXPECT_NEAR(Factor, 1, 0.3);
  EXPECT_NEAR(Guide.admission({.CPU = "knl"}), Guide.admission({.CPU = "znver4"}), 0.05);
}

TEST(YieldModel, FavoursWhatReachesNewCodeAndStarvesNothing) {
  YieldModel Guide = after([](YieldModel::Trial &Done) {
    Done.Blocks = llvm::is_contained(Done.Operations, 7U) && Done.Tgt.CPU == "knl" ? 10 : 0;
  });
  std::vector<double> Factors = Guide.emphasis();
  EXPECT_GT(Factors[7], 4);
  EXPECT_GT(*llvm::min_element(Factors), 0.1);
  EXPECT_GT(Guide.admission({.CPU = "knl"}), 3 * Guide.admission({.CPU = "haswell"}));
  EXPECT_GT(Guide.admission({.CPU = "haswell"}), 0.1);
}

TEST(YieldModel, ANewFailureCountsAndAFrequentOneDoesNot) {
  uint64_t Frequent = 50;
  YieldModel Guide = after([&](YieldModel::Trial &Done) {
    if (Done.Operations[0] == 1)
      Done.Failures = ++Frequent;
    else if (Done.Operations[0] == 2 && Done.Operations[1] < 4)
      Done.Failures = 1;
  });
  EXPECT_LT(Guide.emphasis()[1], 2);
  EXPECT_GT(Guide.emphasis()[2], 3);
}

TEST(YieldModel, MutantsGetTimeByWhatTheyYield) {
  EXPECT_GT(
      after([](YieldModel::Trial &Done) { Done.Blocks *= 1 + 2 * Done.IsMutant; }).mutationShare(),
      0.5);
  EXPECT_LT(
      after([](YieldModel::Trial &Done) { Done.Blocks *= 3 - 2 * Done.IsMutant; }).mutationShare(),
      0.1);
}

} // namespace
} // namespace lanefuzz
