// A gate is a campaign that looks only for what one build gets wrong and another, the baseline,
// does not. This is what such a campaign is told before it starts.
#pragma once

#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

struct GatePlan {
  Toolchain Baseline;
  /// As in CodeDiff. Both are empty if the changed code is not known.
  std::vector<uint32_t> ChangedBlocks, NearbyBlocks;
  /// The IDs of the folder's findings that are not regressions from this baseline. The campaign
  /// ignores them, so that a new bug is not taken for one of them.
  std::vector<std::string> Unrelated;
};

/// The names of a gate's counters in RunRecord::Counters.
namespace gate_counters {
/// Programs compiled with the changed blocks watched, and those that reached one.
inline constexpr const char *Watched = "gate-watched", *Reached = "gate-reached";
/// Programs that both builds compiled, and those for which the results were not the same.
inline constexpr const char *Compared = "gate-compared", *Differed = "gate-differed";
/// Programs that fail with the baseline too.
inline constexpr const char *OldFailures = "gate-old-failures";
} // namespace gate_counters

} // namespace lanefuzz
