// One core's share of a campaign. An engine calls step() until done(): a plain loop, or libFuzzer.
#pragma once

#include "fuzz/campaign/Examiner.h"
#include "fuzz/campaign/Focus.h"
#include "fuzz/campaign/Source.h"
#include "fuzz/campaign/Steering.h"
#include "fuzz/coverage/Coverage.h"
#include "fuzz/coverage/Opcodes.h"
#include "harness/support/Clock.h"

namespace lanefuzz {

/// What one step tried, and what that reached.
struct Step {
  /// As Case::file() writes it. Empty if it is not worth mutating.
  std::string CaseFile;
  std::vector<uint16_t> Opcodes;
  /// Blocks and opcodes that nothing in the campaign had reached before.
  size_t NewBlocks = 0, NewOpcodes = 0;
  /// It is a seed or from the corpus, and so there to be mutated, new or not.
  bool IsGiven = false;

  bool isNovel() const { return NewBlocks || NewOpcodes; }
};

class Job {
public:
  /// Plan, Supervisor and Stop outlive the job.
  static Expected<std::unique_ptr<Job>> create(const JobPlan &Plan, Channel &Supervisor,
                                               const StopFlag &Stop);

  /// Makes a program, compiles and runs it, and examines a failure if one is due. Parent and Donor
  /// are earlier steps' cases that it may mutate and cross; both may be empty.
  Expected<Step> step(StringRef Parent = {}, StringRef Donor = {});
  bool done() const;
  /// Sends the supervisor all that it has not heard yet.
  void finish();

private:
  Job(const JobPlan &Plan, Channel &Supervisor, const StopFlag &Stop);

  /// A program that is ready to be compiled.
  struct Candidate {
    Program Made;
    Origin From;
    Case Printed;
    Steering::Traits Traits;
  };

  Expected<Step> tryPrograms(StringRef Parent, StringRef Donor);
  /// Unset if MLIR did not lower the program.
  Expected<std::optional<Candidate>> choose(StringRef Parent, StringRef Donor);
  std::optional<Candidate> prepare(std::optional<Program> P, Origin From) const;
  std::optional<Program> mutate(StringRef Parent, StringRef Donor);
  Candidate nextGenerated();
  double firstLook(Origin From) const;
  Expected<Step> run(Candidate Next);
  Step measure(StringRef Object);
  void credit(ArrayRef<unsigned> Operations, const YieldRow &Gain);
  void examineSuspects();
  void talk();

  const JobPlan &Plan;
  const CampaignOptions &Options;
  Channel &Supervisor;
  const StopFlag &Stop;
  Stopwatch Age, SinceTalk;
  uint64_t Runs = 0;

  std::unique_ptr<ProgramSource> Source;
  /// Made many at a time: a compile in between would leave the caches cold, at twice the cost.
  std::vector<Candidate> Generated;
  Oracle Screen;
  Examiner Examine;
  Suspects Failures;
  Steering Steer;
  std::optional<Focus> Guide;
  OpcodeReader Reader;
  SharedBytes OpcodesSeen;

  Tally Unsent;
  std::vector<YieldRow> ByOperation;
  /// The case that is being mutated, and how many more mutants it gets.
  std::string Mutating;
  unsigned MutantsLeft = 0;
};

} // namespace lanefuzz
