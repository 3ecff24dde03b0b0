// The life of one failure over a list of releases, which is oldest first.
#pragma once

#include "harness/model/Finding.h"

namespace lanefuzz {

/// What one release shows of a failure. It is Unknown if the release failed in another way, could
/// not compile the case, or compiled a wrong-code case that was then not run.
enum class Evidence { Good, Bad, Unknown };

Evidence evidenceOf(const ReleaseResult &Result);

/// Neighbouring releases with the same evidence, as indices.
struct ReleaseRun {
  Evidence Shows;
  size_t First, Last;
};

std::vector<ReleaseRun> releaseRuns(ArrayRef<ReleaseResult> Releases);

/// Bad releases with no good one between them, as indices. A failure that was fixed and came back
/// has two ranges.
struct BadRange {
  /// The nearest good release before FirstBad. With one, the range is a regression.
  std::optional<size_t> LastGood;
  size_t FirstBad, LastBad;
  /// The nearest good release after LastBad.
  std::optional<size_t> FirstFixed;

  /// Whether the release that has the fix is known. If one after LastBad could not be judged, the
  /// fix may be in that one.
  bool fixIsPinned() const { return FirstFixed == LastBad + 1; }
};

std::vector<BadRange> badRanges(ArrayRef<ReleaseResult> Releases);

} // namespace lanefuzz
