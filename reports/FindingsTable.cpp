#include "reports/FindingsTable.h"

#include "harness/ir/Key.h"
#include "harness/support/Text.h"
#include "reports/Table.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace json = llvm::json;

static constexpr Status ByUrgency[] = {Status::BackAgain, Status::Open,  Status::Changed,
                                       Status::Reported,  Status::Fixed, Status::Duplicate,
                                       Status::Ignored};

std::vector<ListedFinding> inReadingOrder(const Store &Campaign) {
  using Rank = std::tuple<const Status *, bool, Verdict, bool, uint64_t, StringRef>;
  std::map<Rank, const StoredFinding *> Ranked;
  for (const StoredFinding &F : Campaign.findings())
    Ranked[{llvm::find(ByUrgency, F.status()), F.Result != Verdict::WrongCode, F.Result,
            !groupsToFollow(F).empty(), ~F.count(), F.ID}] = &F;
  // Each list is a finding and its variants.
  std::vector<std::vector<ListedFinding>> Lists;
  std::map<std::pair<Status, std::string>, size_t> ListOfGroup;
  for (const StoredFinding *F : llvm::make_second_range(Ranked)) {
    std::vector<std::string> Groups = variantGroups(*F), Followed = groupsToFollow(*F);
    size_t Place = Lists.size();
    for (const std::string &Group : llvm::concat<std::string>(Groups, Followed))
      if (auto Found = ListOfGroup.find({F->status(), Group}); Found != ListOfGroup.end())
        Place = std::min(Place, Found->second);
    for (const std::string &Group : Groups)
      ListOfGroup.try_emplace({F->status(), Group}, Place);
    if (Place == Lists.size())
      Lists.push_back({{*F, ""}});
    else
      Lists[Place].push_back({*F, Lists[Place].front().Found.ID});
  }
  std::vector<ListedFinding> Sorted;
  for (const std::vector<ListedFinding> &List : Lists)
    llvm::copy(List, std::back_inserter(Sorted));
  return Sorted;
}

std::string findingTotals(const Store &Campaign) {
  if (Campaign.findings().empty())
    return "No findings";
  std::map<Status, unsigned> Counts;
  for (const StoredFinding &F : Campaign.findings())
    ++Counts[F.status()];
  std::vector<std::string> Parts;
  for (Status S : ByUrgency)
    if (Counts[S])
      Parts.push_back((Twine(Counts[S]) + " " + statusName(S)).str());
  return counted(Campaign.findings().size(), "finding") + ": " + llvm::join(Parts, ", ");
}

std::string findingsTable(const Store &Campaign, unsigned Width) {
  std::vector<TableRow> Rows = {{"ID", "VERDICT", "STATUS", "HITS", "LLVM", "TITLE"}};
  for (const auto &[F, VariantOf] : inReadingOrder(Campaign))
    Rows.push_back({F.ID, verdictName(F.Result).str(), statusName(F.status()).str(),
                    std::to_string(F.count()), F.LLVM,
                    (VariantOf.empty() ? "" : "  variant: ") + F.Sig.Title});
  std::string Text = findingTotals(Campaign) + ".\n";
  if (Rows.size() > 1)
    Text = textTable(Rows, "lllrll", Width) + "\n" + Text +
           "Each has a test and an issue draft: " + Campaign.testPath("ID") + " and report.md.\n";
  if (size_t Flaky = Campaign.flaky().size())
    Text += counted(Flaky, "failure") + " did not repeat; see flaky/ in the campaign folder.\n";
  return Text;
}

json::Object findingJSON(const Store &Campaign, const ListedFinding &Listed) {
  const StoredFinding &F = Listed.Found;
  json::Array Releases;
  for (const ReleaseResult &R : F.releases())
    Releases.push_back(json::Object{{"llvm", printable(R.Version)},
                                    {"name", printable(R.name())},
                                    {"verdict", verdictName(R.Result)},
                                    {"same", R.Same},
                                    {"title", printable(R.Title)}});
  std::vector<std::string> OtherTitles = F.otherTitles();
  return json::Object{{"id", printable(F.ID)},
                      {"verdict", verdictName(F.Result)},
                      {"title", printable(F.Sig.Title)},
                      {"other_titles", json::Array(llvm::map_range(OtherTitles, printable))},
                      {"signature", printable(F.Sig.Text)},
                      {"kind", printable(F.Sig.Kind)},
                      {"variant_of", printable(Listed.VariantOf)},
                      {"llvm", printable(F.LLVM)},
                      {"llc_args", json::Array(llvm::map_range(F.Tgt.args(), printable))},
                      {"test", printable(Campaign.testPath(F.ID))},
                      {"count", F.count()},
                      {"status", statusName(F.status())},
                      {"link", printable(F.mark().Link)},
                      {"reduced", F.Reduced},
                      {"first_seen", formatTime(F.firstSeen())},
                      {"releases", std::move(Releases)}};
}

json::Value findingsJSON(const Store &Campaign) {
  json::Array Findings;
  for (const ListedFinding &Listed : inReadingOrder(Campaign))
    Findings.push_back(findingJSON(Campaign, Listed));
  return json::Object{{"findings", std::move(Findings)}};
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
