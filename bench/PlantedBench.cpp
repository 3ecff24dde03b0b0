// How many planted faults a campaign catches as wrong code, against its peers in the same time.
//
// A fault is one conditional jump, drawn at random from the combines and lowerings of LLVM 22, that
// is forced to go one way (Plant.h). One with which LLVM cannot compile corpus/ is drawn again. A
// round plants several at once, and the engines then fuzz that compiler one after another, with the
// same seed and on the same single core. Each core works on rounds of its own. A fault is caught if
// a wrong-code finding's test fails with that fault alone and passes with none.
//
//   LANEFUZZ_TIME      the length of each campaign (60s)
//   LANEFUZZ_ROUNDS    how many compilers are made (4)
//   LANEFUZZ_FAULTS    the faults in each (150)
//   LANEFUZZ_SEED      draws the faults (1)
//   LANEFUZZ_PEER      another build's lanefuzz, such as that of the last release (none)
//   LANEFUZZ_CORES     how many rounds run at once (all cores)
#include "bench/Plant.h"
#include "bench/Support.h"
#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/oracle/Oracle.h"
#include "harness/store/Store.h"
#include "harness/support/Paths.h"

#include <deque>
#include <mutex>
#include <thread>

namespace lanefuzz::bench {
namespace {

struct Engine {
  std::string Name;
  std::vector<std::string> Command;
  std::atomic<uint64_t> Caught = 0, Programs = 0;
};

uint64_t number(StringRef Name, uint64_t Default) {
  return std::stoull(setting(Name, std::to_string(Default)));
}

/// Adds to Kept those of Drawn with which the corpus still compiles. Most pass, so they are tried
/// in groups.
void keepViable(FaultyLLVM &Copy, std::vector<Fault> &Kept, ArrayRef<Fault> Drawn) {
  llvm::append_range(Kept, Drawn);
  Copy.plant(Kept);
  if (Copy.compilesSeedCorpus())
    return;
  Kept.resize(Kept.size() - Drawn.size());
  if (Drawn.size() == 1)
    return;
  keepViable(Copy, Kept, Drawn.take_front(Drawn.size() / 2));
  keepViable(Copy, Kept, Drawn.drop_front(Drawn.size() / 2));
}

std::vector<Fault> drawFaults(FaultyLLVM &Copy, Random R, size_t Count) {
  constexpr size_t GroupSize = 16;
  std::vector<Fault> Kept;
  while (Kept.size() < Count) {
    std::vector<Fault> Drawn(std::min(GroupSize, Count - Kept.size()));
    std::ranges::generate(Drawn, [&] { return Copy.draw(R); });
    keepViable(Copy, Kept, Drawn);
  }
  return Kept;
}

Verdict verdictWith(FaultyLLVM &Copy, ArrayRef<Fault> Faults, const Case &Test) {
  Copy.plant(Faults);
  Outcome Seen = need(Oracle(Copy.toolchain(), {.Seconds = 1}).judge(Test, {.Repeat = false}));
  return Seen.resultFor(Verdict::WrongCode);
}

/// Halves the faults for as long as one half is enough to miscompile the test.
const Fault *blame(FaultyLLVM &Copy, ArrayRef<Fault> Faults, const Case &Test) {
  if (Faults.empty() || verdictWith(Copy, {}, Test) != Verdict::Ok ||
      verdictWith(Copy, Faults, Test) == Verdict::Ok)
    return nullptr;
  while (Faults.size() > 1) {
    ArrayRef<Fault> Half = Faults.take_front(Faults.size() / 2);
    Faults =
        verdictWith(Copy, Half, Test) == Verdict::WrongCode ? Half : Faults.drop_front(Half.size());
  }
  return verdictWith(Copy, Faults, Test) == Verdict::WrongCode ? &Faults.front() : nullptr;
}

/// The labels of the faults that the findings in Folder show.
std::vector<std::string> caughtIn(const std::string &Folder, FaultyLLVM &Copy,
                                  std::vector<Fault> Left) {
  std::vector<std::string> Caught;
  Store Campaign = need(Store::open(Folder));
  for (const StoredFinding &F : Campaign.findings()) {
    if (F.Result != Verdict::WrongCode)
      continue;
    Case Test = withoutDriver(need(loadInput(Campaign.testPath(F.ID))).Cases.front());
    if (const Fault *Guilty = blame(Copy, Left, Test)) {
      Caught.push_back(Guilty->label());
      Left.erase(Left.begin() + (Guilty - Left.data()));
    }
  }
  return Caught;
}

void playRound(uint64_t Round, FaultyLLVM &Copy, std::deque<Engine> &Engines, std::mutex &Output) {
  std::vector<Fault> Faults = drawFaults(
      Copy, Random(deriveSeed(number("LANEFUZZ_SEED", 1), Round)), number("LANEFUZZ_FAULTS", 150));
  for (size_t Turn = 0; Turn < Engines.size(); ++Turn) {
    Engine &Each = Engines[(Round + Turn) % Engines.size()];
    Copy.plant(Faults);
    Copy.shareBlockCache();
    ScratchFolder Out = need(ScratchFolder::create());
    std::vector<std::string> Args = Each.Command;
    llvm::append_values(Args, "--llvm", Copy.llc(), "--out", Out.path(), "--jobs", "1", "--seed",
                        std::to_string(Round + 1), "--timeout", "1s", "--json", "--time",
                        setting("LANEFUZZ_TIME", "60s"));
    Timed Run = runTimed(Args);
    if (Run.Exit != 0)
      need(makeError("the campaign of " + Each.Name + " failed"));
    Each.Programs += *need(llvm::json::parse(Run.Out)).getAsObject()->getInteger("runs");
    std::vector<std::string> Caught = caughtIn(Out.path(), Copy, Faults);
    Each.Caught += Caught.size();
    std::scoped_lock Lock(Output);
    llvm::errs() << llvm::formatv("round {0}: {1} caught {2} in {3:f0} s: {4}\n", Round, Each.Name,
                                  Caught.size(), Run.Seconds, llvm::join(Caught, " "));
  }
}

void plantedFaults(benchmark::State &State) {
  std::string Own = installedPath("bin/lanefuzz");
  std::deque<Engine> Engines;
  Engines.emplace_back("guided", std::vector<std::string>{Own, "fuzz"});
  Engines.emplace_back("blind", std::vector<std::string>{Own, "fuzz", "--blind"});
  if (std::string Peer = setting("LANEFUZZ_PEER"); !Peer.empty())
    Engines.emplace_back("peer", std::vector<std::string>{Peer, "fuzz"});
  // An empty cache hides the releases and emulators that are installed there from every engine.
  ScratchFolder Cache = need(ScratchFolder::create());
  setenv("XDG_CACHE_HOME", Cache.path().c_str(), 1);
  Toolchain Original = need(findToolchain("22"));
  uint64_t Rounds = number("LANEFUZZ_ROUNDS", 4);

  for ([[maybe_unused]] auto Once : State) {
    std::atomic<uint64_t> Next = 0;
    std::mutex Output;
    std::vector<std::jthread> Cores(number("LANEFUZZ_CORES", availableCores()));
    for (unsigned Core = 0; Core < Cores.size(); ++Core)
      Cores[Core] = std::jthread([&, Core] {
        OneCore Pinned(Core);
        FaultyLLVM Copy(Original);
        for (uint64_t Round = Next++; Round < Rounds; Round = Next++)
          playRound(Round, Copy, Engines, Output);
      });
  }

  State.counters["faults"] = Rounds * number("LANEFUZZ_FAULTS", 150);
  for (const Engine &Each : Engines) {
    State.counters[Each.Name] = Each.Caught.load();
    State.counters[Each.Name + "_programs"] = Each.Programs.load();
  }
  for (const Engine &Each : llvm::drop_begin(Engines))
    if (Each.Caught > 0)
      State.counters["guided_to_" + Each.Name] = double(Engines[0].Caught) / Each.Caught;
}
BENCHMARK(plantedFaults)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
