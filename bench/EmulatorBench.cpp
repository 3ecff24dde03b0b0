// What running code under Bochs costs, and whether it can be believed.
//
// rate: a pinned campaign for each CPU under Bochs, against a native one for haswell, each of
// LANEFUZZ_TIME (30s). Rates leave out the time spent on findings, of which the CPUs have different
// numbers.
//
// agreement: generates LANEFUZZ_PROGRAMS (20000) programs for the CPUs in LANEFUZZ_CPUS from the
// seed LANEFUZZ_SEED, runs them under Bochs, and counts those that disagree with the interpreter
// in a way that no known divergence explains. It writes each to the folder LANEFUZZ_SAVE, if that
// is set, because only reading its assembly tells whether LLVM or Bochs is at fault.
#include "bench/Support.h"
#include "fuzz/gen/Generator.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Print.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz::bench {
namespace {

struct Speed {
  double Rate, ShareRun;
};

Speed speedFor(const std::string &CPU, const std::string &Emulator) {
  ScratchFolder Folder = need(ScratchFolder::create());
  llvm::json::Object Totals = fuzz({"--mcpu", CPU, "--emulator", Emulator, "--jobs", "1", "--blind",
                                    "--no-reduce", "--timeout", "1s", "--seed", "1", "--time",
                                    setting("LANEFUZZ_TIME", "30s"), "--out", Folder.path("out")});
  double Seconds = 0, Programs = *Totals.getNumber("runs");
  for (StringRef Activity : {"generate", "compile", "run"})
    Seconds += Totals.getObject("activities")->getNumber(Activity).value_or(0);
  return {Programs / Seconds, *Totals.getNumber("executed") / Programs};
}

void rate(benchmark::State &State) {
  OneCore Pinned;
  for ([[maybe_unused]] auto Round : State) {
    double Native = speedFor("haswell", "none").Rate;
    for (std::string CPU : {"znver4", "sapphirerapids"}) {
      Speed Emulated = speedFor(CPU, "bochs");
      State.counters[CPU + "_of_native"] = Emulated.Rate / Native;
      State.counters[CPU + "_share_run"] = Emulated.ShareRun;
    }
  }
}
BENCHMARK(rate)->Apply(once);

void agreement(benchmark::State &State) {
  setenv(EmulatorVariable, "bochs", /*replace=*/1);
  Toolchain Tested = need(findToolchain(setting("LANEFUZZ_LLVM", "22")));
  GeneratorOptions Options{.HostShare = 1};
  std::string CPUs = setting("LANEFUZZ_CPUS", "znver4,sapphirerapids,diamondrapids,skylake-avx512");
  for (StringRef CPU : llvm::split(CPUs, ','))
    Options.CPUs.push_back(CPU.str());
  Executors Machines;
  auto Programs =
      need(Generator::create(need(Capabilities::query(Tested)), Options,
                             [&](const Target &Tgt) { return Machines.canRun({Tgt}); }));
  Oracle Judge(Tested, {.Seconds = 1});
  std::string Save = setting("LANEFUZZ_SAVE");
  uint64_t Seed = std::stoull(setting("LANEFUZZ_SEED", "1"));
  for ([[maybe_unused]] auto Round : State)
    for (uint64_t Number :
         llvm::seq<uint64_t>(std::stoull(setting("LANEFUZZ_PROGRAMS", "20000")))) {
      llvm::LLVMContext Context;
      Random R(deriveSeed(Seed, Number));
      Program P = Programs->generate(R, Context);
      Case C{printIR(*P.IR, Tested.Major), P.Tgt};
      Outcome Seen = need(Judge.screen(C, {.Parsed = P.IR.get(), .Inputs = Effort::Quick}));
      bool Disagrees = Seen.Result == Verdict::WrongCode && Seen.Sig.Broad;
      State.counters["emulated"] += isEmulator(Seen.RanOn);
      State.counters["incomplete"] += Seen.WhyNotRun == NotRun::Incomplete;
      State.counters["disagree"] += Disagrees;
      if (Disagrees && !Save.empty())
        need(writeFile(joinPath(Save, Twine(Seed) + "-" + Twine(Number) + ".ll"), C.file()));
    }
}
BENCHMARK(agreement)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
