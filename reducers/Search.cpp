#include "reducers/Search.h"

#include "harness/exec/CodeChecker.h"
#include "harness/ir/Print.h"
#include "harness/ir/Rules.h"
#include "reducers/Controls.h"

#include "llvm/IR/Verifier.h"
#include "llvm/Support/xxhash.h"

#include <deque>
#include <mutex>

namespace lanefuzz {

/// Enough to keep a log of a long reduction readable.
static constexpr size_t MostOtherBugs = 16;

struct Search::Trial {
  size_t Index;
  uint64_t Hash;
  double Timeout;
  FailingCase Tried;
  std::optional<std::string> Fault;
  bool Kept = false;
};

/// Candidates are made in order and tested side by side. Only those up to the first that still
/// fails have any effect, so the number of threads does not show in the result.
struct Search::Round {
  const Pass &Current;
  ArrayRef<Range> Ranges;
  /// Guards the rest, and the LLVMContext.
  std::mutex Lock;
  size_t Next = 0;
  bool Decided = false;
  std::deque<Trial> Trials;
  llvm::DenseSet<uint64_t> Made;
};

Case toCase(const Draft &D) { return {printIR(*D.M, D.Major), D.Tgt, D.Input}; }

Search::Search(ArrayRef<Oracle *> Oracles, const ReduceOptions &Options, Reduction &Tally)
    : Oracles(Oracles), Options(Options), Tally(Tally),
      Helpers(llvm::hardware_concurrency(std::max<size_t>(1, Oracles.size() - 1))) {}

bool Search::mustStop() const {
  return stopRequested(Options.Stop) || (Options.Budget > 0 && Clock.seconds() > Options.Budget);
}

double Search::limitFor(double SecondsPerCompile, size_t Instructions) const {
  return std::min(Oracles.front()->compiler().limits().Seconds,
                  SecondsPerCompile * (1 + (double(Instructions) / 100)));
}

Expected<Outcome> Search::ask(Oracle &Tester, const Case &C, bool Judge, double Timeout) const {
  JudgeOptions How{.Execute = Tally.Best.Failure.Result == Verdict::WrongCode,
                   .ExpectExit = Options.ExpectExit,
                   .Timeout = Timeout};
  return Judge ? Tester.judge(C, How) : Tester.screen(C, How);
}

Expected<Outcome> Search::look(const Case &C, bool Judge, double Timeout) {
  ++Tally.Runs;
  return ask(*Oracles.front(), C, Judge, Timeout);
}

std::optional<Draft> Search::makeCandidate(const Pass &P, Range Chosen) {
  Draft D = Best.clone();
  Chooser C(Chosen.Begin, Chosen.End);
  P.Run(D, C);
  // The clean-up passes need IR that verifies.
  if (D.Abandoned || llvm::verifyModule(*D.M))
    return std::nullopt;
  for (PassFunction *Sweep : Sweeps)
    applyAll(Sweep, D);
  if (measure(D) >= BestSize || llvm::verifyModule(*D.M) || findBrokenRule(*D.M))
    return std::nullopt;
  return D;
}

Search::Trial *Search::nextTrial(Round &R) {
  std::scoped_lock Guard(R.Lock);
  while (!R.Decided && R.Next < R.Ranges.size() && !mustStop()) {
    size_t Index = R.Next++;
    std::optional<Draft> D = makeCandidate(R.Current, R.Ranges[Index]);
    if (!D)
      continue;
    Case C = toCase(*D);
    // The same IR with another input is another candidate. DenseSet reserves the two largest keys.
    std::string Moved = D->Input == Best.Input ? "" : std::to_string(BestSize.VectorBits);
    uint64_t Hash = llvm::xxh3_64bits(C.file() + Moved) >> 1;
    if (Rejected.contains(Hash) || !R.Made.insert(Hash).second)
      continue;
    if ((D->Form & (Kernel | Called) && !isCheckable(*D->M, C)) ||
        (D->Form == WithMain && expectedExit(*D->M) != RightExit))
      continue;
    ++Tally.Runs;
    double Timeout = limitFor(Wanted.SecondsPerCompile, D->M->getInstructionCount());
    return &R.Trials.emplace_back(Trial{Index, Hash, Timeout, {std::move(C)}});
  }
  return nullptr;
}

void Search::work(Round &R, Oracle &Tester) {
  while (Trial *T = nextTrial(R)) {
    auto Try = [&]() -> Error {
      LF_CHECK(ask(Tester, T->Tried.Subject, Wanted.Judge, T->Timeout).moveInto(T->Tried.Failure));
      T->Kept = Wanted.isMetBy(T->Tried.Failure);
      return T->Kept && Wanted.MustPass
                 ? Wanted.MustPass->accept(T->Tried.Subject).moveInto(T->Kept)
                 : Error::success();
    };
    if (Error Fault = Try())
      T->Fault = llvm::toString(std::move(Fault));
    std::scoped_lock Guard(R.Lock);
    R.Decided |= T->Fault || T->Kept;
    if (Options.Progress && &Tester == Oracles.front())
      Options.Progress({Tally.Runs, BestSize.Instructions, R.Current.Name});
  }
}

void Search::noteOtherBug(Trial &T) {
  const Outcome &Seen = T.Tried.Failure;
  if (!isBug(Seen.Result) || Seen.FellBack || Seen.Sig == Wanted.Sig)
    return;
  Tally.HidesWrongCode |= Seen.Result == Verdict::WrongCode && Seen.Sig.Broad;
  auto Known = llvm::find_if(
      Tally.Others, [&](const FailingCase &Other) { return Other.Failure.sameFailure(Seen); });
  T.Tried.Subject.Input = Seen.Input;
  if (Known == Tally.Others.end() && Tally.Others.size() < MostOtherBugs)
    Tally.Others.push_back(std::move(T.Tried));
  else if (Known != Tally.Others.end() && T.Tried.Subject.IR.size() < Known->Subject.IR.size())
    *Known = std::move(T.Tried);
}

void Search::adopt(Draft Better, FailingCase Failing) {
  // A candidate that passed on the old input may fail on the one that a pass has made of it.
  if (Better.Input != Best.Input)
    Rejected.clear();
  Best = std::move(Better);
  BestSize = measure(Best);
  BestCase = std::move(Failing);
  if (BestCase.Failure.Input)
    Best.Input = BestCase.Subject.Input = BestCase.Failure.Input;
  Tally.HidesWrongCode = false;
  Sweeps.clear();
  for (const Pass &P : sweepPasses())
    if ((P.Shapes & Best.Form) && countChoices(P.Run, Best) == 0)
      Sweeps.push_back(P.Run);
}

Expected<std::optional<size_t>> Search::tryRanges(const Pass &P, ArrayRef<Range> Ranges) {
  Round R{P, Ranges};
  for (Oracle *Tester : Oracles.take_front(Ranges.size()).drop_front())
    Helpers.async([&, Tester] { work(R, *Tester); });
  work(R, *Oracles.front());
  Helpers.wait();

  for (Trial &T : R.Trials) {
    if (T.Fault && mustStop())
      break;
    if (T.Fault)
      return makeError(*T.Fault);
    if (T.Kept) {
      adopt(*makeCandidate(P, Ranges[T.Index]), std::move(T.Tried));
      return T.Index;
    }
    Rejected.insert(T.Hash);
    noteOtherBug(T);
  }
  return std::nullopt;
}

Expected<bool> Search::runPass(const Pass &P) {
  bool Improved = false;
  size_t Count = countChoices(P.Run, Best);
  size_t Finest = P.Step == Stride::Coarse ? llvm::divideCeil(Count, 8) : 1;
  size_t Width = P.Step == Stride::Single ? 1 : Count;
  size_t Begin = 0;
  while (Count > 0 && !mustStop()) {
    std::vector<Range> Ranges;
    for (size_t At = Begin; At < Count; At += Width)
      Ranges.push_back({At, Width >= Count && P.Step != Stride::Single ? SIZE_MAX : At + Width});
    std::optional<size_t> Kept;
    if (!Ranges.empty())
      LF_CHECK(tryRanges(P, Ranges).moveInto(Kept));
    if (Kept) {
      // The edits that were made are gone, and those after them have moved up.
      Improved = true;
      Begin = Ranges[*Kept].Begin;
      Count = countChoices(P.Run, Best);
      continue;
    }
    if (std::min(Width, Count) <= Finest)
      break;
    Width = llvm::divideCeil(std::min(Width, Count), 2);
    Begin = 0;
  }
  return Improved;
}

Expected<FailingCase> Search::run(Draft From, FailingCase Start, const Goal &NewGoal) {
  Wanted = NewGoal;
  Rejected.clear();
  RightExit = From.Form == WithMain ? expectedExit(*From.M).value_or(0) : 0;
  adopt(std::move(From), std::move(Start));
  ArrayRef<Pass> Passes = allPasses();
  for (size_t At = 0, Idle = 0; Idle < Passes.size() && !mustStop(); ++At) {
    const Pass &P = Passes[At % Passes.size()];
    uint64_t Before = BestSize.Instructions;
    bool Improved = false;
    if (P.Shapes & Best.Form)
      LF_CHECK(runPass(P).moveInto(Improved));
    Idle = Improved ? 0 : Idle + 1;
    if (BestSize.Instructions * 2 < Before) // The big steps have a new chance.
      At = -1;
  }
  Best.M.reset(); // Its context is the caller's.
  return std::move(BestCase);
}

} // namespace lanefuzz
