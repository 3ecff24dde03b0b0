#include "reports/OutcomeText.h"

namespace lanefuzz {

std::string hintOf(const Outcome &Seen) {
  bool OnlyCompiled = Seen.WhyNotRun != NotRun::NoReason &&
                      (Seen.Result == Verdict::Ok || Seen.Result == Verdict::Unsupported);
  return (OnlyCompiled ? "only compiled: " : "") + Seen.Hint;
}

std::string headlineOf(const Outcome &Seen) {
  return Seen.Sig.Title.empty() ? hintOf(Seen) : Seen.Sig.Title;
}

std::string summaryOf(const Outcome &Seen) {
  std::string Hint = hintOf(Seen);
  if (Seen.Result != Verdict::Ok)
    return Seen.Sig.Title + (Seen.Sig.Title.empty() || Hint.empty() ? "" : "; ") + Hint;
  if (!Seen.ran())
    return Hint.empty() ? "only compiled" : Hint;
  return "compiled, ran, and gave the right result";
}

} // namespace lanefuzz
