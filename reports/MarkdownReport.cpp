#include "harness/support/Text.h"
#include "reports/FindingsTable.h"
#include "reports/Markdown.h"
#include "reports/Report.h"
#include "reports/Statistics.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr size_t MaxListedBugs = 300;

static std::string versionsWhere(const StoredFinding &F, bool (*Test)(const ReleaseResult &)) {
  std::vector<std::string> Versions;
  for (const ReleaseResult &R : F.releases())
    if (Test(R))
      Versions.push_back(markdownText(R.Version));
  return llvm::join(Versions, ", ");
}

static TableRow rowFor(const Bug &Each) {
  const StoredFinding &F = *Each.Findings.front();
  std::string State = statusName(Each.State).str();
  if (isWebAddress(Each.Marked.Link))
    State = "[" + State + "](<" + Each.Marked.Link + ">)";
  return {codeSpan(F.ID),
          verdictName(F.Result).str(),
          State,
          std::to_string(F.count()),
          codeSpan(oneLine(F.Sig.Title, 160)),
          versionsWhere(F, [](const ReleaseResult &R) { return R.Same; }),
          versionsWhere(F, [](const ReleaseResult &R) { return R.Result == Verdict::Ok; })};
}

std::string markdownReport(const Store &Campaign, ArrayRef<Bug> Bugs, ArrayRef<RunRecord> Runs) {
  std::string Text = "# lanefuzz report\n\n**" + bugTotals(Bugs) + ".**";
  if (!Runs.empty()) {
    Timestamp Start = latestRoundStart(Runs);
    uint64_t New =
        llvm::count_if(Campaign.findings(), [&](auto &F) { return F.firstSeen() >= Start; });
    Text += " The latest fuzzing, on LLVM " + markdownText(Runs.back().LLVM) + " from " +
            formatTime(Start) + " UTC, gave " + counted(New, "new finding") + ".";
  }
  Text += "\n\n" + runTotals(Runs) + "\n";

  std::vector<TableRow> Rows = {
      {"ID", "Verdict", "Status", "Hits", "Title", "Fails on", "Passes on"}};
  for (const Bug &Each : Bugs.take_front(MaxListedBugs))
    Rows.push_back(rowFor(Each));
  if (!Bugs.empty())
    Text += "\n" + markdownTable(Rows, "lllrlll");
  if (Bugs.size() > MaxListedBugs)
    Text +=
        "\nThe HTML report has the other " + counted(Bugs.size() - MaxListedBugs, "bug") + ".\n";
  if (!Campaign.warnings().empty())
    Text +=
        "\nDamaged files:\n\n" + codeBlock(excerpt(llvm::join(Campaign.warnings(), "\n"), 8000));
  return Text;
}

} // namespace lanefuzz
