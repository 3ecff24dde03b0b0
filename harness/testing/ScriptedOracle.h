// An oracle with no compiler behind it, for tests of the code that asks one.
#pragma once

#include "harness/oracle/Oracle.h"

#include <functional>

namespace lanefuzz {

class ScriptedOracle : public Oracle {
public:
  /// Stands for one compile and one run. It may be called from several threads.
  using Script =
      std::function<Expected<Outcome>(const Toolchain &, const Case &, const JudgeOptions &)>;

  ScriptedOracle(Toolchain TC, Script Answer, const StopFlag *Stop = nullptr)
      : Oracle(std::move(TC), {}, Stop), Answer(std::move(Answer)) {}

  std::unique_ptr<Oracle> with(Toolchain TC, const StopFlag *Stop) const override {
    return std::make_unique<ScriptedOracle>(std::move(TC), Answer, Stop);
  }

  /// A release that exists only by name.
  static Toolchain release(unsigned Major, const std::string &Label = "") {
    std::string Version = std::to_string(Major) + ".1.0";
    return {.Version = Version, .Major = Major, .Label = Label, .Build = Version + Label};
  }

  static Outcome failure(Verdict Result, const std::string &Message) {
    return {.Result = Result,
            .Sig = {.Text = verdictName(Result).str() + ": " + Message, .Title = Message}};
  }

private:
  Expected<Outcome> judgeOnce(const Case &C, const JudgeOptions &Options, CompileOptions) override {
    return Answer(toolchain(), C, Options);
  }

  Script Answer;
};

} // namespace lanefuzz
