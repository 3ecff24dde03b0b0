#include "reducers/Pipeline.h"

#include "harness/testing/ScriptedOracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using testing::Not;

const Case Arithmetic{R"(
define i32 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %product = mul i32 %sum, %b
  %result = xor i32 %product, %a
  ret i32 %result
})",
                      {DefaultTriple}};

Outcome crashOnMultiply(const Case &C) {
  return StringRef(C.IR).contains(" mul ") ? ScriptedOracle::failure(Verdict::Crash, "no multiply")
                                           : Outcome();
}

TEST(Pipeline, ReducesSweepsAndCallsARegressionOne) {
  ScriptedOracle Like(ScriptedOracle::release(22), [](const Toolchain &TC, const Case &C, auto &) {
    return TC.Major == 20 || TC.Major == 21 ? Outcome() : crashOnMultiply(C);
  });
  PipelineOptions Options;
  for (unsigned Major : {19, 20, 21, 22})
    Options.Releases.push_back(ScriptedOracle::release(Major));
  Pipeline Steps(Like, Options);
  Examination Result = must(Steps.examine(Arithmetic));
  ASSERT_TRUE(Result.Found);
  EXPECT_TRUE(Result.Found->Reduced);
  FindingFiles Files = must(Steps.writeUp(Result));
  EXPECT_THAT(Files.Original, HasSubstr(" xor "));
  EXPECT_THAT(Files.Test, testing::AllOf(HasSubstr(" mul "), Not(HasSubstr(" xor "))));
  EXPECT_EQ(Result.Found->Releases.size(), 4U);
  EXPECT_THAT(Files.Report, HasSubstr("This is a regression in 22.1.0: 21.1.0 compiles it right."));
  EXPECT_THAT(Files.Report, HasSubstr("It also failed on 19.1.0, and was fixed by 20.1.0."));
}

TEST(Pipeline, KeepsTwoBuildsOfOneVersionApart) {
  ScriptedOracle Like(ScriptedOracle::release(22, "patched"),
                      [](const Toolchain &TC, const Case &C, auto &) -> Expected<Outcome> {
                        if (TC.Major == 21)
                          return makeError("it cannot be started");
                        return TC.Label.empty() ? Outcome() : crashOnMultiply(C);
                      });
  Pipeline Steps(Like, {.Reduce = false,
                        .Releases = {ScriptedOracle::release(21), ScriptedOracle::release(22)}});
  Examination Result = must(Steps.examine(Arithmetic));
  must(Steps.writeUp(Result));
  std::vector<std::string> Rows;
  for (const ReleaseResult &R : Result.Found->Releases)
    Rows.push_back(R.name() + " " + verdictName(R.Result).str());
  EXPECT_THAT(Rows,
              testing::ElementsAre("21.1.0 inconclusive", "22.1.0 ok", "22.1.0 (patched) crash"));
}

TEST(Pipeline, ASlowCompileIsNoHang) {
  ScriptedOracle Like(ScriptedOracle::release(22), [](auto &, auto &, const JudgeOptions &Options) {
    bool TimesOut = Options.Timeout > 0 && Options.Timeout < 5;
    return TimesOut ? ScriptedOracle::failure(Verdict::Hang, "slow") : Outcome();
  });
  Examination Result = must(Pipeline(Like, {}).examine(Arithmetic));
  EXPECT_FALSE(Result.Found);
  EXPECT_EQ(Result.Start.Failure.Result, Verdict::Ok);
}

TEST(Pipeline, AFailureThatStopsRepeatingIsFlaky) {
  unsigned Runs = 0;
  ScriptedOracle Like(ScriptedOracle::release(22), [&](auto &, const Case &C, auto &) {
    ++Runs;
    return Runs <= 2 || Runs % 7 == 0 ? crashOnMultiply(C) : Outcome();
  });
  EXPECT_FALSE(must(Pipeline(Like, {}).examine(Arithmetic)).Found);
}

} // namespace
} // namespace lanefuzz
