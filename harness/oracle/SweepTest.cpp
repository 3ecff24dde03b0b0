#include "harness/oracle/Sweep.h"

#include "harness/model/Ranges.h"
#include "harness/support/Random.h"
#include "harness/testing/ScriptedOracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

/// One letter a release, from 10 on: Bad with wrong code, Good, only Compiled, or another failure.
std::vector<SweepRow> sweepOver(StringRef Letters, unsigned Jobs = 1) {
  std::vector<Toolchain> Releases(Letters.size());
  for (size_t I = 0; I < Letters.size(); ++I)
    Releases[I] = ScriptedOracle::release(10 + I);
  ScriptedOracle Like({}, [&](const Toolchain &TC, const Case &, const JudgeOptions &) {
    switch (Letters[TC.Major - 10]) {
    case 'B':
      return ScriptedOracle::failure(Verdict::WrongCode, "wrong value");
    case 'G':
      return Outcome{.RanOn = NativeExecutor};
    case 'C':
      return onlyCompiled(NotRun::NoExecutor, "this CPU lacks a feature");
    default:
      return ScriptedOracle::failure(Verdict::Crash, "other");
    }
  });
  return must(Sweep(Like, Releases, Jobs).judge({}, {}));
}

std::vector<BadRange> rangesOver(StringRef Letters) {
  std::vector<ReleaseResult> Results;
  for (const SweepRow &Row : sweepOver(Letters))
    Results.push_back(Row.resultOn(Verdict::WrongCode, {.Text = "wrong-code: wrong value"}));
  return badRanges(Results);
}

TEST(Sweep, AFailureThatComesBackHasTwoRanges) {
  std::vector<BadRange> Ranges = rangesOver("BGGB");
  ASSERT_EQ(Ranges.size(), 2U);
  EXPECT_EQ(Ranges[0].LastGood, std::nullopt);
  EXPECT_EQ(Ranges[0].FirstFixed, 1U);
  EXPECT_EQ(Ranges[1].LastGood, 2U);
  EXPECT_EQ(Ranges[1].FirstBad, 3U);
  EXPECT_EQ(Ranges[1].FirstFixed, std::nullopt);
}

TEST(Sweep, RangesAreBoundedOnlyByCodeThatRan) {
  Random R(1);
  for (int Trial = 0; Trial < 200; ++Trial) {
    std::string Letters;
    for (size_t Count = 1 + R.below(8); Count > 0; --Count)
      Letters += "BGCX"[R.below(4)];
    size_t Bad = 0;
    for (const BadRange &Range : rangesOver(Letters)) {
      StringRef All = Letters, Within = All.slice(Range.FirstBad, Range.LastBad + 1);
      EXPECT_TRUE(Within.front() == 'B' && Within.back() == 'B' && !Within.contains('G'))
          << Letters;
      EXPECT_EQ(Range.LastGood.value_or(StringRef::npos), All.rfind('G', Range.FirstBad))
          << Letters;
      EXPECT_EQ(Range.FirstFixed.value_or(StringRef::npos), All.find('G', Range.LastBad))
          << Letters;
      Bad += Within.count('B');
    }
    EXPECT_EQ(Bad, StringRef(Letters).count('B')) << Letters;
  }
}

TEST(Sweep, CodeThatWasOnlyCompiledIsGoodForACrash) {
  std::vector<SweepRow> Rows = sweepOver("XCBX", /*Jobs=*/3);
  EXPECT_THAT(distinctFailures(Rows), testing::ElementsAre(0, 2));
  EXPECT_EQ(evidenceOf(Rows[1].resultOn(Verdict::Crash, Rows[0].Seen.Sig)), Evidence::Good);
  EXPECT_EQ(evidenceOf(Rows[1].resultOn(Verdict::WrongCode, Rows[2].Seen.Sig)), Evidence::Unknown);
}

TEST(Sweep, StopsAtTheFirstError) {
  std::vector<Toolchain> Releases(3, ScriptedOracle::release(22));
  unsigned Calls = 0;
  ScriptedOracle Like({}, nullptr);
  EXPECT_EQ(errorOf(Sweep(Like, Releases)
                        .forEach(4,
                                 [&](size_t Item, size_t Release, Oracle &) {
                                   ++Calls;
                                   return Release == 1 && Item == 1 ? makeError("lost")
                                                                    : Error::success();
                                 })),
            "lost");
  EXPECT_EQ(Calls, 6U);
}

} // namespace
} // namespace lanefuzz
