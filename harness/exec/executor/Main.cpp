// The executor: runs compiled code that cannot be trusted, over and over, in one process. See
// harness/exec/Protocol.h.
#include "harness/exec/Protocol.h"

#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

using namespace lanefuzz::protocol;

enum RegisterLevel : unsigned { Xmm, Ymm, Zmm, ZmmAndWideMasks };

extern "C" uint64_t enterCode(uint64_t Address, const uint64_t *Arguments, uint64_t Pattern,
                              void *StackTop, RegisterLevel Level);

namespace {

constexpr uint64_t StackSize = 64 << 20;
constexpr uint64_t SignalStackSize = 1 << 18;
constexpr uint64_t HeapSize = 256 << 20;

/// What signal handlers and helpers need to know of the run in progress.
struct {
  sigjmp_buf Ended;
  volatile sig_atomic_t Running;
  volatile int64_t TicksLeft;
  RunResult Result;
  char *Heap;
  uint64_t HeapUsed;
} Now; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

[[noreturn]] void endRun(RunResult Result) {
  Now.Running = false;
  Now.Result = Result;
  siglongjmp(Now.Ended, 1);
}

/// Tells the parent why the executor cannot start.
void require(bool Done, const char *What) {
  if (Done)
    return;
  dprintf(SocketFD, "%s: %m", What);
  _exit(1);
}

void *allocate(uint64_t Size) {
  if (Size >= HeapSize - Now.HeapUsed)
    endRun({RunEnd::OutOfHeap});
  void *Block = Now.Heap + Now.HeapUsed;
  Now.HeapUsed += (Size + 16) & -16;
  return Block;
}

void *allocateZeroed(uint64_t Count, uint64_t Size) {
  if (__builtin_mul_overflow(Count, Size, &Size))
    endRun({RunEnd::OutOfHeap});
  return memset(allocate(Size), 0, Size);
}

int ignore() { return 0; }
void exitRun(unsigned Code) { endRun({RunEnd::Returned, Code}); }
void abortRun() { endRun({RunEnd::Aborted}); }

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
  if (Signal == SIGPROF && (!Now.Running || Now.TicksLeft > 0)) {
    Now.TicksLeft = Now.TicksLeft - 1;
    return;
  }
  if (!Now.Running) // The code has damaged this process.
    _exit(1);
  const mcontext_t &Registers = static_cast<ucontext_t *>(Context)->uc_mcontext;
  endRun({classify(Signal, *Info, Registers), reinterpret_cast<uint64_t>(Info->si_addr),
          static_cast<uint64_t>(Registers.gregs[REG_RIP])});
}

/// Anywhere if Address is zero. Private unless there is an offset in the shared file.
char *map(uint64_t Address, uint64_t Size, int Access, int64_t Offset = -1) {
  int Flags = (Offset < 0 ? MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE : MAP_SHARED) |
              (Address ? MAP_FIXED_NOREPLACE : 0);
  void *Start = mmap(reinterpret_cast<void *>(Address), Size, Access, Flags,
                     Offset < 0 ? -1 : MemoryFD, Offset < 0 ? 0 : Offset);
  require(Start != MAP_FAILED, "mmap");
  return static_cast<char *>(Start);
}

} // namespace

// Only their addresses matter, so they are declared under other names and without their types.
#define DECLARE(Name) extern "C" void helper_##Name() asm(#Name);
#define SKIP(Name, Function)
LANEFUZZ_HELPERS(DECLARE, SKIP)

static void mapHelpers() {
#define LIBRARY(Name) reinterpret_cast<uint64_t>(&helper_##Name),
#define OWN(Name, Function) reinterpret_cast<uint64_t>(&(Function)),
  const uint64_t Helpers[] = {LANEFUZZ_HELPERS(LIBRARY, OWN)};
  constexpr unsigned char JumpToNextWord[] = {0xff, 0x25, 0, 0, 0, 0};
  uint64_t Size = std::size(Helpers) * HelperStride;
  char *Jumps = map(HelperAddress, Size, PROT_READ | PROT_WRITE);
  for (size_t I = 0; I < std::size(Helpers); ++I) {
    memcpy(Jumps + I * HelperStride, JumpToNextWord, sizeof JumpToNextWord);
    memcpy(Jumps + I * HelperStride + sizeof JumpToNextWord, &Helpers[I], sizeof Helpers[I]);
  }
  require(mprotect(Jumps, Size, PROT_READ | PROT_EXEC) == 0, "mprotect");
}

