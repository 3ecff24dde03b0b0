// Programs a second on LLVM 22, as ratios. A campaign's time includes starting up and confirming
// what it finds. It starts in an empty folder, unless the benchmark says that it is resumed.
//
//   LANEFUZZ_TIME   the length of each campaign (60s)
//   LANEFUZZ_PEER   for againstPeer: another build's lanefuzz, such as that of the last release
#include "bench/Support.h"
#include "harness/model/Case.h"
#include "harness/store/Store.h"
#include "harness/support/Clock.h"
#include "harness/support/Paths.h"
#include "harness/support/Process.h"
#include "harness/toolchain/Toolchain.h"

#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Support.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <sys/mman.h>
#include <unistd.h>

namespace lanefuzz::bench {
namespace {

struct Campaign {
  explicit Campaign(const std::vector<std::string> &Args,
                    const std::string &Time = setting("LANEFUZZ_TIME", "60s")) {
    resume(Args, Time);
  }
  void resume(std::vector<std::string> Args,
              const std::string &Time = setting("LANEFUZZ_TIME", "60s")) {
    llvm::append_values(Args, "--llvm", "22", "--seed", "1", "--no-reduce", "--time", Time, "--out",
                        Folder.path());
    Result = fuzz(Args);
  }
  double number(StringRef Name) const { return *Result.getNumber(Name); }
  double rate() const { return number("runs") / number("seconds"); }

