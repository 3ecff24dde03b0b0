// How well findings are grouped into bugs, and whether bugs hide each other in a campaign.
//
// Precision is the share of the pairs of findings in one bug that have one cause. Recall is the
// share of the pairs with one cause that are in one bug.
//
//   GROUPING_TESTS   model-labelled tests, each after a line "; CAUSE: NAME" (fixtures/campaign.ll)
//   GROUPING_KEEP    a campaign folder to build and keep. One that exists is only grouped again
//   GROUPING_FAULTS  the number of planted faults (20)
//   GROUPING_SEED    draws them (3). The grouping was tuned on regress/found and on seed 2
//   LANEFUZZ_TIME    the length of the campaign on planted faults (5m)
#include "bench/ProgramPool.h"
#include "bench/Support.h"
#include "harness/bugs/Bug.h"
#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/ir/Key.h"
#include "harness/oracle/Adapt.h"
#include "harness/oracle/Sweep.h"
#include "harness/store/Store.h"
#include "harness/support/Paths.h"
#include "reducers/Pipeline.h"

namespace lanefuzz::bench {
namespace {

constexpr Limits Bounds{.Seconds = 1};

/// Each finding's true cause is in its Origin, which grouping does not read.
void scorePairs(benchmark::State &State, StringRef Prefix, ArrayRef<const StoredFinding *> All) {
  std::vector<Bug> Bugs = groupFindings(All);
  std::map<std::string, double> OfCause;
  double Joined = 0, RightlyJoined = 0, SameCause = 0;
  for (const Bug &Each : Bugs) {
    std::map<std::string, double> Here;
    for (auto [Earlier, F] : llvm::enumerate(Each.Findings)) {
      Joined += Earlier;
      RightlyJoined += Here[F->Origin]++;
      SameCause += OfCause[F->Origin]++;
    }
    if (Prefix.empty() && Here.size() > 1)
      llvm::errs() << "one bug: " << llvm::join(llvm::make_first_range(Here), ", ") << "\n";
  }
  State.counters[(Prefix + "bugs").str()] = Bugs.size();
  State.counters[(Prefix + "precision").str()] = RightlyJoined / Joined;
  State.counters[(Prefix + "recall").str()] = RightlyJoined / SameCause;
  State.counters["findings"] = All.size();
  State.counters["causes"] = OfCause.size();
  State.counters["pairs"] = SameCause;
}

/// The peer is the same grouping without what `explain` measured.
void scoreFolder(benchmark::State &State, const std::string &Path) {
  Store Folder = need(Store::open(Path));
  std::list<StoredFinding> Findings = Folder.findings();
  auto All = llvm::to_vector_of<const StoredFinding *>(llvm::make_pointer_range(Findings));
  scorePairs(State, "", All);
  for (StoredFinding &F : Findings)
    F.Explained.reset();
  scorePairs(State, "unexplained_", All);
}

void explainFolder(const std::string &Path, const std::string &LLVM) {
  runLanefuzz({"explain", Path, "--llvm", LLVM, "--timeout", "1s", "--time", "10s"});
}

/// Stores the tests as a campaign on release 22 would, with the results of 19, 23 and main if those
/// are installed.
void storeTests(StringRef Tests, const std::string &Path) {
  Store Folder = need(Store::openExclusive(Path));
  Oracle Judge(need(findToolchain("22")), Bounds);
  std::vector<Toolchain> Releases;
  for (StringRef Spec : {"19", "22", "23", "main"})
    if (auto TC = llvm::expectedToOptional(findToolchain(Spec)))
      Releases.push_back(*TC);
  JudgeOptions Once{.Repeat = false, .Symbolize = false};
  for (StringRef Entry : llvm::drop_begin(llvm::split(Tests, "; CAUSE: "))) {
    auto [Cause, Test] = Entry.split('\n');
    Case C = withoutDriver(need(readInput(Test.str(), "test.ll")).Cases.front());
    Outcome Seen = need(Judge.judge(C, Once));
    if (!isBug(Seen.Result)) {
      llvm::errs() << "a test of " << Cause << " does not fail here\n";
      continue;
    }
    C.Input = Seen.Input;
    Finding F = findingFor({C, Seen}, Judge.toolchain());
    F.Key = findingKey(C);
    F.Reduced = true;
    F.Origin = Cause;
    auto JudgeOn = [&](Oracle &Other) -> Expected<Outcome> {
      if (Other.toolchain().Build == Judge.toolchain().Build)
        return Seen;
      Case Adapted = C;
      LF_TRY(There, Other.judge(Adapted, Once));
      LF_CHECK(adaptToRelease(Other, Adapted, There, Once).takeError());
      return std::move(There);
    };
    for (const SweepRow &Row : need(Sweep(Judge, Releases).ask(JudgeOn)))
      F.Releases.push_back(Row.resultOn(F.Result, F.Sig));
    need(Folder.add(F, {.Original = Test.str(), .Test = Test.str()}));
  }
}

void groupLabelledCampaign(benchmark::State &State) {
  ScratchFolder Scratch = need(ScratchFolder::create());
  std::string Path = setting("GROUPING_KEEP", Scratch.path("out"));
  for ([[maybe_unused]] auto Once : State)
    if (!llvm::sys::fs::exists(Path)) {
      storeTests(
          need(readFile(setting("GROUPING_TESTS", sourceFile("bench/fixtures/campaign.ll")))),
          Path);
      explainFolder(Path, "22");
    }
  scoreFolder(State, Path);
}
BENCHMARK(groupLabelledCampaign)->Apply(once);

/// One compiler with many faults. Each is in another function, and breaks a few programs in a
/// hundred.
struct FaultyCompiler {
  /// Each fault breaks at least MinBroken programs of the pool.
  explicit FaultyCompiler(size_t MinBroken)
      : Original(need(findToolchain("22"))), R(std::stoull(setting("GROUPING_SEED", "3"))),
        Copy(Original), Pool(Original, Copy.jumps(), R) {
    for (size_t Wanted = std::stoul(setting("GROUPING_FAULTS", "20")); Faults.size() < Wanted;) {
      Fault Drawn = Copy.draw(R);
      if (std::ranges::count(Faults, Drawn.Function, &Fault::Function))
        continue;
      std::vector<Case> Programs = Pool.brokenBy(Drawn);
      if (Programs.size() < MinBroken)
        continue;
      Faults.push_back(Drawn);
      llvm::append_range(Broken, ArrayRef(Programs).take_front(3));
    }
    Copy.plant(Faults);
    Copy.shareBlockCache();
  }

