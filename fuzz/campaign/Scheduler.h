// Chooses a job's next program: a seed, a corpus entry, a neighbor, a mutant or a new one. It
// learns from the results which of them are worth the time.
#pragma once

#include "fuzz/campaign/NeighborWalk.h"
#include "fuzz/campaign/Source.h"
#include "fuzz/campaign/Steering.h"
#include "fuzz/campaign/SupervisorLink.h"
#include "fuzz/campaign/YieldModel.h"
#include "fuzz/gate/GateScreen.h"

namespace lanefuzz {

/// A program that is ready to be compiled.
struct Candidate {
  Program Made;
  Origin From;
  Case Printed;
  Steering::Traits Traits;
  /// It is ordinary IR for a real CPU.
  bool Ordinary = false;
  /// It reaches rare code, and so is worth running on more inputs.
  bool Rare = false;
};

/// Whether a case, as Case::file() writes it, is short enough to be mutated.
bool suitsAsParent(StringRef CaseFile);

class Scheduler {
public:
  /// The arguments outlive the scheduler. Gate is null unless the campaign is one.
  Scheduler(const JobPlan &Plan, ProgramSource &Source, SupervisorLink &Link, GateScreen *Gate,
            NeighborWalk::BlockTest Reaches);

  /// Parent and Donor are earlier cases that it may mutate and cross; both may be empty. Unset if
  /// MLIR did not lower the program that was due, or if isExhausted().
  Expected<std::optional<Candidate>> next(StringRef Parent, StringRef Donor);

  /// With --seeds-only: none of the seeds gave a program to mutate.
  bool isExhausted() const {
    return Options.SeedsOnly && !Source.hasSeedsLeft() && Barren > MaxBarren;
  }

  /// A compile that takes longer is put aside as a suspect, and given the full limit only then.
  double timeLimit(const Candidate &C) const;

  struct Feedback {
    /// For compiling and running, and for the whole step.
    double JudgingSeconds = 0, Seconds = 0;
    size_t NewBlocks = 0, NewOpcodes = 0;
    /// If it failed: how often its signature has now been met.
    uint64_t Failures = 0;
    /// If it passed: a block of a combine that no program that was run had reached before.
    std::optional<uint32_t> NewCombineBlock;
    /// It told nothing about the code under test: GlobalISel fell back, or the baseline fails too.
    bool Irrelevant = false;
  };
  void record(const Candidate &C, const Feedback &Result);

private:
  Expected<std::optional<Candidate>> choose(StringRef Parent, StringRef Donor);
  std::optional<Candidate> prepare(std::optional<Program> P, Origin From) const;
  std::optional<Program> mutate(StringRef Parent, StringRef Donor);
  Expected<std::optional<Candidate>> nextNeighbor();
  Expected<std::optional<Candidate>> nextGenerated();
  bool lacksOrdinary() const;

  const JobPlan &Plan;
  const CampaignOptions &Options;
  ProgramSource &Source;
  SupervisorLink &Link;
  GateScreen *Gate;
  Steering Steer;
  std::optional<YieldModel> Guide;
  bool IsFirst = true;
  uint64_t Recorded = 0;
  /// Made many at a time: a compile in between would leave the caches cold, at twice the cost.
  std::vector<Candidate> Generated;
  /// The case that is being mutated, and how many more mutants it gets.
  std::string Mutating;
  unsigned MutantsLeft = 0;
  /// With --seeds-only: the parent to use when the engine offers none, and the number of attempts
  /// in a row that gave no program.
  std::string LastSeed;
  unsigned Barren = 0;
  static constexpr unsigned MaxBarren = 1000;

  NeighborWalk Walk;
  /// Neighbors share a target, so they come several in a row too.
  unsigned NeighborsLeft = 0;
  /// The time spent on all programs, on the walk and on ordinary programs.
  double Seconds = 0, WalkSeconds = 0, OrdinarySeconds = 0;
};

} // namespace lanefuzz