  ScratchFolder Folder = need(ScratchFolder::create());
  llvm::json::Object Result;
};

/// The least that can be done for a program: parse and emit, with target machines kept.
void compileBare(const Case &C, std::map<std::string, LLVMTargetMachineRef> &Machines) {
  const Target &Tgt = C.Tgt;
  LLVMTargetMachineRef &Machine = Machines[llvm::join(Tgt.args(), " ")];
  if (LLVMTargetRef X86 = nullptr;
      !Machine && !LLVMGetTargetFromTriple(Tgt.Triple.c_str(), &X86, nullptr))
    Machine = LLVMCreateTargetMachine(
        X86, Tgt.Triple.c_str(), Tgt.CPU.c_str(), llvm::join(Tgt.Features, ",").c_str(),
        LLVMCodeGenOptLevel(Tgt.OptLevel.value_or(2)),
        Tgt.hasFlag("-relocation-model=pic") ? LLVMRelocPIC : LLVMRelocDefault,
        Tgt.hasFlag("-code-model=large") ? LLVMCodeModelLarge : LLVMCodeModelDefault);
  const char *Flags[] = {"", Tgt.hasFlag("-verify-machineinstrs") ? "-verify-machineinstrs=1"
                                                                  : "-verify-machineinstrs=0"};
  LLVMParseCommandLineOptions(2, Flags, "");
  LLVMContextRef Context = LLVMContextCreate();
  LLVMMemoryBufferRef Text =
                          LLVMCreateMemoryBufferWithMemoryRange(C.IR.c_str(), C.IR.size(), "", 1),
                      Object;
  LLVMModuleRef M;
  char *Message;
  if (!LLVMParseIRInContext2(Context, Text, &M, &Message) &&
      !LLVMTargetMachineEmitToMemoryBuffer(Machine, M, LLVMObjectFile, &Message, &Object))
    LLVMDisposeMemoryBuffer(Object);
  LLVMDisposeMemoryBuffer(Text);
  LLVMContextDispose(Context);
}

/// Programs a second of one process that compiles them all. A first pass takes out those that
/// crash or hang, which such a loop does not survive.
double bareRate(std::vector<Case> &Programs) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  auto *At = static_cast<volatile size_t *>(
      mmap(nullptr, 8, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (size_t First = 0;;) {
    Stopwatch Clock;
    pid_t Child = fork();
    if (Child == 0) {
      close(STDERR_FILENO);
      std::map<std::string, LLVMTargetMachineRef> Machines;
      for (size_t I = First; I < Programs.size(); ++I) {
        *At = I;
        alarm(1);
        compileBare(Programs[I], Machines);
      }
      _exit(0);
    }
    bool Survived = reap(Child) == 0;
    if (Survived && First == 0)
      return Programs.size() / Clock.seconds();
    First = Survived ? 0 : *At;
    if (!Survived)
      Programs.erase(Programs.begin() + First);
  }
}

double llcRate(ArrayRef<Case> Programs) {
  ScratchFolder Folder = need(ScratchFolder::create());
  std::string Llc = need(findToolchain("22")).Llc;
  double Seconds = 0, Count = 0;
  for (size_t I = 0; I < Programs.size(); I += Programs.size() / 300 + 1, ++Count) {
    need(writeFile(Folder.path("in.ll"), Programs[I].IR));
    std::vector<std::string> Args = {Llc, "-filetype=obj", Folder.path("in.ll"), "-o", "/dev/null"};
    llvm::append_range(Args, Programs[I].Tgt.args());
    Seconds += runTimed(Args).Seconds;
  }
  return Count / Seconds;
}

/// One pinned job that resumes a campaign, and so knows the frequent crashes, against a bare loop
/// and one llc a file on the very programs that it compiled.
void compileOnly(benchmark::State &State) {
  OneCore Pinned;
  for ([[maybe_unused]] auto Round : State) {
    // In memory: only the benchmark needs each program written down.
    ScratchFolder All = need(ScratchFolder::create("/dev/shm"));
    std::vector<std::string> Args = {"--jobs", "1", "--compile-only"};
    if (State.range() == 0)
      Args.emplace_back("--blind");
    Campaign Ours(Args);
    llvm::append_values(Args, "--save-all", All.path());
    Ours.resume(Args);
    std::vector<Case> Programs;
    for (const std::string &Path : listFolder(All.path()))
      Programs.push_back(need(Case::fromFile(need(readFile(Path)))));
    double Bare = bareRate(Programs);
    State.counters["programs_per_s"] = Ours.rate();
    State.counters["mean_instructions"] =
        *Ours.Result.getObject("counters")->getNumber("instructions") / Ours.number("runs");
    State.counters["of_bare_loop"] = Ours.rate() / Bare;
    const llvm::json::Object &Spent = *Ours.Result.getObject("activities");
    State.counters["share_on_findings"] =
        (Spent.getNumber("confirm").value_or(0) + Spent.getNumber("write").value_or(0)) /
        Ours.number("seconds");
    State.counters["times_llc"] = Ours.rate() / llcRate(Programs);
  }
}
BENCHMARK(compileOnly)->Apply(once)->ArgName("guided")->Arg(0)->Arg(1);

/// For this machine's own CPU, so that every program that can be run is.
void runAndCompare(benchmark::State &State) {
  OneCore Pinned;
  std::vector<std::string> Args = {"--jobs", "1", "--blind", "--mcpu",
                                   llvm::sys::getHostCPUName().str()};
  for ([[maybe_unused]] auto Round : State) {
    Campaign Running(Args);
    Args.emplace_back("--compile-only");
    State.counters["of_compile_only"] = Running.rate() / Campaign(Args).rate();
    State.counters["share_executed"] = Running.number("executed") / Running.number("runs");
  }
}
BENCHMARK(runAndCompare)->Apply(once);

/// The default campaign against the peer's, side by side with a core each: first from scratch, and
/// then resumed.
void againstPeer(benchmark::State &State) {
  std::string Programs[] = {installedPath("bin/lanefuzz"), setting("LANEFUZZ_PEER")};
  if (Programs[1].empty())
    return State.SkipWithError("set LANEFUZZ_PEER");
  for ([[maybe_unused]] auto Round : State) {
    double Rates[2][2] = {};
    auto Measure = [&](unsigned Which) {
      OneCore Pinned(Which);
      ScratchFolder Out = need(ScratchFolder::create());
      for (double &Rate : Rates[Which]) {
        Timed Run =
            runTimed({Programs[Which], "fuzz", "--json", "--jobs", "1", "--llvm", "22", "--seed",
                      "1", "--time", setting("LANEFUZZ_TIME", "60s"), "--out", Out.path()});
        Rate = *need(llvm::json::parse(Run.Out)).getAsObject()->getNumber("runs") / Run.Seconds;
      }
    };
    std::thread Other(Measure, 1);
    Measure(0);
    Other.join();
    State.counters["of_peer_from_scratch"] = Rates[0][0] / Rates[1][0];
    State.counters["of_peer_resumed"] = Rates[0][1] / Rates[1][1];
  }
}
BENCHMARK(againstPeer)->Apply(once);

void twoCores(benchmark::State &State) {
  for ([[maybe_unused]] auto Round : State) {
    double Two = Campaign({"--jobs", "2"}).rate();
    OneCore Pinned;
    State.counters["times_one_core"] = Two / Campaign({"--jobs", "1"}).rate();
  }
}
BENCHMARK(twoCores)->Apply(once);

double rateAfterFirstMinute(const Campaign &Done) {
  std::vector<TimelinePoint> Points =
      need(need(Store::open(Done.Folder.path())).readRuns()).back().Timeline;
  auto Start =
      llvm::find_if(Points, [](const TimelinePoint &Point) { return Point.Seconds >= 60; });
  return (Points.back().Programs - Start->Programs) / (Points.back().Seconds - Start->Seconds);
}

/// The two run side by side, a core each.
void coverageCost(benchmark::State &State) {
  for ([[maybe_unused]] auto Round : State) {
    double Blind = 0;
    std::thread Other(
        [&] { Blind = rateAfterFirstMinute(Campaign({"--jobs", "1", "--blind"}, "2m")); });
    double Guided = rateAfterFirstMinute(Campaign({"--jobs", "1"}, "2m"));
    Other.join();
    State.counters["of_blind_rate"] = Guided / Blind;
  }
}
BENCHMARK(coverageCost)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
