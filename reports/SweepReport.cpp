#include "reports/SweepReport.h"

#include "harness/model/RunLine.h"
#include "harness/support/Text.h"
#include "reports/InputText.h"
#include "reports/OutcomeText.h"
#include "reports/Table.h"

namespace lanefuzz {
namespace json = llvm::json;

std::vector<ReleaseResult> releaseResults(ArrayRef<SweepRow> Rows, Verdict Bug,
                                          const Signature &Sig) {
  std::vector<ReleaseResult> Results;
  for (const SweepRow &Row : Rows) {
    Results.push_back(Row.resultOn(Bug, Sig));
    if (Results.back().Result != Verdict::Ok)
      Results.back().Title = headlineOf(Row.Seen);
  }
  return Results;
}

static std::vector<ReleaseResult> resultsOnFailureIn(ArrayRef<SweepRow> Rows, size_t Row) {
  return releaseResults(Rows, Rows[Row].Seen.Result, Rows[Row].Seen.Sig);
}

/// A line for each change, with the releases that needed it, and one for the culprit.
static std::string footnotes(const JudgedCase &Judged) {
  std::map<std::string, std::vector<std::string>> ByChange;
  for (const SweepRow &Row : Judged.Rows)
    for (const std::string &Change : Row.Changes)
      ByChange[Change].push_back(Row.Release.name());
  std::string Text;
  for (const auto &[Change, Releases] : ByChange)
    Text += "\nFor " + llvm::join(Releases, ", ") + ": " + Change;
  std::string Blame = culpritText(Judged.AtFault);
  return Blame.empty() ? Text : Text + "\n" + Blame;
}

std::string verdictText(const JudgedCase &Judged, bool AlwaysCommand) {
  const auto &[Release, Seen, Changes] = Judged.Rows.front();
  std::string Text = "LLVM " + Release.Version + ": " + verdictName(Seen.Result).str() + ": " +
                     summaryOf(Seen) + footnotes(Judged);
  if (isBug(Seen.Result) || AlwaysCommand)
    Text += "\ncommand:   " + shellCommand(Judged.Tgt);
  if (!isBug(Seen.Result))
    return Text;
  constexpr size_t MaxLogLines = 60;
  llvm::SmallVector<StringRef> Lines;
  StringRef(Seen.Log).trim().split(Lines, '\n', MaxLogLines);
  if (Lines.size() > MaxLogLines)
    Lines.back() = "...";
  return Text + "\nsignature: " + Seen.Sig.Text + "\n\n" + llvm::join(Lines, "\n");
}

static std::string describe(const BadRange &Range, ArrayRef<ReleaseResult> Releases) {
  std::string Text = "first bad " + Releases[Range.FirstBad].name();
  Text += Range.LastGood ? " (last good " + Releases[*Range.LastGood].name() + ")"
                         : " (none before it is good)";
  if (!Range.fixIsPinned())
    Text += ", last bad " + Releases[Range.LastBad].name();
  if (!Range.FirstFixed)
    Text += ", not seen fixed";
  else
    Text += (Range.fixIsPinned() ? ", first fixed " : ", fixed by ") +
            Releases[*Range.FirstFixed].name();
  return Text + (Range.LastGood ? ": a regression" : "");
}

std::string sweepText(const JudgedCase &Judged) {
  std::vector<TableRow> Cells = {{"LLVM", "VERDICT", "FAILURE", "SEEN"}};
  for (const auto &[Release, Seen, Changes] : Judged.Rows)
    Cells.push_back({Release.name(), verdictName(Seen.Result).str(), "", summaryOf(Seen)});
  std::vector<size_t> Failures = distinctFailures(Judged.Rows);
  std::string Ranges = Failures.empty() ? "" : "\n";
  if (Failures.size() > 1)
    Ranges += "These are " + std::to_string(Failures.size()) + " different failures.\n";
  for (auto [Index, First] : llvm::enumerate(Failures)) {
    std::string Letter(1, 'A' + Index % 26);
    std::vector<ReleaseResult> Results = resultsOnFailureIn(Judged.Rows, First);
    for (auto [Row, Result] : llvm::enumerate(Results))
      if (Result.Same)
        Cells[Row + 1][2] = Letter;
    for (const BadRange &Range : badRanges(Results))
      Ranges += Letter + ": " + describe(Range, Results) + "\n";
  }
  return shellCommand(Judged.Tgt) + "\n\n" + textTable(Cells, "llll") + Ranges + footnotes(Judged);
}

json::Object sweepJSON(ArrayRef<JudgedCase> All) {
  json::Array Results, Failures;
  for (const auto &[Tgt, Rows, AtFault] : All) {
    std::vector<std::string> OptArgs = optArgs(Tgt);
    json::Array Args;
    for (const std::string &Arg : Tgt.args())
      Args.push_back(printable(Arg));
    for (const auto &[Release, Seen, Changes] : Rows)
      Results.push_back(
          json::Object{{"llvm", Release.Version},
                       {"name", printable(Release.name())},
                       {"verdict", verdictName(Seen.Result)},
                       {"title", printable(Seen.Sig.Title)},
                       {"signature", printable(Seen.Sig.Text)},
                       {"llc_args", json::Array(Args)},
                       {"opt_args", json::Array(llvm::map_range(OptArgs, printable))},
                       {"changes", json::Array(llvm::map_range(Changes, printable))},
                       {"culprit", AtFault.Release == Release.name() ? culpritName(AtFault) : ""},
                       {"pass", printable(AtFault.Release == Release.name() && !AtFault.Pass.empty()
                                              ? AtFault.Pass
                                              : Seen.Sig.Pass)},
                       {"executed", Seen.ran()},
                       {"ran_on", Seen.RanOn},
                       {"hint", printable(hintOf(Seen))}});
    auto VersionAt = [&](std::optional<size_t> Row) {
      return Row ? json::Value(Rows[*Row].Release.Version) : nullptr;
    };
    for (size_t First : distinctFailures(Rows))
      for (const BadRange &Range : badRanges(resultsOnFailureIn(Rows, First)))
        Failures.push_back(json::Object{{"signature", printable(Rows[First].Seen.Sig.Text)},
                                        {"last_good", VersionAt(Range.LastGood)},
                                        {"first_bad", VersionAt(Range.FirstBad)},
                                        {"last_bad", VersionAt(Range.LastBad)},
                                        {"first_fixed", VersionAt(Range.FirstFixed)},
                                        {"regression", Range.LastGood.has_value()}});
  }
  return json::Object{{"results", std::move(Results)}, {"failures", std::move(Failures)}};
}

std::string rangeSentences(ArrayRef<ReleaseResult> Releases) {
  std::vector<BadRange> Ranges = badRanges(Releases);
  if (Ranges.empty())
    return "";
  auto Name = [&](size_t Index) { return Releases[Index].name(); };
  const BadRange &Latest = Ranges.back();
  std::string Text;
  if (!Latest.LastGood)
    Text = "Oldest release seen to fail: " + Name(Latest.FirstBad) + ".";
  else if (*Latest.LastGood + 1 == Latest.FirstBad)
    Text = "This is a regression in " + Name(Latest.FirstBad) + ": " + Name(*Latest.LastGood) +
           " compiles it right. First bad release: " + Name(Latest.FirstBad) + ".";
  else
    Text =
        "This is a regression since " + Name(*Latest.LastGood) +
        "; the releases between could not be judged. First bad release: " + Name(Latest.FirstBad) +
        ".";
  if (Latest.fixIsPinned())
    Text += " First fixed release: " + Name(*Latest.FirstFixed) + ".";
  else if (Latest.FirstFixed)
    Text += " It was last seen on " + Name(Latest.LastBad) + ", and is fixed by " +
            Name(*Latest.FirstFixed) + ".";
  else if (Latest.LastBad + 1 == Releases.size())
    Text += " It still fails on " + Name(Latest.LastBad) + ", the newest that was tried.";
  else
    Text += " No release after " + Name(Latest.LastBad) + " could be judged.";
  for (const BadRange &Earlier : ArrayRef(Ranges).drop_back())
    Text += " It also failed on " + Name(Earlier.FirstBad) + ", and was fixed by " +
            Name(*Earlier.FirstFixed) + ".";
  return Text;
}

} // namespace lanefuzz
