// What a campaign on LLVM 22 gives on each architecture in equal time, with one job: the kinds of
// crash that a plain llc repeats, the miscompiles, and the share of programs that were run. X86 is
// the peer.
//
//   LANEFUZZ_TIME   the length of each campaign (5m)
#include "bench/Support.h"
#include "fuzz/gen/TargetTables.h"
#include "harness/bugs/Bug.h"
#include "harness/store/Store.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz::bench {
namespace {

bool crashesPlainLlc(const std::string &Llc, const std::string &Path, const Target &Tgt) {
  std::vector<std::string> Args = {Llc, Path, "-filetype=obj", "-o", "/dev/null"};
  llvm::append_range(Args, Tgt.args());
  return runTimed(Args).Exit != 0;
}

void campaign(benchmark::State &State) {
  StringRef Arch = allTargetTables()[State.range()]->Name;
  State.SetLabel(Arch.str());
  std::string Llc = need(findToolchain("22")).Llc;
  for ([[maybe_unused]] auto Round : State) {
    ScratchFolder Out = need(ScratchFolder::create());
    llvm::json::Object Summary =
        fuzz({"--arch", Arch.str(), "--llvm", "22", "--jobs", "1", "--seed", "101", "--time",
              setting("LANEFUZZ_TIME", "5m"), "--out", Out.path()});
    Store Folder = need(Store::open(Out.path()));
    std::set<std::string> Kinds;
    for (const StoredFinding &F : Folder.findings())
      if (F.Result == Verdict::Crash &&
          crashesPlainLlc(Llc, Out.path("findings/" + F.ID + "/test.ll"), F.Tgt))
        Kinds.insert(F.Sig.Kind);
    double Miscompiles = 0;
    for (const Bug &Each : groupFindings(Folder.findings()))
      Miscompiles +=
          Each.Findings.front()->Result == Verdict::WrongCode && !Each.has(Reason::KnownDivergence);
    double Programs = *Summary.getNumber("runs");
    State.counters = {{"programs", Programs},
                      {"share_run", *Summary.getNumber("executed") / Programs},
                      {"crash_kinds", double(Kinds.size())},
                      {"wrong_code_bugs", Miscompiles}};
  }
}

BENCHMARK(campaign)->Apply(once)->ArgName("arch")->DenseRange(0, 2);

} // namespace
} // namespace lanefuzz::bench
