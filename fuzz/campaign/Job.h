// One core's share of a campaign. An engine calls step() until done(): a plain loop, or libFuzzer.
#pragma once

#include "fuzz/campaign/CoverageMeter.h"
#include "fuzz/campaign/Examiner.h"
#include "fuzz/campaign/Scheduler.h"

namespace lanefuzz {

/// What one step tried, and what that reached.
struct Step {
  /// As Case::file() writes it. Empty if it is not worth mutating.
  std::string CaseFile;
  Reach Reached;
  /// It is a seed or from the corpus, and so there to be mutated, new or not.
  bool IsGiven = false;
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
  /// Examines what is still due, and sends the supervisor all that it has not heard yet.
  Error finish();

private:
  Job(const JobPlan &Plan, Channel &Supervisor, const StopFlag &Stop,
      std::unique_ptr<ProgramSource> Source);

  std::optional<Step> reloadFromCorpus();
  Expected<Step> runNext(StringRef Parent, StringRef Donor);
  void count(const Candidate &Tried, const Outcome &Seen, const Reach &Reached, double Seconds);

  const JobPlan &Plan;
  const CampaignOptions &Options;
  const StopFlag &Stop;
  Stopwatch Age;
  uint64_t Runs = 0;
  /// The time spent on giving the engine an earlier run's corpus, and the entry in progress.
  double ReloadSeconds = 0;
  std::optional<Stopwatch> Reloading;

  std::unique_ptr<ProgramSource> Source;
  SupervisorLink Link;
  /// One of the two is set, and Screen is its oracle.
  std::unique_ptr<GateScreen> Gate;
  std::unique_ptr<Oracle> Plain;
  Oracle &Screen;
  Scheduler Programs;
  CoverageMeter Meter;
  Examiner Failures;
  bool ReportedEmulator = false;
};

} // namespace lanefuzz
