// The one search engine: it asks the passes for candidates and keeps those that still fail.
#pragma once

#include "harness/support/Clock.h"
#include "reducers/Reduce.h"
#include "reducers/passes/Passes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/ThreadPool.h"

namespace lanefuzz {

class Controls;

/// What a candidate must do, and how that is found out.
struct Goal {
  Verdict Result = Verdict::Crash;
  Signature Sig;
  /// If it is empty, a candidate may fail anywhere.
  std::string Site;
  /// Ask Oracle::judge and not Oracle::screen.
  bool Judge = false;
  /// The limit on a compile is this many seconds, and as many again for each hundred instructions.
  double SecondsPerCompile = 0;
  /// The releases on which it must not fail, if any.
  Controls *MustPass = nullptr;

  bool isMetBy(const Outcome &Seen) const {
    return Seen.Result == Result && Seen.Sig == Sig && (Site.empty() || Seen.Sig.Site == Site);
  }
};

/// D as the release under test must be given it.
Case toCase(const Draft &D);

class Search {
public:
  /// Counts runs and notes other bugs in Tally.
  Search(ArrayRef<Oracle *> Oracles, const ReduceOptions &Options, Reduction &Tally);

  /// Runs the passes until none can do more, or until it is time to stop. Start is the failing
  /// case that From prints as.
  Expected<FailingCase> run(Draft From, FailingCase Start, const Goal &Wanted);

  /// Judges C once with the first oracle, under the full limits.
  Expected<Outcome> look(const Case &C, bool Judge, double Timeout = 0);
  double limitFor(double SecondsPerCompile, size_t Instructions) const;
  bool mustStop() const;

private:
  struct Range {
    size_t Begin, End;
  };
  struct Trial;
  struct Round;

  Expected<bool> runPass(const Pass &P);
  /// The index of the first of Ranges whose candidate was kept.
  Expected<std::optional<size_t>> tryRanges(const Pass &P, ArrayRef<Range> Ranges);
  std::optional<Draft> makeCandidate(const Pass &P, Range Chosen);
  Trial *nextTrial(Round &R);
  void work(Round &R, Oracle &Tester);
  Expected<Outcome> ask(Oracle &Tester, const Case &C, bool Judge, double Timeout) const;
  void adopt(Draft Better, FailingCase Failing);
  void noteOtherBug(Trial &T);

  ArrayRef<Oracle *> Oracles;
  const ReduceOptions &Options;
  Reduction &Tally;
  Stopwatch Clock;
  /// Its threads outlive every round, since a child process may end with the thread that made it.
  llvm::DefaultThreadPool Helpers;

  Goal Wanted;
  /// What main returns, for the shape WithMain. Holding it keeps a self-checking program
  /// self-checking.
  int RightExit = 0;
  Draft Best;
  Size BestSize;
  FailingCase BestCase;
  /// The clean-up passes that change nothing in Best. Only these are applied to a candidate, since
  /// the failure may need what the others would remove.
  std::vector<PassFunction *> Sweeps;
  llvm::DenseSet<uint64_t> Rejected;
};

} // namespace lanefuzz
