// The page is page/report.html. All that varies reaches it as one JSON value, which its script
// shows as text and never as markup.
#include "harness/support/Text.h"
#include "reports/FindingsTable.h"
#include "reports/IssueDraft.h"
#include "reports/Markdown.h"
#include "reports/Report.h"
#include "reports/Statistics.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace json = llvm::json;

static constexpr StringRef Page =
#include "Page.inc"
    ;

static json::Array historyJSON(const StoredFinding &F) {
  json::Array Events;
  for (const auto &[Check, Meaning] : F.history()) {
    std::vector<std::string> Results;
    Results.reserve(Check.Results.size());
    for (const ReleaseResult &R : Check.Results)
      Results.push_back(R.Version + " " + verdictName(R.Result).str());
    Events.push_back(json::Object{
        {"time", Check.Time}, {"fate", fateName(Meaning)}, {"results", llvm::join(Results, ", ")}});
  }
  return Events;
}

static json::Object detailsJSON(const Store &Campaign, const Bug &Of, const StoredFinding &F) {
  FindingFiles Files;
  if (Error Failure = Campaign.files(F.ID).moveInto(Files))
    Files.Log = llvm::toString(std::move(Failure));
  json::Object Item = findingJSON(Campaign, Of, F);
  if (!isWebAddress(Of.Marked.Link))
    Item["link"] = "";
  Item["time"] = F.firstSeen();
  Item["pass"] = printable(F.Sig.Pass);
  Item["key"] = printable(joinKey(F.Key));
  Item["hint"] = printable(F.Hint);
  Item["command"] = printable(reproduceCommand(F));
  Item["explorer"] = compilerExplorerLink(F, Files.Test);
  Item["ir"] = printable(excerpt(Files.Test, 64 << 10));
  Item["log"] = printable(excerpt(Files.Log, 32 << 10));
  Item["draft"] = printable(excerpt(Files.Report, 64 << 10));
  Item["history"] = historyJSON(F);
  return Item;
}

std::string htmlReport(const Store &Campaign, ArrayRef<RunRecord> Runs) {
  json::Array Findings;
  for (const Bug &Each : groupFindings(Campaign.findings()))
    for (const StoredFinding *F : Each.Findings)
      Findings.push_back(detailsJSON(Campaign, Each, *F));
  json::Value Data =
      json::Object{{"folder", printable(Campaign.folder())},
                   {"findings", std::move(Findings)},
                   {"statistics", statisticsJSON(Runs)},
                   {"new_since", latestRoundStart(Runs)},
                   {"corpus", Campaign.corpus().size()},
                   {"warnings", json::Array(llvm::map_range(Campaign.warnings(), printable))}};
  std::string Encoded;
  llvm::raw_string_ostream OS(Encoded);
  OS.SetBufferSize(1 << 16); // JSON is written a character at a time.
  OS << Data;
  OS.flush();
  // Only a "<" can end a script element, and in JSON it can only be inside a string.
  auto [Before, After] = Page.split("{{data}}");
  return (Before + llvm::join(llvm::split(Encoded, '<'), "\\u003c") + After).str();
}

} // namespace lanefuzz
