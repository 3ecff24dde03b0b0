#include "reports/InputText.h"

#include "harness/model/RunLine.h"
#include "harness/triage/Comparison.h"

namespace lanefuzz {

std::string comparisonText(const Outcome &Seen, ArrayRef<Failure> Reported) {
  switch (compareWithReported(Seen, Reported)) {
  case Likeness::Same:
    return "this is the failure in the text";
  case Likeness::Different:
    return "this is a different failure from the one in the text (" + Reported.front().Sig.Title +
           ")";
  case Likeness::CannotTell:
    break;
  }
  return "";
}

void annotate(Outcome &Seen, const Target &Tgt, ArrayRef<Failure> Reported) {
  auto Add = [&](StringRef Text) {
    if (!Text.empty())
      (Seen.Hint += Seen.Hint.empty() ? "" : "; ") += Text;
  };
  if (Seen.Result == Verdict::Crash && isMIR(Tgt) && Seen.Sig.Pass.empty())
    Add("no pass was running, so the MIR parser crashed; it does that on some invalid input");
  if (isBug(Seen.Result))
    Add(comparisonText(Seen, Reported));
}

StringRef culpritName(const Culprit &Found) {
  static constexpr StringRef Names[] = {"", "program", "optimizer", "backend"};
  return Names[Found.Who];
}

std::string culpritText(const Culprit &Found) {
  switch (Found.Who) {
  case Culprit::Program:
    return "The program is at fault: it has undefined behaviour before any optimization.";
  case Culprit::Optimizer:
    return "The optimizer is at fault on LLVM " + Found.Release + ", and not the backend" +
           (Found.Pass.empty() ? "." : ": it goes wrong in the pass " + Found.Pass + ".");
  case Culprit::Backend:
    return "The backend is at fault on LLVM " + Found.Release +
           ": llc fails on the IR that the optimizer hands it.";
  case Culprit::Unknown:
    break;
  }
  return "";
}

} // namespace lanefuzz
