// What comes before and after the campaign of a gate.
#pragma once

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/KnownFindings.h"
#include "fuzz/gate/BaselineOracle.h"
#include "reports/GateReport.h"

namespace lanefuzz {

class Gate {
public:
  /// Options.Gate is set, and has its Baseline. Options outlives the gate.
  explicit Gate(CampaignOptions &Options);

  /// Completes Options.Gate: finds the changed code, and tries the findings that Folder has from
  /// earlier runs on both builds.
  Error prepare(const Store &Folder, const StopFlag &Stop);
  const GateSummary &summary() const { return Summary; }

  /// Completes the summary. Its regressions are the findings, of this run or an earlier one, that
  /// are regressions now and are not in Known.
  Error finish(const Store &Folder, const RunRecord &Run, const KnownFindings &Known);

private:
  Error findChangedCode();
  Expected<Regression> describe(const Store &Folder, const StoredFinding &F,
                                BaselineOracle &Judge) const;

  const CampaignOptions &Options;
  GatePlan &Plan;
  GateSummary Summary;
};

} // namespace lanefuzz
