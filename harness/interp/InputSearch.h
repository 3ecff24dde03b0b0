// Chooses the inputs for one function, from its constants and from what it did on earlier inputs.
//
// The sequence depends only on the function and on the first input. A larger budget continues the
// sequence of a smaller one, so whatever a campaign finds is found again by `repro`.
#pragma once

#include "harness/interp/Interpreter.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace lanefuzz::interp {

/// The search ends at whichever of Inputs and Steps comes first.
struct InputBudget {
  unsigned Inputs;
  uint64_t Steps;
  /// The most steps that one run may be given.
  uint64_t LongestRun = FunctionSteps;
};

struct Attempt {
  InputSet Input;
  /// It need not have finished.
  Run Result;
  /// The input is one of the BasicStyles, on which a kernel must be defined.
  bool IsBasic = false;
};

class InputSearch {
public:
  /// First, if given, is tried before any other input.
  InputSearch(Interpreter &Reference, const InputSet *First, InputBudget Budget, bool VaryGlobals);

  /// Runs the interpreter on one more input. Empty once the budget is spent.
  std::optional<Attempt> next();

private:
  struct Comparison {
    const llvm::Instruction *At;
    Lanes Left, Right;
  };
  /// An input that others are made from.
  struct Parent {
    InputSet Input;
    std::vector<InputScalar> Scalars;
    std::vector<Comparison> Comparisons;
  };
  /// How the left side of a comparison stands to the right: equal, one below or one above.
  static constexpr int Distances[] = {0, -1, 1};
  /// What has been seen of one comparison. Each array has an entry for each of Distances.
  struct Coverage {
    /// The lanes that have had the distance, and whether all had it at once.
    uint64_t Lanes[3] = {};
    bool Together[3] = {};
    unsigned Tries[3] = {};
    bool Queued[3] = {};
    /// The number of the last run that reached it.
    unsigned LastRun = 0;
  };
  struct Goal {
    std::shared_ptr<const Parent> From;
    const Comparison *Seen;
    unsigned Distance;
  };

  // InputSearch.cpp
  bool isSpent() const;
  InputSet fresh(InputStyle Style, uint64_t Seed);
  void overlapPointers(InputSet &Input);
  const std::shared_ptr<const Parent> &pickParent();
  InputSet mutated();
  InputSet propose();
  bool limitCount(InputPlace Place);
  void learnFromFailure(const Run &Failed);

  // SteerComparisons.cpp
  void noteComparison(const llvm::Instruction &At, LanesRef Left, LanesRef Right);
  bool isWanted(const Comparison &Seen, unsigned Distance);
  void addGoals(const std::shared_ptr<const Parent> &From);
  std::optional<Goal> nextGoal();
  void steer(const Goal &Next, InputSet &Input, llvm::DenseSet<uint32_t> &Taken);
  std::optional<InputSet> steered();

  Interpreter &Reference;
  std::optional<InputSet> First;
  InputBudget Budget;
  bool VaryGlobals;
  uint64_t Seed;
  Random Rng;

  unsigned Runs = 0, Finished = 0, NotModelled = 0, BasicRuns = 0, FreshRuns = 0;
  uint64_t UsefulSteps = 0, AllSteps = 0;
  bool ReadsInput = false;

  std::shared_ptr<const InputHints> Hints;
  uint64_t StepLimit = 0;
  /// Since the limits last changed: runs that were too large, less those that finished.
  int Overruns = 0;
  /// Pointers that mark the end of another's buffer, with the number of that buffer.
  std::map<InputPlace, unsigned> Ends;
  /// The alignment that each argument's buffer has been claimed to have.
  std::map<unsigned, uint64_t> Alignments;

  /// Recent inputs that covered something new, and a sample of the others.
  std::vector<std::shared_ptr<const Parent>> Covering, Sampled;
  llvm::DenseMap<const llvm::Instruction *, Coverage> Comparisons;
  /// Those of the current run that a goal may start from.
  std::vector<Comparison> Reached;
  /// The current input is a steered one, and the current run has covered something new.
  bool IsSteered = false, CoveredMore = false;
  std::deque<Goal> Goals;
};

} // namespace lanefuzz::interp
