// The executor as a guest of Bochs, with no operating system. It runs in ring 0, and compiled code
// runs in ring 3. harness/bochs/Machine.h says how it talks to lanefuzz.
#include "harness/bochs/Machine.h"
#include "harness/bochs/guest/Disk.h"
#include "harness/bochs/guest/Memory.h"
#include "harness/bochs/guest/Ports.h"
#include "harness/executor/program/Runtime.h"

#include <cstring>

using namespace lanefuzz;
using namespace guest;
using namespace protocol;

struct TrapFrame {
  uint64_t Vector, Error, Instruction;
};

// Both are in Traps.S.
extern "C" void callInRing3(const Call *How, void (*Function)(const Call *), void *StackTop,
                            void *KernelStack, TrapFrame *Trap);
extern "C" void trapEntries();

namespace {

enum Vector : unsigned {
  DivideError = 0,
  InvalidOpcode = 6,
  PageFault = 14,
  FloatError = 16,
  SimdError = 19,
  Timer = 32,
};

/// About what a slow CPU does. Bochs's APIC timer counts instructions.
constexpr uint64_t InstructionsPerMillisecond = 100'000;

struct {
  uint64_t Gdt[7];
  uint64_t Idt[Timer + 1][2];
  uint32_t Tss[26];
  /// Set if the run ended by returning or in a helper, and not by an exception.
  bool Ended;
  RunResult Result;
  alignas(16) char UserStack[4096];
} Cpu; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

enum ApicRegister : unsigned {
  EndOfInterrupt = 0xb0,
  Spurious = 0xf0,
  TimerVector = 0x320,
  InitialCount = 0x380,
  CurrentCount = 0x390,
  Divider = 0x3e0,
};

volatile uint32_t &apic(ApicRegister Register) {
  return *reinterpret_cast<volatile uint32_t *>(0xfee0'0000UL + Register);
}

void setUpTraps() {
  auto Tss = reinterpret_cast<uint64_t>(Cpu.Tss);
  Cpu.Tss[25] = sizeof Cpu.Tss << 16; // No I/O bitmap, so ring 3 can use no port.
  Cpu.Gdt[1] = 0x00af'9b00'0000'ffff; // Code and data for ring 0, then data and code for ring 3.
  Cpu.Gdt[2] = 0x00cf'9300'0000'ffff;
  Cpu.Gdt[3] = 0x00cf'f300'0000'ffff;
  Cpu.Gdt[4] = 0x00af'fb00'0000'ffff;
  Cpu.Gdt[5] = (sizeof Cpu.Tss - 1) | (Tss & 0xff'ffff) << 16 | 0x89ULL << 40 | Tss >> 24 << 56;
  auto Entry = reinterpret_cast<uint64_t>(&trapEntries);
  for (auto &Gate : Cpu.Idt) {
    Gate[0] = (Entry & 0xffff) | 0x08 << 16 | 0x8eULL << 40 | Entry >> 16 << 48;
    Entry += 16;
  }
  struct [[gnu::packed]] {
    uint16_t Limit;
    void *Base;
  } Gdt{sizeof Cpu.Gdt - 1, Cpu.Gdt}, Idt{sizeof Cpu.Idt - 1, Cpu.Idt};
  asm volatile("lgdt %0; lidt %1; ltr %w2" : : "m"(Gdt), "m"(Idt), "r"(0x28) : "memory");
  // With EFER.SCE off, SYSCALL is an invalid opcode.
  asm volatile("rdmsr; and $-2, %%eax; wrmsr" : : "c"(0xc000'0080) : "eax", "edx");

  out8(0x21, 0xff); // The APIC's timer is the only interrupt.
  out8(0xa1, 0xff);
  apic(Spurious) = 0x1ff;
  apic(Divider) = 0xb; // By one.
  apic(TimerVector) = Timer;
}

RunResult classify(const TrapFrame &Trap) {
  constexpr uint64_t WriteAccess = 2; // In a page fault's error code.
  RunResult Result{RunEnd::OtherFault, 0, Trap.Instruction};
  switch (Trap.Vector) {
  case PageFault:
    Result.How = Trap.Error & WriteAccess ? RunEnd::WriteFault : RunEnd::ReadFault;
    asm volatile("mov %%cr2, %0" : "=r"(Result.Value));
    break;
  case InvalidOpcode:
    Result.How = memcmp(reinterpret_cast<void *>(Trap.Instruction), "\x0f\x05", 2) == 0
                     ? RunEnd::SystemCall
                     : RunEnd::IllegalInstruction;
    break;
  case DivideError:
  case FloatError:
  case SimdError:
    Result.How = RunEnd::DivisionError;
    break;
  case Timer:
    Result.How = RunEnd::TimedOut;
    break;
  default:
    break;
  }
  return Result;
}

void runInRing3(const Call *How) { runtime::endRun({RunEnd::Returned, runtime::enter(*How)}); }

} // namespace

void runtime::endRun(RunResult Result) {
  Cpu.Ended = true;
  Cpu.Result = Result;
  asm volatile("ud2" : : : "memory");
  __builtin_unreachable();
}

RunResult runtime::callGuarded(const Call &How) {
  // Ring 3 cannot read the request, so the call is copied to the top of its stack.
  auto *Copy = reinterpret_cast<Call *>(Cpu.UserStack + sizeof Cpu.UserStack - 256);
  *Copy = How;
  uint64_t Limit = How.Milliseconds * InstructionsPerMillisecond;
  TrapFrame Trap{};
  Cpu.Ended = false;
  apic(InitialCount) = Limit < UINT32_MAX ? Limit : UINT32_MAX;
  do { // An interrupt that came just too late for the last run arrives before this one starts.
    callInRing3(Copy, runInRing3, reinterpret_cast<char *>(Copy) - 8, &Cpu.Tss[1], &Trap);
    if (Trap.Vector == Timer)
      apic(EndOfInterrupt) = 0;
  } while (Trap.Vector == Timer && apic(CurrentCount));
  apic(InitialCount) = 0;
  return Cpu.Ended ? Cpu.Result : classify(Trap);
}

int main() {
  constexpr uint64_t RequestAddress = 0x3000'0000'0000, ReplyAddress = 0x3001'0000'0000;
  auto *Request = reinterpret_cast<char *>(RequestAddress);
  auto *Reply = reinterpret_cast<char *>(ReplyAddress);
  setUpTraps();
  setUpDisk();
  runtime::setUp();
  uint64_t RequestPhysical = mapKernelMemory(RequestAddress, MaxMessageSize);
  uint64_t ReplyPhysical = mapKernelMemory(ReplyAddress, MaxMessageSize);

  out8(bochs::ConsolePort, bochs::Booted);
  for (uint64_t Size = runtime::writeGreeting(Reply);; Size = runtime::answer(Request, Reply)) {
    *reinterpret_cast<uint64_t *>(Reply) |= bochs::ReplyMark;
    transfer(Direction::ToDisk, ReplyPhysical, 0, Size);
    out8(bochs::ConsolePort, bochs::ReplyIsReady);
    out8(bochs::ConsolePort, bochs::Waiting);
    constexpr uint64_t Usual = 4096;
    transfer(Direction::FromDisk, RequestPhysical, 0, Usual);
    transfer(Direction::FromDisk, RequestPhysical, Usual,
             sizeof Size + *reinterpret_cast<uint64_t *>(Request));
  }
}
