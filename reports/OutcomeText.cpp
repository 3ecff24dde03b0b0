#include "reports/OutcomeText.h"

#include "harness/exec/Executors.h"

namespace lanefuzz {

std::string hintOf(const Outcome &Seen) {
  bool OnlyCompiled = Seen.WhyNotRun != NotRun::NoReason &&
                      (Seen.Result == Verdict::Ok || Seen.Result == Verdict::Unsupported);
  return (OnlyCompiled ? "only compiled: " : "") + Seen.Hint;
}

std::string headlineOf(const Outcome &Seen) {
  return Seen.Sig.Title.empty() ? hintOf(Seen) : Seen.Sig.Title;
}

std::string whereRun(const Outcome &Seen) {
  return isEmulator(Seen.RanOn) ? " (under " + Seen.RanOn + ")" : "";
}

std::string summaryOf(const Outcome &Seen) {
  std::string Hint = hintOf(Seen);
  if (Seen.Result != Verdict::Ok)
    return Seen.Sig.Title + whereRun(Seen) + (Seen.Sig.Title.empty() || Hint.empty() ? "" : "; ") +
           Hint;
  if (!Seen.ran())
    return Hint.empty() ? "only compiled" : Hint;
  return "compiled, ran" + whereRun(Seen) + ", and gave the right result" +
         (Hint.empty() ? "" : "; " + Hint);
}

std::string titleOfHit(const Signature &Sig) { return Sig.Broad ? "" : Sig.Title; }

} // namespace lanefuzz
