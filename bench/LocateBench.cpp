// How often `lanefuzz explain` names the function that has the bug, and what that costs.
//
// LOCATE_LLVM is the release in which faults are planted (default 22), LOCATE_FAULTS their number
// (default 40), and LOCATE_SEED draws them. The ranking was tuned on release 21 with seed 1.
#include "bench/ProgramPool.h"
#include "bench/Support.h"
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
    Timed Run = runTimed({installedPath("bin/lanefuzz"), "explain", File, "--llvm", LLVM, "--json",
                          "--timeout", "1s"});
    Seconds.push_back(secondsOfChildren() - Before);
    std::vector<std::string> Suspects;
    StringRef Verdict = "not explained";
    std::optional<llvm::json::Value> Report = llvm::expectedToOptional(llvm::json::parse(Run.Out));
    if (Report) {
      Verdict = *Report->getAsObject()->getString("verdict");
      for (const llvm::json::Value &Each : *Report->getAsObject()->getArray("suspects"))
        Suspects.push_back(Each.getAsObject()->getString("function")->str());
    }
    auto Found =
        llvm::find_if(Suspects, [&](StringRef F) { return llvm::is_contained(Guilty, F); });
    size_t Place = Found == Suspects.end() ? 0 : Found - Suspects.begin() + 1;
    First += Place == 1;
    InThree += Place != 0;
    llvm::errs() << llvm::formatv("{0} {1} {2} {3:f1}s: {4}\n", Place, Verdict, Label,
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
  llvm::StringSet<> Used;
  Scores Total;
  for ([[maybe_unused]] auto Once : State)
    while (Total.size() < Wanted) {
      Fault Planted = Faulty.draw(R);
      std::vector<Case> Broken =
          Used.contains(Planted.Function) ? std::vector<Case>() : Pool.brokenBy(Planted);
      if (Broken.empty())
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

} // namespace
} // namespace lanefuzz::bench
