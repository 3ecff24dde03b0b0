#include "fuzz/campaign/Campaign.h"

#include "fuzz/campaign/MLIRSource.h"
#include "harness/oracle/Oracle.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {

Error checkCampaign(const CampaignOptions &Options) {
  LF_TRY(Known, Capabilities::query(Options.Tested));
  GeneratorOptions Programs = Options.Programs;
  if (takeMLIRShare(Programs) > 0)
    LF_CHECK(MLIRLowerer::create(Options.Tested, Options.Bounds).takeError());
  LF_CHECK(Generator::create(Known, Programs).takeError());

  // Under too low a limit, or with a broken wrapper, every program would be a false alarm.
  Oracle Judge(Options.Tested, Options.Bounds);
  Case Trivial{"define void @f() {\n  ret void\n}\n",
               {DefaultTriple, Programs.CPUs.empty() ? "" : Programs.CPUs.front(),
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
