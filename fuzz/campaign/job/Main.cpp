// lanefuzz-job: one job of a campaign. The supervisor starts it and sends it a plan.
#include "fuzz/campaign/job/Guided.h"
#include "harness/runner/CompilerError.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

using namespace lanefuzz;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has nothing else.
static StopFlag Stop;

[[noreturn]] static void quit(Error Failure) {
  int Status = !Failure ? 0 : Failure.isA<CompilerError>() ? JobLostCompiler : 2;
  llvm::errs() << "\n" << llvm::toString(std::move(Failure)) << "\n";
  _exit(Status);
}

/// Without guidance nothing is kept to be mutated, apart from the user's seeds.
static Error runBlind(Job &Work, Random R) {
  std::vector<std::string> Seeds;
  while (!Work.done()) {
    LF_TRY(Done, Work.step(Seeds.empty() ? "" : StringRef(R.pick(Seeds))));
    if (!Done.CaseFile.empty())
      Seeds.push_back(std::move(Done.CaseFile));
  }
  return Error::success();
}

int main() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGTERM, [](int) { Stop = true; });
  std::signal(SIGPIPE, SIG_IGN);

  Channel Supervisor{Descriptor(JobChannelFD)};
  std::optional<Message> First;
  while (!(First = Supervisor.receive())) {
    if (Supervisor.closed())
      return 2;
    Supervisor.waitForMessage(-1);
  }
  const JobPlan &Plan = std::get<JobPlan>(*First);
  auto Work = Job::create(Plan, Supervisor, Stop);
  if (!Work)
    quit(Work.takeError());

  auto End = [&](Error Failure) {
    if (Error Late = (*Work)->finish(); Failure)
      llvm::consumeError(std::move(Late));
    else
      Failure = std::move(Late);
    Work->reset(); // Waits for its workers to go.
    quit(std::move(Failure));
  };
  uint64_t Seed = deriveSeed(Plan.Options.Seed + Plan.Options.Shard, Plan.FirstProgram);
  if (Plan.Options.Guided)
    runGuided(**Work, Seed, End);
  End(runBlind(**Work, Random(Seed)));
}
