// lanefuzz-executor-aarch64 SLOWDOWN, and lanefuzz-executor-riscv64 SLOWDOWN
//
// What harness/executor/program/Main.cpp is for this machine's code, for use under a user-mode
// emulator. The numbers and structures are those of Linux's generic ABI, which both have.
#include "harness/executor/program/Runtime.h"

using namespace lanefuzz;
using namespace protocol;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the C library's.
extern "C" {
long syscall(long Number, ...);
long strtol(const char *Text, char **End, int Base);
uint64_t getauxval(uint64_t Kind);
[[gnu::returns_twice]] int _setjmp(void *Place);
[[noreturn]] void _longjmp(void *Place, int Value);
[[noreturn]] void enterCode(uint64_t Address, const uint64_t *Arguments, uint64_t Pattern,
                            uint64_t Stack, uint64_t Capabilities);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

enum SystemCall : long {
  Read = 63,
  Write = 64,
  ExitGroup = 94,
  SetTimer = 103,
  SetSignalStack = 132,
  SetSignalAction = 134,
  Map = 222,
  Protect = 226,
};
enum Signal : int { Illegal = 4, Trap = 5, Bus = 7, Segmentation = 11, Tick = 27 };
enum Protection : long { ReadWrite = 3, ReadExecute = 5 };

constexpr long SocketFD = 4; // FirstPassedFD, whose header needs the C++ library.
constexpr unsigned MillisecondsPerTick = 50;

/// What signal handlers need to know of the run in progress.
struct {
  uint64_t Ended[64];
  volatile bool Running;
  volatile int64_t TicksLeft;
  RunResult Result;
} Current; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

[[noreturn]] void quit(long Status) {
  while (true)
    syscall(ExitGroup, Status);
}

long require(long Result) {
  constexpr char Message[] = "the executor cannot set up its memory and signals\n";
  if (Result != -1)
    return Result;
  syscall(Write, 2L, Message, sizeof Message - 1);
  quit(1);
}

#ifdef __riscv
/// The index of the program counter among the words of a ucontext_t.
constexpr unsigned CounterInContext = 22;

bool isStore(const uint16_t *Instruction) {
  uint16_t Low = *Instruction;
  if ((Low & 3) == 3) // Integer stores, those of floats and vectors, and atomic operations.
    return (Low & 0x7f) == 0x23 || (Low & 0x7f) == 0x27 || (Low & 0x7f) == 0x2f;
  return Low >> 13 > 4 || Low >> 11 == 0x11; // Compressed ones, and those of Zcb.
}
#else
constexpr unsigned CounterInContext = 55;

bool isStore(const uint16_t *Instruction) {
  uint32_t Word = Instruction[0] | Instruction[1] << 16;
  if (Word >> 25 == 0x72) // SVE's stores.
    return true;
  bool IsAccess = (Word & 0x0a00'0000) == 0x0800'0000, Loads = Word >> 22 & 1;
  bool LoadsSigned = (Word & 0x3c80'0000) == 0x3880'0000;
  return IsAccess && !Loads && !LoadsSigned;
}
#endif

void onSignal(int Which, const uint64_t *Info, const uint64_t *Context) {
  if (Which == Tick && (!Current.Running || Current.TicksLeft > 0)) {
    Current.TicksLeft = Current.TicksLeft - 1;
    return;
  }
  if (!Current.Running) // The code has damaged this process.
    quit(1);
  uint64_t Address = Info[2], Counter = Context[CounterInContext];
  RunEnd How = Which == Tick           ? RunEnd::TimedOut
               : Which == Illegal      ? RunEnd::IllegalInstruction
               : Which != Segmentation ? RunEnd::OtherFault
                                       : RunEnd::ReadFault;
  if (How == RunEnd::ReadFault && Address != Counter &&
      isStore(reinterpret_cast<const uint16_t *>(Counter)))
    How = RunEnd::WriteFault;
  runtime::endRun({How, Address, Counter});
}

/// Anywhere if Address is zero.
char *map(uint64_t Address, uint64_t Size) {
  constexpr long PrivateAnonymousNoReserve = 0x4022, FixedNoReplace = 0x10'0000;
  return reinterpret_cast<char *>(
      require(syscall(Map, Address, Size, ReadWrite,
                      PrivateAnonymousNoReserve | (Address ? FixedNoReplace : 0), -1L, 0L)));
}

void catchSignals(long Slowdown) {
  constexpr uint64_t SignalStackSize = 1 << 18;
  const uint64_t Stack[] = {reinterpret_cast<uint64_t>(map(0, SignalStackSize)), 0,
                            SignalStackSize};
  require(syscall(SetSignalStack, Stack, nullptr));
  // SA_SIGINFO, SA_ONSTACK, SA_RESTART and SA_NODEFER.
  const uint64_t Action[4] = {reinterpret_cast<uint64_t>(&onSignal), 0x5800'0004};
  for (long Each : (const long[]){Illegal, Trap, Bus, Segmentation, Tick})
    require(syscall(SetSignalAction, Each, Action, nullptr, 8L));
  constexpr long ProcessorTime = 2;
  long Period = Slowdown * MillisecondsPerTick * 1000;
  const long Timer[] = {Period / 1'000'000, Period % 1'000'000, Period / 1'000'000,
                        Period % 1'000'000};
  require(syscall(SetTimer, ProcessorTime, Timer, nullptr));
}

/// Reads or writes at least Least bytes and at most Most. Quits when lanefuzz has gone.
uint64_t transfer(SystemCall Which, char *Bytes, uint64_t Least, uint64_t Most) {
  uint64_t Done = 0;
  while (Done < Least) {
    long Count = syscall(Which, SocketFD, Bytes + Done, Most - Done);
    if (Count <= 0)
      quit(0);
    Done += Count;
  }
  return Done;
}

} // namespace

void runtime::writeJump(char *At, uint64_t Target) {
#ifdef __riscv
  // auipc t1, 1; ld t1, 0(t1); jr t1. The address does not fit in, and lies a page further on.
  constexpr uint32_t Code[] = {0x0000'1317, 0x0003'3303, 0x0003'0067};
  constexpr unsigned Distance = 4096;
#else
  constexpr uint32_t Code[] = {0x5800'0050, 0xd61f'0200}; // ldr x16, .+8; br x16
  constexpr unsigned Distance = sizeof Code;
#endif
  __builtin_memcpy(At, Code, sizeof Code);
  __builtin_memcpy(At + Distance, &Target, sizeof Target);
}

void runtime::mapMemory(uint64_t Address, uint64_t Size) { map(Address, Size); }

void runtime::setWritable(uint64_t Address, uint64_t Size, bool Writable) {
  require(syscall(Protect, Address, Size, Writable ? ReadWrite : ReadExecute));
}

void runtime::endRun(RunResult Result) {
  Current.Running = false;
  Current.Result = Result;
  _longjmp(Current.Ended, 1);
}

RunResult runtime::callGuarded(const Call &How) {
  constexpr uint64_t HardwareCapabilities = 16;
  Current.TicksLeft = How.Milliseconds / MillisecondsPerTick;
  if (_setjmp(Current.Ended))
    return Current.Result;
  Current.Running = true;
  enterCode(How.Entry, How.Arguments, How.Pattern, StackTop - How.StackOffset,
            getauxval(HardwareCapabilities));
}

/// Without this section the dynamic loader would take the program for a static one.
[[gnu::section(".interp"), gnu::used]] static constexpr char Loader[] = "ld.so";

extern "C" void codeReturned(uint64_t Value) { runtime::endRun({RunEnd::Returned, Value}); }

/// Stack holds argc and then argv.
extern "C" void start(char **Stack) {
  runtime::setUp();
  char *Request = map(0, MaxMessageSize), *Reply = map(0, MaxMessageSize);
  catchSignals(strtol(Stack[2], nullptr, 10));
  // The greeting is empty, since lanefuzz finds the features by running probes.
  for (uint64_t Size = sizeof Size;; Size = runtime::answer(Request, Reply)) {
    transfer(Write, Reply, Size, Size);
    uint64_t Done = transfer(Read, Request, sizeof Size, MaxMessageSize);
    uint64_t Left = sizeof Size + *reinterpret_cast<uint64_t *>(Request) - Done;
    transfer(Read, Request + Done, Left, Left);
  }
}
