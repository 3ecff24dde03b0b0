#include "harness/model/Ranges.h"

namespace lanefuzz {

Evidence evidenceOf(const ReleaseResult &Result) {
  if (Result.Same)
    return Evidence::Bad;
  return Result.Result == Verdict::Ok ? Evidence::Good : Evidence::Unknown;
}

std::vector<ReleaseRun> releaseRuns(ArrayRef<ReleaseResult> Releases) {
  std::vector<ReleaseRun> Runs;
  for (size_t I = 0; I < Releases.size(); ++I) {
    Evidence Shows = evidenceOf(Releases[I]);
    if (Runs.empty() || Runs.back().Shows != Shows)
      Runs.push_back({Shows, I, I});
    Runs.back().Last = I;
  }
  return Runs;
}

std::vector<BadRange> badRanges(ArrayRef<ReleaseResult> Releases) {
  std::vector<BadRange> Ranges;
  std::optional<size_t> LastGood;
  for (const ReleaseRun &Run : releaseRuns(Releases)) {
    bool IsOpen = !Ranges.empty() && !Ranges.back().FirstFixed;
    if (Run.Shows == Evidence::Good) {
      LastGood = Run.Last;
      if (IsOpen)
        Ranges.back().FirstFixed = Run.First;
    } else if (Run.Shows == Evidence::Bad && IsOpen) {
      Ranges.back().LastBad = Run.Last;
    } else if (Run.Shows == Evidence::Bad) {
      Ranges.push_back({LastGood, Run.First, Run.Last});
    }
  }
  return Ranges;
}

} // namespace lanefuzz
