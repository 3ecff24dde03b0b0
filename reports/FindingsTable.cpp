#include "reports/FindingsTable.h"

#include "harness/support/Text.h"
#include "reports/EmulatorReport.h"
#include "reports/Table.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace json = llvm::json;

StringRef reasonText(Reason Why) {
  switch (Why) {
  case Reason::FailsOnNewest:
    return "fails on the newest compiler";
  case Reason::WrongCode:
    return "wrong code";
  case Reason::RecentRegression:
    return "a recent regression";
  case Reason::PlainCPU:
    return "fails for a plain -mcpu";
  case Reason::OrdinaryIR:
    return "ordinary IR";
  case Reason::SurvivesOpt:
    return "survives opt -O2";
  case Reason::FixedInNewest:
    return "the newest compiler passes";
  case Reason::KnownDivergence:
    return "a known divergence";
  case Reason::UnsupportedUpstream:
    return "upstream calls this unsupported";
  }
  llvm_unreachable("a reason without words");
}

std::string bugTotals(ArrayRef<Bug> Bugs) {
  if (Bugs.empty())
    return "No findings";
  std::map<Status, unsigned> Counts;
  size_t Findings = 0;
  for (const Bug &Each : Bugs) {
    ++Counts[Each.State];
    Findings += Each.Findings.size();
  }
  std::vector<std::string> Parts;
  for (Status S : StatusByUrgency)
    if (Counts[S])
      Parts.push_back((Twine(Counts[S]) + " " + statusName(S)).str());
  return counted(Bugs.size(), "bug") + " in " + counted(Findings, "finding") + ": " +
         llvm::join(Parts, ", ");
}

std::string findingsTable(const Store &Campaign, unsigned Width) {
  std::vector<Bug> Bugs = groupFindings(Campaign.findings());
  std::vector<TableRow> Rows = {{"ID", "VERDICT", "STATUS", "HITS", "LLVM", "TITLE"}};
  for (const Bug &Each : Bugs)
    for (const StoredFinding *F : Each.Findings) {
      bool Leads = F == Each.Findings.front();
      Rows.push_back({F->ID, verdictName(F->Result).str(), statusName(Each.statusOf(*F)).str(),
                      std::to_string(F->count()), F->LLVM,
                      (Leads ? "" : "  variant: ") + F->Sig.Title +
                          (onlyEmulated(*F) ? " [only under " + F->RanOn + "]" : "")});
      if (Leads && !Each.Reasons.empty())
        Rows.push_back(
            {"", "", "", "", "",
             "  (" + llvm::join(llvm::map_to_vector(Each.Reasons, reasonText), "; ") + ")"});
    }
  std::string Text = bugTotals(Bugs) + ".\n";
  if (Rows.size() > 1)
    Text = textTable(Rows, "lllrll", Width) + "\n" + Text +
           "Each has a test and an issue draft: " + Campaign.testPath("ID") + " and report.md.\n";
  if (size_t Flaky = Campaign.flaky().size())
    Text += counted(Flaky, "failure") + " did not repeat; see flaky/ in the campaign folder.\n";
  return Text;
}

json::Object findingJSON(const Store &Campaign, const Bug &Of, const StoredFinding &F) {
  json::Array Releases;
  for (const ReleaseResult &R : F.releases())
    Releases.push_back(json::Object{{"llvm", printable(R.Version)},
                                    {"name", printable(R.name())},
                                    {"verdict", verdictName(R.Result)},
                                    {"same", R.Same},
                                    {"ran_on", printable(R.RanOn)},
                                    {"title", printable(R.Title)}});
  std::vector<std::string> OtherTitles = F.otherTitles();
  return json::Object{
      {"id", printable(F.ID)},
      {"verdict", verdictName(F.Result)},
      {"title", printable(F.Sig.Title)},
      {"other_titles", json::Array(llvm::map_range(OtherTitles, printable))},
      {"signature", printable(F.Sig.Text)},
      {"kind", printable(F.Sig.Kind)},
      {"bug", printable(Of.ID)},
      {"variant_of", &F == Of.Findings.front() ? "" : printable(Of.Findings.front()->ID)},
      {"llvm", printable(F.LLVM)},
      {"llc_args", json::Array(llvm::map_range(F.Tgt.args(), printable))},
      {"test", printable(Campaign.testPath(F.ID))},
      {"count", F.count()},
      {"status", statusName(Of.statusOf(F))},
      {"link", printable(Of.Marked.Link)},
      {"reduced", F.Reduced},
      {"ran_on", printable(F.RanOn)},
      {"only_emulated", onlyEmulated(F)},
      {"first_seen", formatTime(F.firstSeen())},
      {"releases", std::move(Releases)}};
}

json::Value findingsJSON(const Store &Campaign) {
  json::Array Bugs, Findings;
  for (const Bug &Each : groupFindings(Campaign.findings())) {
    json::Array IDs;
    for (const StoredFinding *F : Each.Findings) {
      IDs.push_back(printable(F->ID));
      Findings.push_back(findingJSON(Campaign, Each, *F));
    }
    Bugs.push_back(
        json::Object{{"id", printable(Each.ID)},
                     {"findings", std::move(IDs)},
                     {"status", statusName(Each.State)},
                     {"link", printable(Each.Marked.Link)},
                     {"reasons", json::Array(llvm::map_range(Each.Reasons, reasonText))}});
  }
  return json::Object{{"bugs", std::move(Bugs)}, {"findings", std::move(Findings)}};
}

std::string latestRecheckText(const StoredFinding &F) {
  auto [Check, Meaning] = F.history().back();
  std::vector<std::string> Results;
  for (const ReleaseResult &R : Check.Results) {
    Results.push_back(R.name() + " " + verdictName(R.Result).str());
    if (!R.Same && R.Result != Verdict::Ok && &R == &Check.Results.back())
      Results.back() += ": " + oneLine(R.Title, 120);
  }
  return F.ID + ": " + fateName(Meaning).str() + " (" + llvm::join(Results, ", ") + ")";
}

} // namespace lanefuzz
