// The trials of one function, and the account of the inputs that were dropped.
#pragma once

#include "harness/exec/Trial.h"
#include "harness/interp/InputSearch.h"
#include "harness/model/Outcome.h"

namespace lanefuzz {

class TrialSource {
public:
  /// First, if given, holds the first input. It must outlive this object.
  TrialSource(const llvm::Function &F, const Witness *First, interp::InputBudget Budget,
              bool VaryGlobals);
  TrialSource(const TrialSource &) = delete;

  /// Makes trials until one has a result that is specified. If none has, or if a kernel or main is
  /// undefined, returns the outcome for code that cannot be judged.
  std::optional<Outcome> start();

  /// Up to Count more trials, all of which have finished. None once the budget is spent.
  std::vector<Trial> take(size_t Count);

  interp::Interpreter &function() { return Function; }
  const Witness *witness() const { return First; }
  /// The steps that all inputs so far have taken.
  uint64_t steps() const { return Steps; }

  /// Notes something that the function does and that was not compared.
  void missed(const Twine &What);
  /// The first such thing. Empty if there is none.
  const std::string &uncompared() const { return Uncompared; }

private:
  bool makeOne();

  interp::Interpreter Function;
  const Witness *First;
  interp::InputSearch Search;
  std::deque<Trial> Ready;
  uint64_t Steps = 0;
  bool Specifies = false, SawTrial = false;
  unsigned BasicInputs = 0;
  /// Of the runs that did not finish, the one that says most about why.
  std::optional<interp::Run> Dropped;
  bool MustBeDefined = false;
  std::string Uncompared;
};

} // namespace lanefuzz
