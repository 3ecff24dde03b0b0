// How many planted faults a campaign catches as wrong code, against its peers in the same time.
//
// A fault is one conditional jump, drawn at random from the combines and lowerings, that is forced
// to go one way (Plant.h). One with which LLVM cannot compile corpus/ is drawn again. Several are
// planted at once, and each engine gets one job on that compiler. A fault is caught if a wrong-code
// finding's test fails with that fault alone and passes with none. The judge is this build's
// `repro`.
//
//   LANEFUZZ_TIME      the length of each campaign (60s)
//   LANEFUZZ_ROUNDS    how many compilers are made (10)
//   LANEFUZZ_FAULTS    the faults in each (20)
//   LANEFUZZ_SEED      draws the faults (1)
//   LANEFUZZ_PEER      another build's lanefuzz, such as that of the last release (none)
#include "bench/Plant.h"
#include "bench/Support.h"
#include "harness/store/Store.h"
#include "harness/support/Paths.h"

namespace lanefuzz::bench {
namespace {

struct Engine {
  std::string Name;
  std::vector<std::string> Command;
  std::set<std::string> Caught;
};

std::vector<Fault> drawFaults(FaultyLLVM &Copy, Random &R, size_t Count) {
  std::vector<Fault> Faults;
  while (Faults.size() < Count) {
    Faults.push_back(Copy.draw(R));
    Copy.plant(Faults);
    if (!Copy.compilesSeedCorpus())
      Faults.pop_back();
  }
  Copy.plant(Faults);
  return Faults;
}

std::vector<std::string> wrongCodeTests(const std::string &Folder) {
  std::vector<std::string> Tests;
  Store Campaign = need(Store::open(Folder));
  for (const StoredFinding &F : Campaign.findings())
    if (F.Result == Verdict::WrongCode)
      Tests.push_back(joinPath(Folder, "findings/" + F.ID + "/test.ll"));
  return Tests;
}

bool isMiscompiled(FaultyLLVM &Copy, ArrayRef<Fault> Faults, const std::string &Test) {
  Copy.plant(Faults);
  Timed Run =
      runTimed({installedPath("bin/lanefuzz"), "repro", Test, "--llvm", Copy.llc(), "--json"});
  return Run.Exit == 1 && StringRef(Run.Out).contains("\"wrong-code\"");
}

/// Halves the faults for as long as one half is enough to miscompile the test.
const Fault *blame(FaultyLLVM &Copy, ArrayRef<Fault> Faults, const std::string &Test) {
  if (isMiscompiled(Copy, {}, Test))
    return nullptr;
  while (Faults.size() > 1) {
    ArrayRef<Fault> Half = Faults.take_front(Faults.size() / 2);
    Faults = isMiscompiled(Copy, Half, Test) ? Half : Faults.drop_front(Half.size());
  }
  return isMiscompiled(Copy, Faults, Test) ? &Faults.front() : nullptr;
}

void plantedFaults(benchmark::State &State) {
  std::string Own = installedPath("bin/lanefuzz");
  std::vector<Engine> Engines = {{"guided", {Own, "fuzz"}}, {"blind", {Own, "fuzz", "--blind"}}};
  if (std::string Peer = setting("LANEFUZZ_PEER"); !Peer.empty())
    Engines.push_back({"peer", {Peer, "fuzz"}});
  // An empty cache hides the releases and emulators that are installed there from every engine.
  ScratchFolder Cache = need(ScratchFolder::create());
  setenv("XDG_CACHE_HOME", Cache.path().c_str(), 1);
  FaultyLLVM Copy(need(findToolchain("22")));
  Random R(std::stoull(setting("LANEFUZZ_SEED", "1")));
  size_t Rounds = std::stoul(setting("LANEFUZZ_ROUNDS", "10")),
         Count = std::stoul(setting("LANEFUZZ_FAULTS", "20"));

  for ([[maybe_unused]] auto Once : State)
    for (size_t Round = 0; Round < Rounds; ++Round) {
      std::vector<Fault> Faults = drawFaults(Copy, R, Count);
      Copy.shareBlockCache();
      ScratchFolder Out = need(ScratchFolder::create());
      // The engines run side by side, so that whatever else the machine does slows all alike.
      std::vector<std::thread> Running;
      for (const Engine &Each : Engines) {
        std::vector<std::string> Args = Each.Command;
        llvm::append_values(Args, "--llvm", Copy.llc(), "--out", Out.path(Each.Name), "--jobs", "1",
                            "--seed", std::to_string(Round + 1), "--timeout", "1s", "--time",
                            setting("LANEFUZZ_TIME", "60s"));
        Running.emplace_back([Args] { runTimed(Args); });
      }
      llvm::for_each(Running, std::mem_fn(&std::thread::join));
      for (Engine &Each : Engines)
        for (const std::string &Test : wrongCodeTests(Out.path(Each.Name)))
          if (const Fault *Guilty = blame(Copy, Faults, Test);
              Guilty && Each.Caught.insert(Guilty->label()).second)
            llvm::errs() << Each.Name << " caught " << Guilty->label() << "\n";
    }

  State.counters["faults"] = Rounds * Count;
  for (const Engine &Each : Engines)
    State.counters[Each.Name] = Each.Caught.size();
  for (const Engine &Each : llvm::drop_begin(Engines))
    State.counters["guided_to_" + Each.Name] =
        double(Engines[0].Caught.size()) / Each.Caught.size();
}
BENCHMARK(plantedFaults)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
