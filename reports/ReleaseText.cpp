#include "reports/ReleaseText.h"

#include "harness/model/Ranges.h"
#include "harness/support/Text.h"
#include "harness/toolchain/Toolchain.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

bool isMain(const ReleaseResult &R) {
  Toolchain TC{.Version = R.Version};
  return !StringRef(R.Version).consumeInteger(10, TC.Major) && TC.isSnapshot();
}

std::string resultText(const ReleaseResult &R) {
  if (R.Same || R.Result == Verdict::Ok)
    return R.Same ? "fails" : "passes";
  if (isBug(R.Result))
    return "fails in another way: " + oneLine(R.Title, 200);
  return ("not judged: " + verdictName(R.Result)).str();
}

static std::string shortName(const ReleaseResult &R) {
  return isMain(R) ? "main" : oneLine(StringRef(R.Version).split('.').first);
}

std::string failingReleases(ArrayRef<ReleaseResult> Releases) {
  std::vector<std::string> Spans;
  std::string Before;
  for (const ReleaseRun &Run : releaseRuns(Releases)) {
    if (Run.Shows != Evidence::Bad)
      continue;
    std::string First = shortName(Releases[Run.First]), Last = shortName(Releases[Run.Last]);
    Spans.push_back(First == Last ? First : First + '-' + Last);
    Before.clear();
    if (Run.First == 0)
      continue;
    const ReleaseResult &Previous = Releases[Run.First - 1];
    if (Previous.Result == Verdict::Ok || isBug(Previous.Result))
      Before = " (" +
               (shortName(Previous) == First ? oneLine(Previous.name()) : shortName(Previous)) +
               (isBug(Previous.Result) ? " differs)" : " passes)");
  }
  return llvm::join(Spans, ", ") + Before;
}

std::string mainSentence(ArrayRef<ReleaseResult> Releases) {
  for (const ReleaseResult &R : llvm::reverse(Releases))
    if (isMain(R)) {
      std::string Main = "main (" + R.Version + ")";
      if (R.Same || R.Result == Verdict::Ok)
        return "It " + resultText(R) + " on " + Main + ".";
      return isBug(R.Result) ? "It fails in another way on " + Main + "."
                             : "It could not be judged on " + Main + ".";
    }
  return "It was not tried on main.";
}

} // namespace lanefuzz
