#include "fuzz/gate/BaselineOracle.h"

#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

/// A compile that runs away ends at the limit on time or on memory, whichever comes first.
static bool ranAway(const Outcome &Seen) {
  return Seen.Result == Verdict::Hang || Seen.Result == Verdict::OutOfMemory;
}

bool isRegression(const Outcome &Before, const Outcome &After) {
  if (Before.Result == Verdict::Ok)
    return Before.resultFor(After.Result) == Verdict::Ok;
  // A known divergence is an old bug, which the baseline may only have hidden behind another.
  if (Before.Result == Verdict::Inconclusive || After.Sig.isDivergence(After.Result))
    return false;
  if (Before.Result != After.Result)
    return !(ranAway(Before) && ranAway(After));
  return !Before.sameFailure(After) && !Before.Sig.sameKind(After.Sig);
}

bool isOldFailure(const Outcome &Seen) {
  return Seen.Result == Verdict::Inconclusive && !Seen.Flaky && !Seen.Sig.Text.empty();
}

std::unique_ptr<Oracle> BaselineOracle::with(Toolchain TC, const StopFlag *Stop) const {
  if (TC.path() != toolchain().path())
    return Oracle::with(std::move(TC), Stop);
  return std::make_unique<BaselineOracle>(std::move(TC), Before.toolchain(), Bounds, Stop);
}

Case BaselineOracle::forBaseline(Case C) const {
  unsigned Major = Before.toolchain().Major;
  if (Major == toolchain().Major)
    return C;
  llvm::LLVMContext Context;
  if (auto M = llvm::expectedToOptional(parseIR(C, Context)))
    C.IR = printIR(**M, Major, /*KeepTriple=*/C.Tgt.Triple.empty());
  return C;
}

Expected<bool> BaselineOracle::isNew(const Case &C, const Outcome &Failure, JudgeOptions Options,
                                     bool Fresh) {
  Options.Execute = Failure.Result == Verdict::WrongCode;
  Options.Repeat = false;
  // Otherwise a compile that is near the limit on both would be a hang on one of them by chance.
  if (Failure.Result == Verdict::Hang)
    Options.Timeout = std::max(0.1, (Options.Timeout > 0 ? Options.Timeout : Bounds.Seconds) / 4);
  Case Same = forBaseline(C);
  auto Ask = [&] { return Fresh ? Before.judge(Same, Options) : Before.screen(Same, Options); };
  LF_TRY(Seen, Ask());
  // The baseline must be right on the input that showed the failure, and on its own inputs too: an
  // old bug shows on other inputs when the code around it changes.
  if (isRegression(Seen, Failure) && Failure.Input && Failure.Input != Same.Input) {
    Same.Input = Failure.Input;
    LF_CHECK(Ask().moveInto(Seen));
  }
  return isRegression(Seen, Failure);
}

Expected<Outcome> BaselineOracle::judgeOnce(const Case &C, const JudgeOptions &Options,
                                            CompileOptions How) {
  LF_TRY(Seen, Oracle::judgeOnce(C, Options, How));
  if (!isBug(Seen.Result))
    return std::move(Seen);
  LF_TRY(IsNew, isNew(C, Seen, Options, How.Fresh));
  if (!IsNew) {
    Seen.Result = Verdict::Inconclusive;
    Seen.Hint = "the baseline does no better";
  }
  return std::move(Seen);
}

} // namespace lanefuzz
