// Takes a job's failing programs through the pipeline as time allows, and sends the supervisor the
// findings. A failure that a known finding's cure fixes is that bug, and goes no further.
#pragma once

#include "fuzz/campaign/ExplainingShare.h"
#include "fuzz/campaign/SupervisorLink.h"
#include "reducers/Pipeline.h"

namespace lanefuzz {

class Examiner {
public:
  /// The pipeline gets oracles of its own with the settings of Like. Their workers have no
  /// breakpoints, so a reduction uses up no coverage. Age is the job's clock.
  Examiner(const JobPlan &Plan, const Oracle &Like, SupervisorLink &Link, const Stopwatch &Age);

  Suspects &suspects() { return Failures; }

  /// Takes a failing program, whose IR is M. A miscompiled one is first cut into its wrong parts.
  Error add(Suspect Failed, const llvm::Module &M);

  /// Examines every suspect whose turn has come, and explains a finding if there is time for that.
  /// It is an error only if the compiler under test no longer works.
  Error examineDue();

private:
  /// Tries the cures of the findings with the suspect's signature that it has not been tried with.
  /// If one fixes it, it is counted as a hit of that finding, and the result is true.
  bool isCured(Suspect &S);
  /// Returns whether it was a bug that was not known.
  Expected<bool> examine(const Suspect &Next, double Budget);
  double secondsLeft() const;

  const CampaignOptions &Options;
  SupervisorLink &Link;
  const Stopwatch &Age;
  const StopFlag *Stop;
  Suspects Failures;
  std::unique_ptr<Oracle> Isolator;
  Probe Patcher;
  /// Spent on trying cures.
  double CureSeconds = 0;
  Pipeline Path;
  ExplainingShare Explaining;
  bool HasFinding = false;
};

} // namespace lanefuzz
