#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/oracle/Sweep.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "reports/OutcomeText.h"
#include "reports/Table.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace {

struct JudgedCase {
  Target Tgt;
  std::vector<SweepRow> Rows;
};

/// Says in the hint whether a failure is the one that the report's own text shows.
void compareWithReport(Outcome &Seen, ArrayRef<Signature> Reported) {
  if (Reported.empty() || !isBug(Seen.Result))
    return;
  Seen.Hint += Seen.Hint.empty() ? "" : "; ";
  Seen.Hint +=
      llvm::is_contained(Reported, Seen.Sig)
          ? "this is the failure in the text"
          : "this is a different failure from the one in the text (" + Reported.front().Title + ")";
}

void printOne(const JudgedCase &Judged) {
  const auto &[Version, Seen] = Judged.Rows.front();
  std::string Line =
      "LLVM " + Version + ": " + verdictName(Seen.Result).str() + ": " + summaryOf(Seen);
  if (Seen.Result == Verdict::InvalidIR || Seen.Result == Verdict::Unsupported)
    return printError(Line);
  print(Line);
  if (!isBug(Seen.Result))
    return;
  print("command:   llc " + quoteWords(Judged.Tgt.args()) + "\nsignature: " + Seen.Sig.Text);
  constexpr size_t MaxLogLines = 60;
  llvm::SmallVector<StringRef> Lines;
  StringRef(Seen.Log).trim().split(Lines, '\n', MaxLogLines);
  if (Lines.size() > MaxLogLines)
    Lines.back() = "...";
  print("\n" + llvm::join(Lines, "\n"));
}

std::string describe(const FailureRange &Range, ArrayRef<SweepRow> Rows) {
  std::string Text = "first bad " + Rows[Range.Rows.front()].Version;
  Text += Range.LastGood ? " (last good " + Rows[*Range.LastGood].Version + ")"
                         : " (none before it is good)";
  if (Range.FirstFixed)
    return Text + ", first fixed " + Rows[*Range.FirstFixed].Version;
  return Text + ", last bad " + Rows[Range.Rows.back()].Version + ", not seen fixed";
}

void printTable(const JudgedCase &Judged) {
  std::vector<FailureRange> Ranges = failureRanges(Judged.Rows);
  auto Letter = [](size_t Index) { return std::string(1, 'A' + Index % 26); };
  std::vector<std::vector<std::string>> Cells = {{"LLVM", "VERDICT", "FAILURE", "SEEN"}};
  for (const auto &[Version, Seen] : Judged.Rows)
    Cells.push_back({Version, verdictName(Seen.Result).str(), "", summaryOf(Seen)});
  for (auto [Index, Range] : llvm::enumerate(Ranges))
    for (size_t Row : Range.Rows)
      Cells[Row + 1][2] = Letter(Index);
  print("llc " + quoteWords(Judged.Tgt.args()) + "\n\n" + textTable(Cells, "llll") +
        (Ranges.empty() ? "" : "\n"));
  if (Ranges.size() > 1)
    print("These are " + Twine(Ranges.size()) + " different failures.");
  for (auto [Index, Range] : llvm::enumerate(Ranges))
    print(Letter(Index) + ": " + describe(Range, Judged.Rows));
}

void printAsJSON(ArrayRef<JudgedCase> All, ArrayRef<std::string> Repairs) {
  llvm::json::Array Results, Failures;
  for (const auto &[Tgt, Rows] : All) {
    llvm::json::Array Args;
    for (const std::string &Arg : Tgt.args())
      Args.push_back(printable(Arg));
    for (const auto &[Version, Seen] : Rows)
      Results.push_back(llvm::json::Object{{"llvm", Version},
                                           {"verdict", verdictName(Seen.Result)},
                                           {"title", printable(Seen.Sig.Title)},
                                           {"signature", printable(Seen.Sig.Text)},
                                           {"llc_args", llvm::json::Array(Args)},
                                           {"executed", Seen.ran()},
                                           {"ran_on", Seen.RanOn},
                                           {"hint", printable(hintOf(Seen))}});
    auto VersionAt = [&](std::optional<size_t> Row) {
      return Row ? llvm::json::Value(Rows[*Row].Version) : nullptr;
    };
    for (const FailureRange &Range : failureRanges(Rows))
      Failures.push_back(
          llvm::json::Object{{"signature", printable(Rows[Range.Rows[0]].Seen.Sig.Text)},
                             {"last_good", VersionAt(Range.LastGood)},
                             {"first_bad", VersionAt(Range.Rows.front())},
                             {"first_fixed", VersionAt(Range.FirstFixed)}});
  }
  llvm::json::Array Repaired;
  for (const std::string &Repair : Repairs)
    Repaired.push_back(printable(Repair));
  printJSON(llvm::json::Object{{"results", std::move(Results)},
                               {"failures", std::move(Failures)},
                               {"repairs", std::move(Repaired)}});
}

class ReproCommand : public Command {
public:
  CommandHelp help() const override {
    return {"repro",
            "Compile a file or a pasted report, run it if it can be run, and give a verdict",
            "lanefuzz repro crash.ll -- -mcpu=znver4\n"
            "lanefuzz repro issue.txt --llvm all\n"
            "git bisect run sh -c 'ninja -C build llc || exit 125; lanefuzz repro t.ll --llvm "
            "build --bisect'"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE", Path, "IR, bitcode, MLIR or a report with IR in it; - is standard input")
        .required();
    F.llvms(Specs);
    F.number("--expect-exit", ExpectExit, "What the file's main returns when it is compiled right",
             0, 255);
    F.toggle("--compile-only", CompileOnly, "Run no compiled code");
    F.toggle("--bisect", Bisect,
             "Exit with 125, which git bisect skips, where there is no verdict on LLVM");
    F.limits(Options.Bounds);
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_TRY(Loaded, loadInput(Path, LlcFlags));
    LF_TRY(Releases, findToolchains(Specs));
    Options.Judging = {.Execute = !CompileOnly, .ExpectExit = ExpectExit};
    Options.IsMLIR = Loaded.IsMLIR;
    Options.Jobs = availableCores();
    Options.Stop = &Stop;

    std::vector<JudgedCase> All;
    bool AnyBug = false, AnyOk = false;
    for (const Case &C : Loaded.Cases) {
      LF_TRY(Rows, sweep(withoutDriver(C), Releases, Options));
      for (SweepRow &Row : Rows) {
        compareWithReport(Row.Seen, Loaded.Reported);
        AnyBug |= isBug(Row.Seen.Result);
        AnyOk |= Row.Seen.Result == Verdict::Ok;
      }
      All.push_back({C.Tgt, std::move(Rows)});
    }

    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    if (JSON)
      printAsJSON(All, Loaded.Repairs);
    else
      llvm::for_each(All, Releases.size() == 1 ? printOne : printTable);
    return AnyBug ? 1 : AnyOk ? 0 : Bisect ? 125 : 2;
  }

private:
  std::string Path;
  std::vector<std::string> Specs;
  std::optional<std::vector<std::string>> LlcFlags;
  std::optional<uint64_t> ExpectExit;
  SweepOptions Options;
  bool CompileOnly = false, Bisect = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeReproCommand() { return std::make_unique<ReproCommand>(); }

} // namespace lanefuzz
