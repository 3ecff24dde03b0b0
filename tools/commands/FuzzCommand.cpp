#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Seeds.h"
#include "harness/exec/Executors.h"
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

uint64_t emulatedIn(const RunRecord &Run) {
  auto Found = Run.Counters.find("emulated");
  return Found == Run.Counters.end() ? 0 : Found->second;
}

class FuzzCommand : public Command {
public:
  CommandHelp help() const override {
    return {"fuzz", "Search a compiler for bugs, and write each as a lit test",
            "lanefuzz fuzz --time 60s\n"
            "lanefuzz fuzz --llvm 16 --family bf16 --mcpu znver4 --out bf16-bugs\n"
            "lanefuzz fuzz --llvm build/ --time 10m --known nightly --fail-on-new\n"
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
    declareGeneratorFlags(F, Options.Programs);
    F.toggle("--compile-only", CompileOnly, "Run no compiled code");
    F.toggle("--no-reduce", NoReduce, "Store findings as they were generated");
    F.toggle("--blind", Blind, "Turn coverage guidance off");
    F.toggle("--count-coverage", CountCoverage, "With --blind, measure coverage all the same");
    F.texts("--seeds", "DIR", SeedFolders, "Also mutate the .ll and .bc files below this folder");
    F.custom(
        "--shard", "I/N", [this](StringRef Text) { return setShard(Text); },
        "Do part I of N disjoint parts. I runs from 0 to N-1, or from 1 to N");
    F.texts("--known", "DIR", KnownFolders, "A campaign folder whose findings do not count as new");
    F.toggle("--fail-on-new", FailOnNew, "Exit with 1 if there is a new finding");
    F.text("--save-all", "DIR", Options.SaveAll, "Also write every program that is compiled here");
    F.limits(Options.Bounds);
    F.emulator();
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_CHECK(settleOptions());
    std::vector<Store> Known;
    for (const std::string &Folder : KnownFolders) {
      LF_TRY(Opened, Store::open(Folder));
      Known.push_back(std::move(Opened));
    }
    LF_CHECK(checkCampaign(Options));
    LF_TRY(Folder, Store::openExclusive(Out));
    if (!Options.SaveAll.empty())
      LF_CHECK(makeFolder(Options.SaveAll));
    printNote(llvm::formatv("Fuzzing LLVM {0} with {1} into {2} (--seed {3})",
                            Options.Tested.Version, counted(Options.Jobs, "job"), Out,
                            Options.Seed));

    ProgressLine Line;
    std::vector<std::string> New;
    CampaignEvents Events;
    Events.Progress = [&](const CampaignProgress &Now) { Line.update(progressText(Now)); };
    Events.Note = [&](StringRef Text) {
      Line.clear();
      printNote(Text);
    };
    Events.Found = [&](const StoredFinding &F) {
      bool IsKnown = llvm::any_of(Known, [&](const Store &Each) { return isExpected(Each, F); });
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
    JSON ? printAsJSON(Folder, Result, New) : printAsText(Folder, Result, New.size());
    return FailOnNew && !New.empty() ? 1 : 0;
  }

private:
  /// Goes by the signature alone. Keys depend on the path that a reduction took, and a job that
  /// gates a pull request must not fail on that.
  static bool isExpected(const Store &Known, const Finding &F) {
    return llvm::any_of(Known.findings(), [&](const StoredFinding &Each) {
      return Each.Sig == F.Sig && Each.status() != Status::Fixed;
    });
  }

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
    Options.Runs = Runs.value_or(0);
    // Shards are disjoint because they share a seed.
    Options.Seed = Seed.value_or(Options.Shards > 1 ? 0 : std::random_device()());
    Options.Execute = !CompileOnly;
    Options.Reduce = !NoReduce;
    Options.Guided = !Blind;
    Options.Measure = !Blind || CountCoverage;
    // Wrong code shows only where the code can run, and crashes anywhere.
    // Without AVX-512, the targets that can be run leave out most mask code.
    if (Options.Execute)
      Options.Programs.HostShare = Executors().canRun({{DefaultTriple, "x86-64-v4"}}) ? 0.5 : 0.3;
    for (const std::string &Folder : SeedFolders) {
      LF_TRY(Files, findSeeds(Folder));
      llvm::append_range(Options.Seeds, Files);
    }
    return Error::success();
  }

  static void printAsJSON(const Store &Folder, const CampaignResult &Result,
                          ArrayRef<std::string> New) {
    llvm::json::Object Activities, Counters;
    for (const auto &[Name, Seconds] : Result.Run.Activities)
      Activities[Name] = Seconds;
    for (const auto &[Name, Count] : Result.Run.Counters)
      Counters[Name] = Count;
    printJSON(llvm::json::Object{{"runs", Result.Run.Programs},
                                 {"seconds", Result.Run.Seconds},
                                 {"findings", Folder.findings().size()},
                                 {"new", New.size()},
                                 {"new_ids", llvm::json::Array(New)},
                                 {"executed", Result.Run.Executed},
                                 {"emulated", emulatedIn(Result.Run)},
                                 {"only_compiled", Result.Run.OnlyCompiled},
                                 {"blocks", Result.Blocks},
                                 {"opcodes", Result.Opcodes},
                                 {"seed", Result.Run.Seed},
                                 {"activities", std::move(Activities)},
                                 {"counters", std::move(Counters)}});
  }

  void printAsText(const Store &Folder, const CampaignResult &Result, size_t New) const {
    const RunRecord &Run = Result.Run;
    print("\n" + findingsTable(Folder, terminalWidth()));
    print(llvm::formatv(
        "{0:N} programs in {1:F0} s: {2:N} run and compared, {3:N} only compiled. {4} new.",
        Run.Programs, Run.Seconds, Run.Executed, Run.OnlyCompiled, New));
    if (uint64_t Emulated = emulatedIn(Run))
      print(llvm::formatv("{0:N} of them were run under an emulator.", Emulated));
    else if (Options.Execute && !Executors().canRun({{DefaultTriple, "x86-64-v4"}}))
      print("This CPU has no AVX-512, so wrong code for such targets could not be seen.");
  }

  CampaignOptions Options;
  std::string Out = "lanefuzz-out", LLVM;
  std::optional<uint64_t> Runs, Seed;
  std::vector<std::string> SeedFolders, KnownFolders;
  bool CompileOnly = false, NoReduce = false, Blind = false, CountCoverage = false;
  bool FailOnNew = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeFuzzCommand() { return std::make_unique<FuzzCommand>(); }

} // namespace lanefuzz
