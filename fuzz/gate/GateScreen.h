// A job's part in a gate: it screens each program against the baseline, and makes further programs
// from those that come close to the patch.
#pragma once

#include "fuzz/campaign/Source.h"
#include "fuzz/gate/BaselineOracle.h"
#include "fuzz/gate/GatePlan.h"
#include "fuzz/gate/ParentPool.h"
#include "harness/support/Clock.h"

namespace lanefuzz {

class GateScreen {
public:
  using Counters = std::map<std::string, uint64_t>;

  /// Options.Gate is set, and Options outlives the screen. IsTraced says whether the caller has
  /// oracle()'s compiler watch the blocks that watchedBlocks() gives.
  GateScreen(const CampaignOptions &Options, bool IsTraced, uint64_t Seed, const StopFlag &Stop);

  BaselineOracle &oracle() { return Judge; }
  std::vector<uint32_t> watchedBlocks() const;

  /// As Oracle::screen, but code is run only if the baseline's object is different. How.Parsed is
  /// set.
  Expected<Outcome> screen(const Case &C, const JudgeOptions &How, Counters &Counts);

  /// A program that came close to the patch, after a small step, a mutation or a change of target.
  /// Unset if the next program should be made without regard to the patch.
  std::optional<Program> nextNearPatch(ProgramSource &Source);

private:
  Expected<bool> baselineDiffers(const Case &C, StringRef Object, double Timeout);
  Error keepDifferingPart(const Case &C, const JudgeOptions &How, Closeness Level);

  const CampaignOptions &Options;
  const GatePlan &Plan;
  BaselineOracle Judge;
  bool IsWatching;
  /// A program that reached no changed block has compiled differently, as after a change to a
  /// table.
  bool DiffersElsewhere = false;
  /// The program in hand was made from one in Parents.
  bool HasParent = false;
  Stopwatch Age;
  double ShrinkingSeconds = 0;
  Random R;
  ParentPool Parents;
};

} // namespace lanefuzz
