// How often `fuzz --baseline` stops a bad patch, and how often it stops a build with no patch.
//
// A patch is one conditional jump forced in a combine or a lowering of LLVM 22. Most such faults do
// no harm, so a survey first finds ones that a campaign can show. It plants many at once and fuzzes
// without aiming at them, and then finds the one fault behind each failure. Each of those is then
// planted alone, and a gate with another seed and an empty folder has to find it.
//
//   LANEFUZZ_TIME          the length of each gate (60s)
//   LANEFUZZ_JOBS          the jobs of each gate and survey (2)
//   LANEFUZZ_SURVEYS       how many sets of faults to survey (10)
//   LANEFUZZ_SURVEY_TIME   the length of each survey (5m)
//   LANEFUZZ_ROUNDS        how many gates to run on the unchanged build (20)
#include "bench/Plant.h"
#include "bench/Support.h"
#include "harness/support/Clock.h"
#include "harness/support/Paths.h"
#include "harness/support/Process.h"
#include "harness/support/Text.h"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz::bench {
namespace {

constexpr size_t FaultsPerSurvey = 64;

std::vector<std::string> gateFlags(const FaultyLLVM &Patched, const ScratchFolder &Out,
                                   unsigned Seed) {
  Patched.shareBlockCache();
  return {"--llvm",     Patched.llc(),
          "--baseline", "22",
          "--seed",     std::to_string(Seed),
          "--jobs",     setting("LANEFUZZ_JOBS", "2"),
          "--out",      Out.path()};
}

/// The paths of the tests with which a gate that does not aim stops Patched.
std::vector<std::string> blindGate(const FaultyLLVM &Patched, const ScratchFolder &Out,
                                   unsigned Seed) {
  std::vector<std::string> Args = gateFlags(Patched, Out, Seed), Tests;
  llvm::append_values(Args, "--blind", "--time", setting("LANEFUZZ_SURVEY_TIME", "5m"));
  llvm::json::Object Result = fuzz(Args);
  for (const llvm::json::Value &Each : *Result.getObject("gate")->getArray("regressions"))
    Tests.push_back(Each.getAsObject()->getString("test")->str());
  return Tests;
}

/// The gate is interrupted at its first finding, since the rest of its time changes nothing.
bool gateStops(const FaultyLLVM &Patched, unsigned Seed) {
  ScratchFolder Out = need(ScratchFolder::create());
  std::vector<std::string> Args = {installedPath("bin/lanefuzz"), "fuzz", "--fail-on-new", "--time",
                                   setting("LANEFUZZ_TIME", "60s")};
  llvm::append_range(Args, gateFlags(Patched, Out, Seed));
  Descriptor Log = need(makeMemoryFile());
  pid_t Gate = need(spawn(Args, {Log.get(), Log.get(), Log.get()}));
  int Status = 0;
  for (bool Interrupted = false; waitpid(Gate, &Status, WNOHANG) == 0; usleep(100000))
    if (!listFolder(Out.path("findings")).empty() && !std::exchange(Interrupted, true))
      kill(Gate, SIGINT);
  if (!WIFEXITED(Status) || WEXITSTATUS(Status) > 1)
    need(makeError("the gate failed: " + quoteWords(Args)));
  return WEXITSTATUS(Status) == 1;
}

/// Those of Faults with which the seed corpus still compiles.
std::vector<Fault> withoutBlatant(FaultyLLVM &Copy, ArrayRef<Fault> Faults) {
  Copy.plant(Faults);
  if (Copy.compilesSeedCorpus())
    return Faults.vec();
  if (Faults.size() == 1)
    return {};
  std::vector<Fault> Kept = withoutBlatant(Copy, Faults.take_front(Faults.size() / 2));
  llvm::append_range(Kept, withoutBlatant(Copy, Faults.drop_front(Faults.size() / 2)));
  return Kept;
}

/// The one of Faults that alone makes Test fail, if there is one.
std::optional<Fault> culprit(FaultyLLVM &Copy, ArrayRef<Fault> Faults, const std::string &Test) {
  auto Fails = [&](ArrayRef<Fault> Planted) {
    Copy.plant(Planted);
    return runTimed({installedPath("bin/lanefuzz"), "repro", Test, "--llvm", Copy.llc(),
                     "--timeout", "2s"})
               .Exit == 1;
  };
  while (Faults.size() > 1) {
    ArrayRef<Fault> Half = Faults.take_front(Faults.size() / 2);
    Faults = Fails(Half) ? Half : Faults.drop_front(Half.size());
  }
  return !Faults.empty() && Fails(Faults) ? std::optional(Faults.front()) : std::nullopt;
}

std::map<std::string, Fault> survey(FaultyLLVM &Copy, unsigned Seed) {
  Random R(Seed);
  std::vector<Fault> Faults(FaultsPerSurvey);
  std::ranges::generate(Faults, [&] { return Copy.draw(R); });
  Faults = withoutBlatant(Copy, Faults);
  Copy.plant(Faults);
  ScratchFolder Out = need(ScratchFolder::create());
  std::map<std::string, Fault> Shown;
  for (const std::string &Test : blindGate(Copy, Out, Seed))
    if (std::optional<Fault> Found = culprit(Copy, Faults, Test))
      Shown.emplace(Found->label(), *Found);
  return Shown;
}

void badPatch(benchmark::State &State) {
  FaultyLLVM Copy(need(findToolchain("22")));
  double Shown = 0, Stopped = 0;
  for ([[maybe_unused]] auto Round : State)
    for (unsigned Seed = 1; Seed <= std::stoul(setting("LANEFUZZ_SURVEYS", "10")); ++Seed)
      for (const auto &[Label, Planted] : survey(Copy, Seed)) {
        Copy.plant(Planted);
        Stopwatch Clock;
        bool Stops = gateStops(Copy, 1000 + Seed);
        llvm::errs() << (Stops ? "stopped " : "MISSED  ") << Label << " after "
                     << int(Clock.seconds()) << " s\n";
        ++Shown;
        Stopped += Stops;
      }
  State.counters = {{"faults", Shown}, {"stopped", Stopped}};
}
BENCHMARK(badPatch)->Apply(once);

void unchanged(benchmark::State &State) {
  FaultyLLVM Copy(need(findToolchain("22")));
  unsigned Rounds = std::stoul(setting("LANEFUZZ_ROUNDS", "20")), Passed = 0;
  for ([[maybe_unused]] auto Round : State)
    for (unsigned Seed = 1; Seed <= Rounds; ++Seed)
      Passed += !gateStops(Copy, Seed);
  State.counters = {{"rounds", Rounds}, {"passed", Passed}};
}
BENCHMARK(unchanged)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
