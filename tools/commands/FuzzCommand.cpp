#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/KnownFindings.h"
#include "fuzz/campaign/Seeds.h"
#include "fuzz/gate/Gate.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "reports/FindingsTable.h"
#include "tools/Command.h"
#include "tools/Console.h"
#include "tools/GeneratorFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

namespace lanefuzz {
namespace {

std::string progressText(const CampaignProgress &Now) {
  const RunRecord &Run = Now.Run;
  auto Seconds = static_cast<uint64_t>(Run.Seconds);
  std::string Text =
      llvm::formatv("{0}:{1,0+2}  {2:N} programs ({3:F0}/s), {4:N} run", Seconds / 60, Seconds % 60,
                    Run.Programs, Run.Programs / Run.Seconds, Run.Executed);
  if (Now.Blocks)
    Text += llvm::formatv(", {0:N} blocks", Now.Blocks);
  if (Now.Opcodes)
    Text += llvm::formatv(", {0:N} opcodes", Now.Opcodes);
  return Text + ", " + counted(Now.Findings, "finding");
}

uint64_t counterOf(const RunRecord &Run, const std::string &Name) {
  auto Found = Run.Counters.find(Name);
  return Found == Run.Counters.end() ? 0 : Found->second;
}

class FuzzCommand : public Command {
public:
  CommandHelp help() const override {
    return {"fuzz", "Search a compiler for bugs, and write each as a lit test",
            "lanefuzz fuzz --time 60s\n"
            "lanefuzz fuzz --llvm 16 --family bf16 --mcpu znver4 --out bf16-bugs\n"
            "lanefuzz fuzz --llvm build --baseline build-before --time 2m --fail-on-new\n"
            "lanefuzz fuzz --llvm main --time 10m --known nightly --fail-on-new\n"
            "lanefuzz fuzz --shard 3/8 --seed 1 --time 4h --out shard-3"};
  }

  void declare(Flags &F) override {
    F.text("--out", "DIR", Out,
           "The campaign folder; one that exists is resumed (default: " + Out + ")");
    F.duration("--time", Options.Seconds,
               "Stop after this long, such as 60s or 2h (default: at Ctrl-C)");
    F.number("--runs", Runs, "Stop after this many programs", 1);
    F.jobs(Options.Jobs);
    F.number("--seed", Seed,
             "The seed of all random choices (default: a random one; 0 with --shard)");
    F.llvm(LLVM);
    F.text("--baseline", "LLVM", Baseline,
           "Look only for regressions from this compiler, such as the build without your patch");
    declareGeneratorFlags(F, Options.Programs);
    F.toggle("--compile-only", CompileOnly, "Run no compiled code");
    F.toggle("--no-reduce", NoReduce, "Store findings as they were generated");
    F.toggle("--blind", Blind, "Turn coverage guidance off");
    F.toggle("--count-coverage", CountCoverage, "With --blind, measure coverage all the same");
    F.texts("--seeds", "DIR", SeedFolders,
            "Also run and mutate the .ll and .bc files below this folder");
    F.toggle("--seeds-only", Options.SeedsOnly,
             "Generate no programs: try only the seeds and their mutants");
    F.custom(
        "--shard", "I/N", [this](StringRef Text) { return setShard(Text); },
        "Do part I of N disjoint parts. I runs from 0 to N-1, or from 1 to N");
    F.texts("--known", "DIR", KnownFolders,
            "A campaign folder or a suite whose bugs do not count as new");
    F.toggle("--fail-on-new", FailOnNew,
             "Exit with 1 if there is a new finding or, with --baseline, any regression");
    F.text("--save-all", "DIR", Options.SaveAll, "Also write every program that is compiled here");
    F.limits(Options.Bounds);
    F.emulator();
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_CHECK(settleOptions());
    LF_TRY(Known, KnownFindings::load(KnownFolders));
    LF_CHECK(checkCampaign(Options));
    LF_TRY(Folder, Store::openExclusive(Out));
    if (!Options.SaveAll.empty())
      LF_CHECK(makeFolder(Options.SaveAll));
    printNote(llvm::formatv("Fuzzing LLVM {0} with {1} into {2} (--seed {3})",
                            Options.Tested.name(), counted(Options.Jobs, "job"), Out,
                            Options.Seed));
    std::optional<Gate> Gating;
    if (Options.Gate) {
      LF_CHECK(Gating.emplace(Options).prepare(Folder, Stop));
      printNote(gateAimText(Gating->summary()));
    }

    ProgressLine Line;
    std::vector<std::string> New;
    CampaignEvents Events;
    Events.Progress = [&](const CampaignProgress &Now) { Line.update(progressText(Now)); };
    Events.Note = [&](StringRef Text) {
      Line.clear();
      printNote(Text);
    };
    Events.Found = [&](const StoredFinding &F) {
      bool IsKnown = Known.contains(F);
      if (!IsKnown)
        New.push_back(F.ID);
      Events.Note(llvm::formatv("{0} {1}  {2}: {3}", IsKnown ? "known" : "new  ", F.ID,
                                verdictName(F.Result), F.Sig.Title)
                      .str());
    };
    Events.FoundAgain = [&](StringRef ID, StringRef Title) {
      Events.Note(("also  " + ID + "  " + Title).str());
    };
    LF_TRY(Result, runCampaign(Folder, Options, Events, Stop));
    Line.clear();
    llvm::json::Object Fields = resultJSON(Folder, Result, New);
    if (!Gating) {
      JSON ? printJSON(std::move(Fields)) : printAsText(Folder, Result, New.size());
      return FailOnNew && !New.empty() ? 1 : 0;
    }
    LF_CHECK(Gating->finish(Folder, Result.Run, Known));
    const GateSummary &Summary = Gating->summary();
    Fields["gate"] = gateJSON(Summary);
    JSON ? printJSON(std::move(Fields)) : print(gateText(Summary));
    if (std::string Warning = gateWarning(Summary); !Warning.empty())
      printNote("Warning: " + Warning);
    return FailOnNew && !Summary.Regressions.empty() ? 1 : 0;
  }

private:
  Error setShard(StringRef Text) {
    auto [Index, Count] = Text.split('/');
    if (Index.getAsInteger(10, Options.Shard) || Count.getAsInteger(10, Options.Shards) ||
        Options.Shards == 0 || Options.Shards > 100000 || Options.Shard > Options.Shards)
      return makeError("'" + Text + "' is not a part and a number of parts, such as 0/4");
    Options.Shard %= Options.Shards;
    return Error::success();
  }

