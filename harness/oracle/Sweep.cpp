#include "harness/oracle/Sweep.h"

#include "harness/mlir/Lower.h"
#include "harness/oracle/Adapt.h"
#include "harness/oracle/NonBugs.h"

#include <mutex>
#include <thread>

namespace lanefuzz {

ReleaseResult SweepRow::resultOn(Verdict Bug, const Signature &Sig) const {
  return {.Version = Release.Version,
          .Result = Seen.resultFor(Bug),
          .Same = Seen.Result == Bug && Seen.Sig == Sig,
          .Name = Release.name() == Release.Version ? "" : Release.name(),
          .RanOn = Seen.RanOn};
}

Error Sweep::forEach(size_t Count, llvm::function_ref<Error(size_t, size_t, Oracle &)> Work) const {
  size_t Total = Count * Releases.size();
  std::atomic<size_t> Next = 0;
  std::mutex Guard;
  Error First = Error::success();
  auto Loop = [&] {
    std::unique_ptr<Oracle> Judge;
    size_t Current = Releases.size();
    for (size_t I = Next++; I < Total; I = Next++) {
      if (std::exchange(Current, I / Count) != I / Count)
        Judge = Like.with(Releases[Current], Like.stopFlag());
      if (Error Failure = Work(I % Count, Current, *Judge)) {
        Next = Total;
        std::scoped_lock Lock(Guard);
        if (!First)
          std::swap(First, Failure);
        llvm::consumeError(std::move(Failure));
      }
    }
  };
  std::vector<std::jthread> Threads;
  while (Threads.size() + 1 < std::min<size_t>(Jobs, Total))
    Threads.emplace_back(Loop);
  Loop();
  Threads.clear();
  return First;
}

Expected<std::vector<SweepRow>>
Sweep::ask(llvm::function_ref<Expected<Outcome>(Oracle &)> Work) const {
  std::vector<SweepRow> Rows(Releases.size());
  LF_CHECK(forEach(1, [&](size_t, size_t Release, Oracle &Judge) {
    Rows[Release].Release = Releases[Release];
    return Work(Judge).moveInto(Rows[Release].Seen);
  }));
  return Rows;
}

Expected<SweepRow> Sweep::judgeOn(Oracle &Judge, Case C, const JudgeOptions &Options,
                                  bool IsMLIR) const {
  if (IsMLIR) {
    Expected<MLIRLowerer> Lowerer =
        MLIRLowerer::create(Judge.toolchain(), Judge.compiler().limits(), Judge.stopFlag());
    if (!Lowerer && Releases.size() == 1)
      return Lowerer.takeError();
    if (!Lowerer) {
      Outcome Missing;
      setMessage(Missing, "no MLIR tools");
      markUnsupported(Missing, Lack::Tool, llvm::toString(Lowerer.takeError()));
      return SweepRow{Judge.toolchain(), Missing};
    }
    LF_TRY(Result, Lowerer->lower(C));
    if (!Result.Lowered)
      return SweepRow{Judge.toolchain(), std::move(Result.Failure)};
    C = std::move(*Result.Lowered);
  }
  LF_TRY(Seen, Judge.judge(C, Options));
  LF_TRY(Changes, adaptToRelease(Judge, C, Seen, Options));
  if (Judge.toolchain().path() == Releases.back().path())
    LF_CHECK(Judge.blame(C, Seen, Options));
  return SweepRow{Judge.toolchain(), std::move(Seen), std::move(Changes)};
}

Expected<std::vector<SweepRow>> Sweep::judge(const Case &C, const JudgeOptions &Options,
                                             bool IsMLIR) const {
  std::vector<SweepRow> Rows(Releases.size());
  LF_CHECK(forEach(1, [&](size_t, size_t Release, Oracle &Judge) {
    return judgeOn(Judge, C, Options, IsMLIR).moveInto(Rows[Release]);
  }));
  return Rows;
}

std::vector<size_t> distinctFailures(ArrayRef<SweepRow> Rows) {
  std::vector<size_t> Firsts;
  for (auto [Index, Row] : llvm::enumerate(Rows))
    if (isBug(Row.Seen.Result) &&
        llvm::none_of(Firsts, [&](size_t First) { return Rows[First].Seen.sameFailure(Row.Seen); }))
      Firsts.push_back(Index);
  return Firsts;
}

} // namespace lanefuzz
