#include "reports/ReductionReport.h"

#include "harness/model/RunLine.h"
#include "harness/support/Text.h"
#include "reports/InputText.h"
#include "reports/OutcomeText.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {
namespace json = llvm::json;

std::string reductionText(const ReductionSummary &Summary) {
  const Finding &F = Summary.Found;
  std::string Text = verdictName(F.Result).str() + ": " + F.Sig.Title + "\n  command   " +
                     shellCommand(F.Tgt) + "\n";
  if (std::string Blame = culpritText(Summary.AtFault); !Blame.empty())
    Text += "  cause     " + Blame + "\n";
  std::map<std::string, std::string> ByResult;
  for (const ReleaseResult &R : F.Releases)
    ByResult[R.Same            ? "fails"
             : isBug(R.Result) ? "fails differently"
                               : verdictName(R.Result).str()] += " " + R.name();
  for (const auto &[Result, Versions] : ByResult)
    Text += "  releases  " + Result + ":" + Versions + "\n";
  Text += "  test      " + Summary.TestPath + "\n  report    " + Summary.ReportPath + "\n";
  for (const auto &[Path, Sig] : Summary.Others)
    Text += "  also met  " + Path + " (not confirmed): " + Sig.Title + "\n";
  return Text +
         llvm::formatv("{0} in {1:f1} s", counted(Summary.Runs, "run"), Summary.Seconds).str();
}

json::Value reductionJSON(const ReductionSummary &Summary) {
  const Finding &F = Summary.Found;
  json::Array Others;
  for (const auto &[Path, Sig] : Summary.Others)
    Others.push_back(json::Object{{"title", printable(Sig.Title)}, {"path", printable(Path)}});
  return json::Object{{"verdict", verdictName(F.Result)},
                      {"title", printable(F.Sig.Title)},
                      {"signature", printable(F.Sig.Text)},
                      {"llvm", F.LLVM},
                      {"llc_args", F.Tgt.args()},
                      {"opt_args", optArgs(F.Tgt)},
                      {"culprit", culpritName(Summary.AtFault)},
                      {"pass", printable(F.Sig.Pass)},
                      {"ran_on", F.RanOn},
                      {"test", printable(Summary.TestPath)},
                      {"report", printable(Summary.ReportPath)},
                      {"others", std::move(Others)},
                      {"complete", F.Reduced},
                      {"runs", Summary.Runs},
                      {"seconds", Summary.Seconds}};
}

std::string whyNotReduced(const FailingCase &Tried, const std::string &Version) {
  const Outcome &Seen = Tried.Failure;
  if (Seen.Flaky)
    return "the input fails only sometimes, so a smaller case could not be told from a lucky "
           "one: " +
           Seen.Sig.Title;
  std::string Detail = Seen.Hint.empty() ? Seen.Sig.Title : hintOf(Seen);
  if (Seen.Result == Verdict::Ok)
    return "the input does not fail on LLVM " + Version + " with '" +
           shellCommand(Tried.Subject.Tgt) + "'" + (Detail.empty() ? "" : " (" + Detail + ")") +
           "; give llc's flags after --, or try 'lanefuzz repro --llvm all'";
  return "the input shows no bug in LLVM " + Version + " to reduce (" +
         verdictName(Seen.Result).str() + "): " + Detail;
}

} // namespace lanefuzz