  Error settleOptions() {
    LF_CHECK(findToolchain(LLVM).moveInto(Options.Tested));
    if (!Baseline.empty())
      if (Error Failure = findToolchain(Baseline).moveInto(Options.Gate.emplace().Baseline))
        return makeError("--baseline: " + llvm::toString(std::move(Failure)));
    Options.Runs = Runs.value_or(0);
    // Shards are disjoint because they share a seed.
    Options.Seed = Seed.value_or(Options.Shards > 1 ? 0 : std::random_device()());
    Options.Execute = !CompileOnly;
    Options.Reduce = !NoReduce;
    Options.Guided = !Blind;
    Options.Measure = !Blind || CountCoverage;
    // Wrong code shows only where the code can run, and crashes anywhere.
    if (Options.Execute)
      Options.Programs.HostShare = 0.7;
    for (const std::string &Folder : SeedFolders) {
      LF_TRY(Files, findSeeds(Folder));
      llvm::append_range(Options.Seeds, Files);
    }
    return Error::success();
  }

  static llvm::json::Object resultJSON(const Store &Folder, const CampaignResult &Result,
                                       ArrayRef<std::string> New) {
    llvm::json::Object Activities, Counters;
    for (const auto &[Name, Seconds] : Result.Run.Activities)
      Activities[Name] = Seconds;
    for (const auto &[Name, Count] : Result.Run.Counters)
      Counters[Name] = Count;
    return llvm::json::Object{{"runs", Result.Run.Programs},
                              {"seconds", Result.Run.Seconds},
                              {"findings", Folder.findings().size()},
                              {"new", New.size()},
                              {"new_ids", llvm::json::Array(New)},
                              {"executed", Result.Run.Executed},
                              {"emulated", counterOf(Result.Run, "emulated")},
                              {"only_compiled", Result.Run.OnlyCompiled},
                              {"blocks", Result.Blocks},
                              {"opcodes", Result.Opcodes},
                              {"seed", Result.Run.Seed},
                              {"activities", std::move(Activities)},
                              {"counters", std::move(Counters)}};
  }

  void printAsText(const Store &Folder, const CampaignResult &Result, size_t New) const {
    const RunRecord &Run = Result.Run;
    print("\n" + findingsTable(Folder, terminalWidth()));
    print(llvm::formatv(
        "{0:N} programs in {1:F0} s: {2:N} run and compared, {3:N} only compiled. {4} new.",
        Run.Programs, Run.Seconds, Run.Executed, Run.OnlyCompiled, New));
    if (uint64_t FellBack = counterOf(Run, "fell-back"))
      print(llvm::formatv(
          "GlobalISel fell back to the usual selector for {0:N}, which were set aside.", FellBack));
    if (uint64_t Emulated = counterOf(Run, "emulated"))
      print(llvm::formatv("{0:N} of them were run under an emulator.", Emulated));
    else if (StringRef Missing = Options.Execute ? extensionThatCannotRun(Options) : "";
             !Missing.empty())
      print("This CPU has no " + Missing + ", so wrong code for such targets could not be seen.");
  }

  CampaignOptions Options;
  std::string Out = "lanefuzz-out", LLVM, Baseline;
  std::optional<uint64_t> Runs, Seed;
  std::vector<std::string> SeedFolders, KnownFolders;
  bool CompileOnly = false, NoReduce = false, Blind = false, CountCoverage = false;
  bool FailOnNew = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeFuzzCommand() { return std::make_unique<FuzzCommand>(); }

} // namespace lanefuzz
