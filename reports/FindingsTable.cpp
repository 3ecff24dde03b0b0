#include "reports/FindingsTable.h"

#include "harness/support/Text.h"
#include "reports/EmulatorReport.h"
#include "reports/ExplanationReport.h"
#include "reports/ReleaseText.h"
#include "reports/Table.h"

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

/// The explanation of the first of the bug's findings that names a function, or null.
static const Explanation *explanationOf(const Bug &Of) {
  for (const StoredFinding *F : Of.Findings)
    if (F->Explained && !F->Explained->Suspects.empty())
      return &*F->Explained;
  return nullptr;
}

/// What is said under the first row of a bug.
static std::vector<std::string> notesOn(const Bug &Of, const StoredFinding &F) {
  std::string Failing = failingReleases(F.releases());
  std::vector<std::string> Notes = {Failing.empty() ? "No release fails now" : "LLVM " + Failing};
  for (Reason Why : Of.Reasons)
    Notes.front() += "; " + reasonText(Why).str();
  if (const Explanation *Why = explanationOf(Of))
    Notes.push_back("suspect: " + oneLine(explanationSummary(*Why), 200));
  if (!Of.Marked.Link.empty())
    Notes.push_back(Of.Marked.Link);
  return Notes;
}

std::string findingsTable(const Store &Campaign, unsigned Width, const BugFilter &Filter) {
  std::vector<Bug> Bugs = groupFindings(Campaign.findings());
  std::vector<TableRow> Rows = {{"ID", "VERDICT", "STATUS", "HITS", "LLVM", "TITLE"}};
  size_t ShownBugs = 0, ShownFindings = 0;
  for (const Bug &Each : Bugs)
    for (auto [Index, F] : llvm::enumerate(Filter.select(Each))) {
      ShownBugs += Index == 0;
      ++ShownFindings;
      Rows.push_back({F->ID, verdictName(F->Result).str(), statusName(Each.statusOf(*F)).str(),
                      std::to_string(F->count()), F->LLVM,
                      (Index == 0 ? "" : "  variant: ") + F->Sig.Title +
                          (onlyEmulated(*F) ? " [only under " + F->RanOn + "]" : "")});
      if (Index == 0)
        for (const std::string &Note : notesOn(Each, *F))
          Rows.push_back({"", "", "", "", "", "    " + Note});
    }
  std::string Text = bugTotals(Bugs) + ".\n";
  if (ShownFindings < Campaign.findings().size())
    Text += "The filters leave " + counted(ShownBugs, "bug") + " with " +
            counted(ShownFindings, "finding") + ".\n";
  if (Filter.Ordinary && llvm::any_of(Campaign.findings(), [](auto &F) { return !F.OrdinaryIR; }))
    Text += "Nobody has looked whether some are ordinary IR; `lanefuzz explain DIR` does.\n";
  if (Rows.size() > 1)
    Text = textTable(Rows, "lllrll", Width) + "\n" + Text + "Each has a test, " +
           Campaign.testPath("ID") + ". `lanefuzz draft DIR ID` prints the issue for a bug.\n";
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

json::Value findingsJSON(const Store &Campaign, const BugFilter &Filter) {
  json::Array Bugs, Findings;
  for (const Bug &Each : groupFindings(Campaign.findings())) {
    json::Array IDs;
    for (const StoredFinding *F : Filter.select(Each)) {
      IDs.push_back(printable(F->ID));
      Findings.push_back(findingJSON(Campaign, Each, *F));
    }
    if (IDs.empty())
      continue;
    const Explanation *Why = explanationOf(Each);
    Bugs.push_back(
        json::Object{{"id", printable(Each.ID)},
                     {"suspect", Why ? printable(Why->Suspects.front().Function) : ""},
                     {"findings", std::move(IDs)},
                     {"status", statusName(Each.State)},
                     {"link", printable(Each.Marked.Link)},
                     {"reasons", json::Array(llvm::map_range(Each.Reasons, reasonText))}});
  }
  return json::Object{{"bugs", std::move(Bugs)}, {"findings", std::move(Findings)}};
}

std::string recheckText(const Recheck &Check, Fate Meaning) {
  std::vector<std::string> Results;
  for (const ReleaseResult &R : Check.Results) {
    Results.push_back(R.name() + " " + verdictName(R.Result).str());
    if (!R.Same && R.Result != Verdict::Ok && &R == &Check.Results.back())
      Results.back() += ": " + oneLine(R.Title, 120);
  }
  return fateName(Meaning).str() + " (" + llvm::join(Results, ", ") + ")";
}

std::string latestRecheckText(const StoredFinding &F) {
  auto [Check, Meaning] = F.history().back();
  return F.ID + ": " + recheckText(Check, Meaning);
}

} // namespace lanefuzz
