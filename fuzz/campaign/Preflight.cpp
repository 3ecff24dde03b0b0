#include "fuzz/campaign/Campaign.h"

#include "fuzz/campaign/MLIRSource.h"
#include "fuzz/campaign/Seeds.h"
#include "fuzz/gen/TargetTables.h"
#include "harness/exec/Executors.h"
#include "harness/oracle/Oracle.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

static Error checkSomeSeedLoads(const CampaignOptions &Options) {
  std::string Why = "name a folder or a file with --seeds";
  for (const std::string &Path : Options.Seeds) {
    Expected<std::vector<Case>> Parts =
        loadSeed(Path, architectureFor(llvm::Triple(Options.Programs.Triple)), nullptr);
    if (Parts)
      return Error::success();
    Why = Path + ": " + llvm::toString(Parts.takeError());
  }
  return makeError("--seeds-only has no seed that it can use; " + Why);
}

StringRef extensionThatCannotRun(const CampaignOptions &Options) {
  const std::string &Triple = Options.Programs.Triple;
  const TargetTables &Tables = *targetTablesFor(architectureFor(llvm::Triple(Triple)));
  return Executors().canRun({{Triple, Tables.MainExtensionCPU.str()}}) ? "" : Tables.MainExtension;
}

Error checkCampaign(const CampaignOptions &Options) {
  LF_TRY(Known, Capabilities::query(Options.Tested, Options.Programs.Triple));
  GeneratorOptions Programs = Options.Programs;
  if (takeMLIRShare(Programs) > 0)
    LF_CHECK(MLIRLowerer::create(Options.Tested, Options.Bounds).takeError());
  LF_CHECK(Generator::create(Known, Programs).takeError());
  if (Options.SeedsOnly)
    LF_CHECK(checkSomeSeedLoads(Options));

  // Under too low a limit, or with a broken wrapper, every program would be a false alarm.
  Oracle Judge(Options.Tested, Options.Bounds);
  Case Trivial{"define void @f() {\n  ret void\n}\n",
               {Programs.Triple, Programs.CPUs.empty() ? "" : Programs.CPUs.front(),
                Options.Programs.Features}};
  LF_TRY(Seen, Judge.judge(Trivial, {.Execute = false}));
  if (Seen.Result != Verdict::Ok)
    return makeError(Options.Tested.path() +
                     " cannot compile an empty function for this target "
                     "within --timeout and --memory: " +
                     headlineOf(Seen));
  if (!Options.Gate)
    return Error::success();
  // The patch may add the CPU, so the baseline is not asked for it.
  LF_TRY(Before, Judge.with(Options.Gate->Baseline, nullptr)
                     ->judge({Trivial.IR, {Trivial.Tgt.Triple}}, {.Execute = false}));
  if (Before.Result != Verdict::Ok)
    return makeError("the baseline " + Options.Gate->Baseline.path() +
                     " cannot compile an empty function: " + headlineOf(Before));
  return Error::success();
}

} // namespace lanefuzz
