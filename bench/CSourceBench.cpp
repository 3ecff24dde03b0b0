// The share of a campaign's ordinary bugs for which clang confirms a few lines of C. A bug is
// ordinary if one of its findings is ordinary IR, and has C if one of those gets it.
// LANEFUZZ_CAMPAIGN names a campaign on LLVM 22 to read. Without it, a campaign is run for
// LANEFUZZ_TIME (10m).
#include "bench/Support.h"
#include "harness/bugs/Bug.h"
#include "harness/ir/Ordinary.h"
#include "harness/ir/Parse.h"
#include "harness/store/Store.h"
#include "reducers/csource/FindC.h"
#include "reducers/regress/Judge.h"

namespace lanefuzz::bench {
namespace {

void ordinaryBugs(benchmark::State &State) {
  ScratchFolder Scratch = need(ScratchFolder::create());
  std::string Folder = setting("LANEFUZZ_CAMPAIGN");
  if (Folder.empty()) {
    Folder = Scratch.path("out");
    fuzz({"--llvm", "22", "--out", Folder, "--time", setting("LANEFUZZ_TIME", "10m")});
  }
  Store Campaign = need(Store::open(Folder));
  Oracle Judge(need(findToolchain("22")), {});
  for ([[maybe_unused]] auto Iteration : State)
    for (const Bug &Each : groupFindings(Campaign.findings())) {
      bool Ordinary = false, HasC = false;
      for (const StoredFinding *F : Each.Findings) {
        TestJudgement Judged = need(
            judgeTest(need(readSuite(Campaign.testPath(F->ID))).front(), Judge, KnownHangSeconds));
        llvm::LLVMContext Context;
        if (!isBug(Judged.Seen.Result) || !isOrdinaryIR(*need(parseIR(Judged.Subject, Context))))
          continue;
        Ordinary = true;
        HasC = !need(findC({Judged.Subject, Judged.Seen}, Judge)).Text.empty();
        if (HasC)
          break;
      }
      State.counters["bugs"] += 1;
      State.counters["ordinary"] += Ordinary;
      State.counters["with_C"] += HasC;
      if (Ordinary && !HasC)
        llvm::errs() << "no C for " << Each.Findings.front()->ID << '\n';
    }
}

BENCHMARK(ordinaryBugs)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
