// lanefuzz-worker LIBRARY [--version | --coverage ADDRESS]
//
// Loads the libLLVM under test once and compiles many cases with it. A warm parent forks the
// process that does the compiling, answers for it when it dies, and forks the next.
#include "harness/runner/worker/Breakpoints.h"
#include "harness/runner/worker/Serving.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

using namespace lanefuzz;
using namespace lanefuzz::protocol;

/// After so many, a compiling process makes way for a new one, and what it has leaked goes with it.
static constexpr unsigned CasesPerProcess = 2000;

/// What the parent needs to know to answer for a child.
struct Progress {
  bool Compiling = false;
  bool Retired = false;
  double StartSeconds = 0;
};

/// Of the one thread. While a timer is set, the process's clock moves only at the kernel's ticks.
static double processorSeconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec + Now.tv_nsec / 1e9;
}

static bool answer(int Status, double Seconds, const std::string &Output) {
  std::vector<uint32_t> Blocks = takeReachedBlocks();
  Reply Head{Status, uint32_t(Blocks.size()), Output.size(), Seconds};
  std::string Whole(reinterpret_cast<char *>(&Head), sizeof(Head));
  Whole += Output;
  Whole.append(reinterpret_cast<char *>(Blocks.data()), Blocks.size() * sizeof(uint32_t));
  return sendAll(SocketFD, Whole.data(), Whole.size());
}

[[noreturn]] static void serve(Backend &Compiler, Progress &Shared) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Order Job;
  std::string Body;
  for (unsigned Served = 0; Served < CasesPerProcess; ++Served) {
    if (!receiveOrder(Job, Body))
      _exit(0);
    Shared = {true, false, processorSeconds()};
    limitProcessorTime(Job.Settings.Seconds);
    std::string Output;
    bool Compiled = Compiler.run(Job, Output);
    limitProcessorTime(0);
    Shared.Compiling = false;
    if (!answer(W_EXITCODE(Compiled ? 0 : 1, 0), processorSeconds() - Shared.StartSeconds, Output))
      _exit(0);
  }
  Shared.Retired = true;
  _exit(0);
}

/// Has LLVM build its tables and register its passes once, for all children.
static void warmUp(Backend &Compiler) {
  Order Job;
  Job.Triple = "x86_64-unknown-linux-gnu";
  Job.Text = "define <4 x i32> @f(<4 x i32> %x) { %y = add <4 x i32> %x, %x\n ret <4 x i32> %y }";
  std::string Output;
  Compiler.run(Job, Output);
}

int main(int Argc, char **Argv) {
  if (Argc < 2)
    return 2;
  // Keep freed memory: handing it back after each case costs page faults in the next.
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  Library LLVM(Argv[1]);
  if (Argc == 3) {
    LLVM.ParseCommandLineOptions(2, Argv + 1, "");
    return 0;
  }
  handleBreakpoints();
  LLVM.installCrashHandlers();
  handleBreakpoints();
  LLVM.initializeTargets();
  Backend Compiler(LLVM);
  warmUp(Compiler);
  if (Argc == 4 && !(plantBreakpoints(LLVM, CodeFD, std::strtoull(Argv[3], nullptr, 10)) &&
                     watchBlocks(WatchedFD))) {
    std::perror("cannot patch the library's code");
    return 2;
  }

  auto *Shared = static_cast<Progress *>(
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  if (Shared == MAP_FAILED || !answer(0, 0, ""))
    return 2;
  for (;;) {
    *Shared = {};
    pid_t Child = fork();
    if (Child == 0)
      serve(Compiler, *Shared);
    int Status = 0;
    rusage Usage{};
    if (Child < 0 || wait4(Child, &Status, 0, &Usage) < 0)
      return 2;
    if (Shared->Retired)
      continue;
    if (!Shared->Compiling || !answer(Status, secondsOf(Usage) - Shared->StartSeconds, ""))
      return 0;
  }
}