  Toolchain Original;
  Random R;
  FaultyLLVM Copy;
  ProgramPool Pool;
  std::vector<Fault> Faults;
  /// Up to three programs for each fault.
  std::vector<Case> Broken;
};

/// Every broken program becomes a finding, even if a campaign would take it for a known one.
void groupPlantedFaults(benchmark::State &State) {
  ScratchFolder Scratch = need(ScratchFolder::create());
  std::string Path = setting("GROUPING_KEEP", Scratch.path("out"));
  for ([[maybe_unused]] auto Once : State) {
    if (llvm::sys::fs::exists(Path))
      continue;
    FaultyCompiler Faulty(/*MinBroken=*/2);
    Store Folder = need(Store::openExclusive(Path));
    Pipeline Reducer(Oracle(need(findToolchain(Faulty.Copy.llc())), Bounds),
                     {.Reducing = {.Budget = 10}});
    for (const Case &Program : Faulty.Broken) {
      Examination Examined = need(Reducer.examine(Program));
      const Case &Reduced = Examined.Reduced.Best.Subject;
      const Fault *Guilty = Examined.Found ? Faulty.Pool.blame(Reduced, Faulty.Faults) : nullptr;
      if (!Guilty)
        continue;
      Examined.Found->Origin = Guilty->label();
      need(Folder.add(*Examined.Found, {.Original = Program.file(), .Test = Reduced.file()}));
    }
    explainFolder(Path, Faulty.Copy.llc());
  }
  scoreFolder(State, Path);
}
BENCHMARK(groupPlantedFaults)->Apply(once);

/// A fault has a bug of its own if some bug has a finding of it, and none of another fault or of
/// LLVM's own bugs.
void campaignOnPlantedFaults(benchmark::State &State) {
  FaultyCompiler Faulty(/*MinBroken=*/1);
  ScratchFolder Scratch = need(ScratchFolder::create());
  std::string Path = setting("GROUPING_KEEP", Scratch.path("out"));
  for ([[maybe_unused]] auto Once : State)
    fuzz({"--llvm", Faulty.Copy.llc(), "--out", Path, "--seed", "1", "--timeout", "1s", "--time",
          setting("LANEFUZZ_TIME", "5m")});

  Store Folder = need(Store::open(Path));
  std::set<const Fault *> Found, WithOwnBug;
  for (const Bug &Each : groupFindings(Folder.findings())) {
    std::set<const Fault *> Causes;
    for (const StoredFinding *F : Each.Findings) {
      Case Test = withoutDriver(need(loadInput(Folder.testPath(F->ID))).Cases.front());
      const Fault *Guilty = Faulty.Pool.blame(Test, Faulty.Faults);
      // A case that only several faults break together is evidence of none.
      if (Guilty || !Faulty.Pool.passesWithoutFault(Test))
        Causes.insert(Guilty);
    }
    if (Causes.size() == 1)
      WithOwnBug.insert(*Causes.begin());
    Found.merge(Causes);
  }
  for (const Fault &Each : Faulty.Faults)
    if (!WithOwnBug.contains(&Each))
      llvm::errs() << Each.label() << (Found.contains(&Each) ? " shares a bug\n" : " was missed\n");
  State.counters["faults"] = Faulty.Faults.size();
  State.counters["found"] = Found.size() - Found.count(nullptr);
  State.counters["own_bug"] = WithOwnBug.size() - WithOwnBug.count(nullptr);
}
BENCHMARK(campaignOnPlantedFaults)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
