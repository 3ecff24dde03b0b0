#include "fuzz/explain/probe/Tracer.h"

#include "harness/runner/worker/Serving.h"

#include <csignal>
#include <execinfo.h>
#include <ucontext.h>

namespace lanefuzz::probe {
namespace {

constexpr uint8_t Int3 = 0xCC;
/// The bit of EFLAGS that makes the processor trap after one instruction.
constexpr greg_t TrapFlag = 0x100;

struct Tracer {
  CodeSegment Code;
  Record Records = Record::Address;
  Trace *Into = nullptr;
  std::vector<uint32_t> Breakpoints;
  /// The byte that each breakpoint covers.
  std::vector<uint8_t> Covered;
  /// The breakpoint to put back once its instruction has run.
  uint8_t *SteppingOver = nullptr;
  /// The handlers need a stack of their own to report a stack overflow.
  char SignalStack[1 << 17] = {};
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): for the signal handlers.
Tracer Active;

} // namespace

static greg_t *registersOf(void *Context) {
  return static_cast<ucontext_t *>(Context)->uc_mcontext.gregs;
}

static void recordEvent(const greg_t *Registers) {
  Event &Added = Active.Into->Events[Active.Into->EventCount++ % MaxEvents];
  Added = {.Argument = uint64_t(Registers[REG_RSI])};
  void *Frames[MaxFrames];
  for (int I = 0, Count = backtrace(Frames, MaxFrames); I < Count; ++I) {
    // A return address may be past the end of a function that ends in a call.
    bool IsReturnAddress = reinterpret_cast<greg_t>(Frames[I]) != Registers[REG_RIP];
    uint64_t Address =
        static_cast<uint8_t *>(Frames[I]) - Active.Code.LoadAddress - IsReturnAddress;
    if (Active.Code.contains(Address))
      Added.Frames[Added.Depth++] = Address;
  }
}

static void dieOf(int Signal) {
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

static void onTrap(int Signal, siginfo_t *, void *Context) {
  greg_t *Registers = registersOf(Context);
  if (Active.SteppingOver) {
    *Active.SteppingOver = Int3;
    Active.SteppingOver = nullptr;
    Registers[REG_EFL] &= ~TrapFlag;
    return;
  }
  auto *Instruction = reinterpret_cast<uint8_t *>(--Registers[REG_RIP]);
  uint64_t Address = Instruction - Active.Code.LoadAddress;
  auto Found = std::ranges::lower_bound(Active.Breakpoints, Address);
  if (Found == Active.Breakpoints.end() || *Found != Address)
    return dieOf(Signal);
  *Instruction = Active.Covered[Found - Active.Breakpoints.begin()];
  if (*Instruction == Int3)
    return dieOf(Signal);

  if (Active.Records != Record::Address)
    recordEvent(Registers);
  else if (Active.Into->AddressCount < Trace::MaxAddresses)
    Active.Into->Addresses[Active.Into->AddressCount++] = Address;
  if (Active.Records == Record::EveryEvent) {
    Active.SteppingOver = Instruction;
    Registers[REG_EFL] |= TrapFlag;
  }
}

static void onDeath(int Signal, siginfo_t *, void *Context) {
  recordEvent(registersOf(Context));
  dieOf(Signal);
}

static void setBreakpoints(int = 0, siginfo_t * = nullptr, void * = nullptr) {
  for (size_t I = 0; I < Active.Breakpoints.size(); ++I) {
    uint8_t &Byte = Active.Code.LoadAddress[Active.Breakpoints[I]];
    Active.Covered[I] = Byte;
    Byte = Int3;
  }
}

static void handle(int Signal, void (*Handler)(int, siginfo_t *, void *)) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&Action.sa_mask); // The time limit must not leave an event half written.
  sigaction(Signal, &Action, nullptr);
}

void startTracing(const CodeSegment &Code, const Request &Asked, std::vector<uint32_t> Breakpoints,
                  Trace &Into) {
  std::erase_if(Breakpoints, [&](uint32_t Address) { return !Code.contains(Address); });
  Active.Code = Code;
  Active.Records = Asked.Records;
  Active.Into = &Into;
  Active.Covered.resize(Breakpoints.size());
  Active.Breakpoints = std::move(Breakpoints);

  stack_t Stack = {Active.SignalStack, 0, sizeof(Active.SignalStack)};
  sigaltstack(&Stack, nullptr);
  handle(SIGTRAP, onTrap);
  if (Asked.FinalStack)
    for (int Signal : {SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGPROF})
      handle(Signal, onDeath);
  if (Asked.Delay == 0)
    return setBreakpoints();
  handle(SIGVTALRM, setBreakpoints);
  startTimer(ITIMER_VIRTUAL, Asked.Delay);
}

} // namespace lanefuzz::probe
