#include "harness/oracle/Sweep.h"

#include "harness/mlir/Lower.h"
#include "harness/oracle/NonBugs.h"

#include "llvm/Support/ThreadPool.h"

namespace lanefuzz {

static Expected<Outcome> judgeOn(const Toolchain &TC, Case C, const SweepOptions &Options,
                                 bool IsAlone, bool Blame) {
  if (Options.IsMLIR) {
    Expected<MLIRLowerer> Lowerer = MLIRLowerer::create(TC, Options.Bounds, Options.Stop);
    if (!Lowerer && IsAlone)
      return Lowerer.takeError();
    if (!Lowerer) {
      Outcome Missing{.Sig = {.Text = "ok: no MLIR tools", .Title = "no MLIR tools"}};
      markUnsupported(Missing, Lack::Tool, llvm::toString(Lowerer.takeError()));
      return Missing;
    }
    LF_TRY(Result, Lowerer->lower(C));
    if (!Result.Lowered)
      return std::move(Result.Failure);
    C = std::move(*Result.Lowered);
  }
  Oracle Judge(TC, Options.Bounds, Options.Stop);
  LF_TRY(Seen, Judge.judge(C, Options.Judging));
  if (Blame)
    LF_CHECK(Judge.blame(C, Seen, Options.Judging));
  return std::move(Seen);
}

Expected<std::vector<SweepRow>> sweep(const Case &C, ArrayRef<Toolchain> Releases,
                                      const SweepOptions &Options) {
  std::vector<std::optional<Expected<Outcome>>> Results(Releases.size());
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Options.Jobs));
  for (size_t I = 0; I < Releases.size(); ++I)
    Pool.async([&, I] {
      Results[I] = judgeOn(Releases[I], C, Options, Releases.size() == 1, I + 1 == Releases.size());
    });
  Pool.wait();

  std::vector<SweepRow> Rows;
  for (auto [TC, Result] : llvm::zip(Releases, Results)) {
    LF_TRY(Seen, std::move(*Result));
    Rows.push_back({TC.Version, std::move(Seen)});
  }
  return Rows;
}

std::vector<FailureRange> failureRanges(ArrayRef<SweepRow> Rows) {
  std::vector<FailureRange> Ranges;
  for (auto [Index, Row] : llvm::enumerate(Rows)) {
    if (!isBug(Row.Seen.Result))
      continue;
    auto Same = llvm::find_if(Ranges, [&](const FailureRange &Range) {
      return Rows[Range.Rows.front()].Seen.sameFailure(Row.Seen);
    });
    (Same == Ranges.end() ? Ranges.emplace_back() : *Same).Rows.push_back(Index);
  }
  for (FailureRange &Range : Ranges) {
    // Code that was not run says nothing of wrong code.
    bool NeedsRun = Rows[Range.Rows.front()].Seen.Result == Verdict::WrongCode;
    for (auto [Index, Row] : llvm::enumerate(Rows)) {
      if (Row.Seen.Result != Verdict::Ok || (NeedsRun && !Row.Seen.ran()))
        continue;
      if (Index < Range.Rows.front())
        Range.LastGood = Index;
      if (Index > Range.Rows.back() && !Range.FirstFixed)
        Range.FirstFixed = Index;
    }
  }
  return Ranges;
}

} // namespace lanefuzz
