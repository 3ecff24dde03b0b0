// The commands that read a campaign folder, as whole processes, on 1,000 and 20,000 findings. The
// peer is `cat` of the same files.
#include "bench/Support.h"
#include "harness/store/Samples.h"
#include "harness/store/Store.h"
#include "reports/IssueDraft.h"

#include "llvm/Support/FileSystem.h"

namespace lanefuzz::bench {
namespace {

std::string repeated(StringRef Line, unsigned Times) {
  std::string Text;
  while (Times--)
    Text += Line;
  return Text;
}

/// Findings with a 40-line test and a 60-frame trace, and one run with full statistics.
Error fillCampaign(const std::string &Folder, unsigned Findings) {
  LF_TRY(Campaign, Store::openExclusive(Folder));
  RunRecord &Run = Campaign.beginRun();
  for (unsigned I = 0; I < 2000; ++I) {
    Run.Operations["operation" + std::to_string(I)] = {I, I / 9, I / 999, 1};
    Run.sample({Run.Seconds = I, 300 * I, I / 2, 50 * I, I});
  }
  std::string Test = repeated("  %sum = add <16 x i32> %left, %right\n", 40);
  std::string Log = repeated(" #7 0x00007f172b5c9ce6 llvm::SelectionDAGISel::CannotYetSelect("
                             "llvm::SDNode*) (/lib/libLLVM.so+0x15c9ce6)\n",
                             60);
  for (unsigned I = 0; I < Findings; ++I) {
    Finding F = sampleFinding("Cannot select: node " + std::to_string(I));
    for (unsigned Major = 15; Major <= 22; ++Major)
      F.Releases.push_back({std::to_string(Major) + ".1.0", Verdict::Crash, true, F.Sig.Title});
    LF_CHECK(Campaign.add(F, {Test, Test, Log, issueDraft(F, Test, Log)}).takeError());
  }
  return Campaign.flush();
}

void command(benchmark::State &State, std::vector<std::string> Args) {
  ScratchFolder Folder = need(ScratchFolder::create());
  need(fillCampaign(Folder.path(), State.range()));
  Args.push_back(Folder.path());
  double Peer =
      runTimed({"/usr/bin/find", Folder.path(), "-type", "f", "-exec", "cat", "{}", "+"}).Seconds;
  for ([[maybe_unused]] auto Round : State) {
    Timed Ours = runLanefuzz(Args);
    State.counters["times_cat"] = Ours.Seconds / Peer;
    State.counters["peak_MB"] = Ours.PeakMegabytes;
  }
  if (uint64_t Bytes = 0; !llvm::sys::fs::file_size(Folder.path("report.html"), Bytes))
    State.counters["page_MB"] = double(Bytes) / 1e6;
}

void sizes(benchmark::internal::Benchmark *B) {
  B->Arg(1000)->Arg(20000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(command, list, {"list"})->Apply(sizes);
BENCHMARK_CAPTURE(command, list_json, {"list", "--json"})->Apply(sizes);
BENCHMARK_CAPTURE(command, report, {"report"})->Apply(sizes);

} // namespace
} // namespace lanefuzz::bench