/// Returns the top of the stack for compiled code, which has a guard at either end.
static char *mapMemory() {
  constexpr int ReadWrite = PROT_READ | PROT_WRITE;
  constexpr uint64_t Guard = 1 << 20;
  mapHelpers();
  map(ImageAddress, ImageSize, PROT_READ | PROT_EXEC, 0);
  map(DataAddress, DataSize, ReadWrite);
  for (unsigned Run = 0; Run < MaxRuns; ++Run)
    for (unsigned Buffer = 0; Buffer < MaxArguments; ++Buffer)
      map(slotAddress(Run, Buffer), SlotSize, ReadWrite, slotOffset(Run, Buffer));
  Now.Heap = map(0, HeapSize, ReadWrite);
  char *Stack = map(0, StackSize + 2 * Guard, PROT_NONE) + Guard;
  require(mprotect(Stack, StackSize, ReadWrite) == 0, "mprotect");
  return Stack + StackSize - 4096;
}

static void catchSignals() {
  stack_t Alternate{.ss_sp = map(0, SignalStackSize, PROT_READ | PROT_WRITE),
                    .ss_size = SignalStackSize};
  require(sigaltstack(&Alternate, nullptr) == 0, "sigaltstack");
  struct sigaction Action = {};
  Action.sa_sigaction = onSignal;
  // Nothing is blocked in the handler, so jumping out of it needs no system call.
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGPROF})
    require(sigaction(Signal, &Action, nullptr) == 0, "sigaction");
  require(sigprocmask(SIG_SETMASK, &Action.sa_mask, nullptr) == 0, "sigprocmask");
  timeval Tick{0, 1'000'000 / TicksPerSecond};
  itimerval Timer{Tick, Tick};
  require(setitimer(ITIMER_PROF, &Timer, nullptr) == 0, "setitimer");
}

/// Compiled code lies below 4 GB, and from there every system call traps. Even by jumping into the
/// C library it can do no more than this program does: use the socket, and exit.
static void forbidSystemCalls() {
  auto Load = [](uint32_t Offset) {
    return sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS, Offset);
  };
  auto IfEqual = [](uint32_t Value, uint8_t Then, uint8_t Else) {
    return sock_filter BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, Value, Then, Else);
  };
  sock_filter Filter[] = {
      // The distances count the instructions to skip.
      Load(offsetof(seccomp_data, arch)),
      IfEqual(AUDIT_ARCH_X86_64, 0, 10),
      Load(offsetof(seccomp_data, instruction_pointer) + 4),
      IfEqual(0, 8, 0),
      Load(offsetof(seccomp_data, nr)),
      IfEqual(SYS_rt_sigreturn, 5, 0),
      IfEqual(SYS_exit_group, 4, 0),
      IfEqual(SYS_read, 1, 0),
      IfEqual(SYS_write, 0, 3),
      Load(offsetof(seccomp_data, args)),
      IfEqual(SocketFD, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
  };
  sock_fprog Program{std::size(Filter), Filter};
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
              prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Program) == 0,
          "seccomp");
}

static RunResult run(const Entry &Code, const RunRequest &Run, char *StackTop,
                     RegisterLevel Level) {
  auto *Data = reinterpret_cast<char *>(DataAddress);
  memcpy(Data, reinterpret_cast<char *>(ImageAddress + Code.InitialOffset), Code.InitialSize);
  memset(Data + Code.InitialSize, 0, Code.ZeroSize);
  Now.HeapUsed = 0;
  Now.TicksLeft = Run.Ticks;
  if (sigsetjmp(Now.Ended, false))
    return Now.Result;
  Now.Running = true;
  uint64_t Value = enterCode(Code.Address, Run.Arguments, Run.Pattern, StackTop, Level);
  Now.Running = false;
  return {RunEnd::Returned, Value};
}

int main() {
  rlimit NoCore{0, 0};
  require(setrlimit(RLIMIT_CORE, &NoCore) == 0 && prctl(PR_SET_DUMPABLE, 0) == 0, "core limit");
  // A parent that died before this is noticed at the first read.
  require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl");
  RegisterLevel Level = __builtin_cpu_supports("avx512bw")  ? ZmmAndWideMasks
                        : __builtin_cpu_supports("avx512f") ? Zmm
                        : __builtin_cpu_supports("avx")     ? Ymm
                                                            : Xmm;
  char *StackTop = mapMemory();
  close(MemoryFD);
  catchSignals();
  forbidSystemCalls();

  Reply Answer{};
  Request Asked{};
  while (write(SocketFD, &Answer, sizeof Answer) == sizeof Answer &&
         read(SocketFD, &Asked, sizeof Asked) == sizeof Asked) {
    for (Answer.Count = 0; Answer.Count < Asked.Count;) {
      RunResult Result = run(Asked.Code, Asked.Runs[Answer.Count], StackTop, Level);
      Answer.Runs[Answer.Count++] = Result;
      if (Result.How == RunEnd::TimedOut)
        break;
    }
  }
  _exit(0);
}
