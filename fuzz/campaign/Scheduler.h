// Chooses a job's next program: a seed, a corpus entry, a mutant or a new one. It learns from the
// results which of them are worth the time.
#pragma once

#include "fuzz/campaign/Focus.h"
#include "fuzz/campaign/Source.h"
#include "fuzz/campaign/Steering.h"
#include "fuzz/campaign/SupervisorLink.h"
#include "fuzz/gate/GateScreen.h"

namespace lanefuzz {

/// A program that is ready to be compiled.
struct Candidate {
  Program Made;
  Origin From;
  Case Printed;
  Steering::Traits Traits;
};

/// Whether a case, as Case::file() writes it, is short enough to be mutated.
bool suitsAsParent(StringRef CaseFile);

class Scheduler {
public:
  /// The arguments outlive the scheduler. Gate is null unless the campaign is one.
  Scheduler(const JobPlan &Plan, ProgramSource &Source, SupervisorLink &Link, GateScreen *Gate);

  /// Parent and Donor are earlier cases that it may mutate and cross; both may be empty. Unset if
  /// MLIR did not lower the program that was due.
  Expected<std::optional<Candidate>> next(StringRef Parent, StringRef Donor);

  /// A compile that takes longer is put aside as a suspect, and given the full limit only then.
  double timeLimit(const Candidate &C) const;

  struct Feedback {
    /// For compiling and running, and for the whole step.
    double JudgingSeconds = 0, Seconds = 0;
    size_t NewBlocks = 0, NewOpcodes = 0;
    /// If it failed: how often its signature has now been met.
    uint64_t Failures = 0;
  };
  void record(const Candidate &C, const Feedback &Result);

private:
  Expected<std::optional<Candidate>> choose(StringRef Parent, StringRef Donor);
  std::optional<Candidate> prepare(std::optional<Program> P, Origin From) const;
  std::optional<Program> mutate(StringRef Parent, StringRef Donor);
  Candidate nextGenerated();

  const JobPlan &Plan;
  const CampaignOptions &Options;
  ProgramSource &Source;
  SupervisorLink &Link;
  GateScreen *Gate;
  Steering Steer;
  std::optional<Focus> Guide;
  bool IsFirst = true;
  /// Made many at a time: a compile in between would leave the caches cold, at twice the cost.
  std::vector<Candidate> Generated;
  /// The case that is being mutated, and how many more mutants it gets.
  std::string Mutating;
  unsigned MutantsLeft = 0;
};

} // namespace lanefuzz
