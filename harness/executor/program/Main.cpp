// lanefuzz-executor [SLOWDOWN]
//
// Runs compiled code that cannot be trusted, over and over, in one process.
// lanefuzz talks to it over a socket; see harness/executor/Protocol.h.
//
// SLOWDOWN is given under a user-mode emulator. It multiplies the time limits, and leaves out the
// filter on system calls, which would trap the emulator's own.
#include "harness/executor/program/Runtime.h"
#include "harness/sandbox/Report.h"

#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>

using namespace lanefuzz;
using namespace protocol;

namespace {

constexpr int SocketFD = FirstPassedFD;
constexpr unsigned MillisecondsPerTick = 50;

/// The filter allows a system call only if its fourth argument, which none of them uses, is this.
/// Compiled code that stumbles into the same call is trapped.
constexpr uint64_t OwnCall = 0x6c61'6e65'6675'7a7a;

/// What signal handlers need to know of the run in progress.
struct {
  sigjmp_buf Ended;
  volatile sig_atomic_t Running;
  volatile int64_t TicksLeft;
  RunResult Result;
} Current; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

long ownCall(long Number, uint64_t First, uint64_t Second = 0, uint64_t Third = 0) {
  return syscall(Number, First, Second, Third, OwnCall);
}

[[noreturn]] void quit(int Status) {
  while (true)
    ownCall(SYS_exit_group, Status);
}

void require(bool Done, const char *What) {
  if (Done)
    return;
  perror(What);
  quit(1);
}

RunEnd classify(int Signal, const siginfo_t &Info, const mcontext_t &Registers) {
  constexpr greg_t WriteAccess = 2; // In a page fault's error code.
  if (Signal == SIGSEGV && Info.si_code != SI_KERNEL)
    return Registers.gregs[REG_ERR] & WriteAccess ? RunEnd::WriteFault : RunEnd::ReadFault;
  return Signal == SIGPROF  ? RunEnd::TimedOut
         : Signal == SIGILL ? RunEnd::IllegalInstruction
         : Signal == SIGFPE ? RunEnd::DivisionError
         : Signal == SIGSYS ? RunEnd::SystemCall
                            : RunEnd::OtherFault;
}

void onSignal(int Signal, siginfo_t *Info, void *Context) {
  if (Signal == SIGPROF && (!Current.Running || Current.TicksLeft > 0)) {
    Current.TicksLeft = Current.TicksLeft - 1;
    return;
  }
  if (!Current.Running) // The code has damaged this process.
    quit(1);
  const mcontext_t &Registers = static_cast<ucontext_t *>(Context)->uc_mcontext;
  runtime::endRun({classify(Signal, *Info, Registers), reinterpret_cast<uint64_t>(Info->si_addr),
                   static_cast<uint64_t>(Registers.gregs[REG_RIP])});
}

/// Anywhere if Address is zero.
char *map(uint64_t Address, uint64_t Size) {
  void *Start = mmap(
      reinterpret_cast<void *>(Address), Size, PROT_READ | PROT_WRITE,
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (Address ? MAP_FIXED_NOREPLACE : 0), -1, 0);
  require(Start != MAP_FAILED, "mmap");
  return static_cast<char *>(Start);
}

void catchSignals(long Slowdown) {
  constexpr uint64_t SignalStackSize = 1 << 18;
  stack_t Alternate{.ss_sp = map(0, SignalStackSize), .ss_size = SignalStackSize};
  require(sigaltstack(&Alternate, nullptr) == 0, "sigaltstack");
  struct sigaction Action = {};
  Action.sa_sigaction = onSignal;
  // Nothing is blocked in the handler, so jumping out of it needs no system call.
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGPROF})
    require(sigaction(Signal, &Action, nullptr) == 0, "sigaction");
  long Microseconds = Slowdown * MillisecondsPerTick * 1000;
  timeval Tick{Microseconds / 1'000'000, Microseconds % 1'000'000};
  itimerval Timer{Tick, Tick};
  require(setitimer(ITIMER_PROF, &Timer, nullptr) == 0, "setitimer");
}

/// From here on the process can only use its socket, protect its own memory, and exit.
void forbidSystemCalls() {
  scmp_filter_ctx Filter = seccomp_init(SCMP_ACT_TRAP);
  auto Check = [](int Result) {
    errno = -Result;
    require(Result == 0, "seccomp");
  };
  auto Allow = [&](int Call, std::initializer_list<scmp_arg_cmp> Conditions) {
    Check(seccomp_rule_add_array(Filter, SCMP_ACT_ALLOW, Call, Conditions.size(),
                                 Conditions.begin()));
  };
  const scmp_arg_cmp IsOwn{3, SCMP_CMP_EQ, OwnCall}, OnSocket{0, SCMP_CMP_EQ, SocketFD};
  Allow(SCMP_SYS(read), {IsOwn, OnSocket});
  Allow(SCMP_SYS(write), {IsOwn, OnSocket});
  Allow(SCMP_SYS(mprotect), {IsOwn});
  Allow(SCMP_SYS(exit_group), {IsOwn});
  Allow(SCMP_SYS(rt_sigreturn), {});
  Check(seccomp_attr_set(Filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP));
  Check(seccomp_load(Filter));
}

/// Reads or writes at least Least bytes and at most Most. Quits when lanefuzz has gone.
uint64_t transfer(long Call, char *Bytes, uint64_t Least, uint64_t Most) {
  uint64_t Done = 0;
  while (Done < Least) {
    long Count = ownCall(Call, SocketFD, reinterpret_cast<uint64_t>(Bytes + Done), Most - Done);
    if (Count <= 0)
      quit(0);
    Done += Count;
  }
  return Done;
}

} // namespace

void runtime::mapMemory(uint64_t Address, uint64_t Size) { map(Address, Size); }

void runtime::setWritable(uint64_t Address, uint64_t Size, bool Writable) {
  if (ownCall(SYS_mprotect, Address, Size, PROT_READ | (Writable ? PROT_WRITE : PROT_EXEC)) != 0)
    quit(1);
}

void runtime::endRun(RunResult Result) {
  Current.Running = false;
  Current.Result = Result;
  siglongjmp(Current.Ended, 1);
}

RunResult runtime::callGuarded(const Call &How) {
  Current.TicksLeft = How.Milliseconds / MillisecondsPerTick;
  if (sigsetjmp(Current.Ended, false))
    return Current.Result;
  Current.Running = true;
  uint64_t Value = enter(How);
  Current.Running = false;
  return {RunEnd::Returned, Value};
}

int main(int Argc, char **Argv) {
  bool Emulated = Argc > 1;
  runtime::setUp();
  char *Request = map(0, MaxMessageSize), *Reply = map(0, MaxMessageSize);
  catchSignals(Emulated ? strtol(Argv[1], nullptr, 10) : 1);
  if (!Emulated)
    forbidSystemCalls();

  for (uint64_t Size = runtime::writeGreeting(Reply);; Size = runtime::answer(Request, Reply)) {
    transfer(SYS_write, Reply, Size, Size);
    uint64_t Read = transfer(SYS_read, Request, sizeof Size, MaxMessageSize);
    uint64_t Left = sizeof Size + *reinterpret_cast<uint64_t *>(Request) - Read;
    transfer(SYS_read, Request + Read, Left, Left);
  }
}
