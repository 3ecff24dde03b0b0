// How often `lanefuzz explain` names the function that has the bug, and what that costs.
//
//   LOCATE_LLVM     the release in which faults are planted (22)
//   LOCATE_FAULTS   their number (40)
//   LOCATE_SEED     draws them (2). The ranking was tuned on release 21 with seed 1
//   LOCATE_VERDICT  only faults that give this verdict, such as wrong-code (any)
//   LOCATE_KEEP     a folder that gets the reduced cases (none)
//
// Faults are planted only in combines and lowerings, which the ranking favours. The real bugs have
// no such bias. Those whose release is not installed are left out.
#include "bench/ProgramPool.h"
#include "bench/Support.h"
#include "fuzz/explain/LibraryIndex.h"
#include "harness/store/Suite.h"
#include "harness/support/Paths.h"
#include "reducers/Pipeline.h"

#include <sys/resource.h>

namespace lanefuzz::bench {
namespace {

constexpr Limits Bounds{.Seconds = 1};

/// Runs `lanefuzz explain` on cases whose guilty function is known.
class Scores {
public:
  /// Any of Guilty is a right answer.
  void add(StringRef Label, const std::string &File, const std::string &LLVM,
           ArrayRef<StringRef> Guilty) {
    double Before = secondsOfChildren();
    Explained Result = explain(File, LLVM);
    Seconds.push_back(secondsOfChildren() - Before);
    const std::vector<std::string> &Suspects = Result.Suspects;
    auto Found =
        llvm::find_if(Suspects, [&](StringRef F) { return llvm::is_contained(Guilty, F); });
    size_t Place = Found == Suspects.end() ? 0 : Found - Suspects.begin() + 1;
    First += Place == 1;
    InThree += Place != 0;
    llvm::errs() << llvm::formatv("{0} {1} {2} {3:f1}s: {4}\n", Place, Result.Verdict, Label,
                                  Seconds.back(), llvm::join(Suspects, ", "));
  }

  size_t size() const { return Seconds.size(); }

  void report(benchmark::State &State) {
    if (Seconds.empty())
      return State.SkipWithError("no case could be run");
    llvm::sort(Seconds);
    State.counters["cases"] = size();
    State.counters["first"] = First;
    State.counters["in_three"] = InThree;
    State.counters["median_cpu_s"] = Seconds[size() / 2];
  }

private:
  static double secondsOfChildren() {
    rusage Usage{};
    getrusage(RUSAGE_CHILDREN, &Usage);
    return Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec +
           (Usage.ru_utime.tv_usec + Usage.ru_stime.tv_usec) / 1e6;
  }

  unsigned First = 0, InThree = 0;
  std::vector<double> Seconds;
};

/// Each fault is in another function. Its case is reduced first, as a campaign's would be.
void locatePlantedFaults(benchmark::State &State) {
  Toolchain Original = need(findToolchain(setting("LOCATE_LLVM", "22")));
  size_t Wanted = std::stoul(setting("LOCATE_FAULTS", "40"));
  Random R(std::stoull(setting("LOCATE_SEED", "2")));
  ScratchFolder Folder = need(ScratchFolder::create());
  FaultyLLVM Faulty(Original);
  ProgramPool Pool(Original, Faulty.jumps(), R);
  std::string Only = setting("LOCATE_VERDICT");
  llvm::StringSet<> Used;
  Scores Total;
  for ([[maybe_unused]] auto Once : State)
    while (Total.size() < Wanted) {
      Fault Planted = Faulty.draw(R);
      std::vector<Case> Broken =
          Used.contains(Planted.Function) ? std::vector<Case>() : Pool.brokenBy(Planted);
      if (Broken.empty())
        continue;
      if (!Only.empty() && verdictName(Pool.failureOf(Broken.front(), Planted)) != Only)
        continue;
      Faulty.plant(Planted);
      Pipeline Path(Oracle(need(findToolchain(Faulty.llc())), Bounds),
                    {.Reducing = {.Budget = 10}});
      Examination Examined = need(Path.examine(Broken.front()));
      const Case &Reduced = Examined.Reduced.Best.Subject;
      if (!Examined.Found || !Pool.passesWithoutFault(Reduced))
        continue;
      Used.insert(Planted.Function);
      Faulty.shareBlockCache();
      std::string File = setting("LOCATE_KEEP", Folder.path()) + "/" + Planted.label() + ".ll";
      need(writeFile(File, Reduced.file()));
      Total.add(Planted.label(), File, Faulty.llc(), StringRef(Planted.Function));
    }
  Total.report(State);
}
BENCHMARK(locatePlantedFaults)->Apply(once);

struct RealBug {
  /// In harness/exec/fixtures/ or regress/, and the newest release that has the bug.
  StringRef Test, Release;
  /// The pull request of llvm-project that fixed it, and the functions that it changed.
  unsigned Fix;
  std::vector<StringRef> Functions;
};

void locateRealBugs(benchmark::State &State) {
  const RealBug Bugs[] = {
      {"srem-eq-pow2-lane", "18", 82706, {"TargetLowering::prepareSREMEqFold"}},
      {"uitofp-half-inf-scale", "19", 121809, {"VectorLegalizer::ExpandUINT_TO_FLOAT"}},
      {"ldexp-no-vl", "22", 199263, {"LowerFLDEXP"}},
      {"load-combine-second-use", "17", 81586, {"DAGCombiner::MatchLoadCombine"}},
      {"bf16-extend-as-half", "18", 80106, {"X86TargetLowering::ReplaceNodeResults"}},
      {"half-masked-compare-spill",
       "21",
       160304,
       {"X86InstrInfo::commuteInstructionImpl", "X86InstrInfo::findCommutedOpIndices"}},
      {"vnni-dot-512-avxvnni-only", "21", 161152, {"createVPDPBUSD"}},
      {"reduce-add-i256", "21", 173979, {"combineArithReduction"}},
      {"mask-bitcast-or-hang", "19", 123386, {"combineBitcast", "combineBitcastToBoolVector"}},
      {"wrong-masked-truncstore-one-lane",
       "22",
       179853,
       {"combineMaskedStore", "reduceMaskedStoreToScalarStore"}},
      // The fix is to two transforms in a .td file, from which this function is generated.
      {"wrong-ternlog-masked-load-commute", "22", 209782, {"X86DAGToDAGISel::RunSDNodeXForm"}}};
  Scores Total;
  for ([[maybe_unused]] auto Once : State)
    for (const auto &[Test, Release, Fix, Functions] : Bugs) {
      std::optional<Toolchain> TC = llvm::expectedToOptional(findToolchain(Release));
      if (!TC)
        continue;
      // The first use of a library fills the cache, which is no part of the cost.
      need(LibraryIndex::load(*TC));
      std::string File = sourceFile("harness/exec/fixtures/" + Test + ".ll");
      if (!llvm::sys::fs::exists(File))
        File = joinPath(installedSuite(), Test + ".ll");
      Total.add((Test + " (#" + Twine(Fix) + ")").str(), File, Release.str(), Functions);
    }
  Total.report(State);
}
BENCHMARK(locateRealBugs)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
