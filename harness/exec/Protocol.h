// What lanefuzz and its executor, the child that runs compiled code, agree on. The executor is not
// linked to LLVM.
//
// They share one file of memory: the linked image, then a slot for each buffer of each run. Over a
// socket the executor says that it is ready, and then answers each Request with a Reply.
#pragma once

#include <cstdint>

namespace lanefuzz::protocol {

inline constexpr int SocketFD = 3;
inline constexpr int MemoryFD = 4;

inline constexpr unsigned MaxRuns = 4;
inline constexpr unsigned MaxArguments = 6;
inline constexpr uint64_t SlotSize = 16384;

// The executor's addresses. llc's default code model needs code and data below 2 GB.
/// A jump to each of LANEFUZZ_HELPERS, in order.
inline constexpr uint64_t HelperAddress = 0x0f00'0000;
inline constexpr uint64_t HelperStride = 16;
/// Code and constants, and the initial contents of the data. It cannot be written.
inline constexpr uint64_t ImageAddress = 0x1000'0000;
inline constexpr uint64_t ImageSize = 64 << 20;
inline constexpr uint64_t DataAddress = 0x2000'0000;
inline constexpr uint64_t DataSize = 256 << 20;
/// Never mapped. Each undefined symbol has its place here, so only one that is used does harm.
inline constexpr uint64_t UndefinedAddress = 0x4000'0000;
inline constexpr uint64_t UndefinedStride = 1 << 16;
inline constexpr uint64_t MaxUndefined = 1 << 13;
/// Slots lie far apart with nothing between, and too high for a truncated pointer to reach.
inline constexpr uint64_t SlotStride = 1 << 24;

constexpr uint64_t slotAddress(unsigned Run, unsigned Buffer) {
  return 0x2000'0000'0000 + (Run * MaxArguments + Buffer) * SlotStride;
}
/// In the shared file.
constexpr uint64_t slotOffset(unsigned Run, unsigned Buffer) {
  return ImageSize + (Run * MaxArguments + Buffer) * SlotSize;
}
inline constexpr uint64_t SharedSize = slotOffset(MaxRuns, 0);

/// Of processor time.
inline constexpr unsigned TicksPerSecond = 20;

struct RunRequest {
  uint64_t Arguments[MaxArguments];
  /// What every other register, and the free stack, holds at entry.
  uint64_t Pattern;
  uint64_t Ticks;
};

struct Entry {
  uint64_t Address;
  /// The data starts as InitialSize bytes from InitialOffset in the image, then ZeroSize zeros.
  uint64_t InitialOffset;
  uint64_t InitialSize;
  uint64_t ZeroSize;
};

struct Request {
  Entry Code;
  uint64_t Count;
  RunRequest Runs[MaxRuns];
};

enum class RunEnd : uint64_t {
  Returned,
  ReadFault,
  WriteFault,
  DivisionError,
  /// Any other signal that an instruction raises: for a misaligned operand or a wild address.
  OtherFault,
  IllegalInstruction,
  SystemCall,
  Aborted,
  TimedOut,
  OutOfHeap,
};

struct RunResult {
  RunEnd How;
  /// What was returned, or the address that faulted.
  uint64_t Value;
  /// The address of the instruction that raised a signal.
  uint64_t Instruction;
};

struct Reply {
  /// Fewer than were asked for, if the last of them timed out.
  uint64_t Count;
  RunResult Runs[MaxRuns];
};

} // namespace lanefuzz::protocol

// The functions that compiled code may call: X(name) is the library's own, and OWN(name, function)
// is the executor's. __gnu_h2f_ieee and __gnu_f2h_ieee are left out on purpose: their callers pass
// a half in an integer register, and compiler-rt expects it in a vector register.
// clang-format off
#define LANEFUZZ_MATH(X, Name) X(Name) X(Name##f)
#define LANEFUZZ_HELPERS(X, OWN)                                                                   \
  X(__extendhfsf2) X(__extendhfdf2) X(__truncsfhf2) X(__truncdfhf2)                                \
  X(__extendbfsf2) X(__truncsfbf2) X(__truncdfbf2)                                                 \
  X(__divti3) X(__udivti3) X(__modti3) X(__umodti3) X(__multi3) X(__muloti4) X(__mulodi4)          \
  X(__ashlti3) X(__ashrti3) X(__lshrti3) X(__powisf2) X(__powidf2)                                 \
  X(__fixsfti) X(__fixdfti) X(__fixunssfti) X(__fixunsdfti)                                        \
  X(__floattisf) X(__floattidf) X(__floatuntisf) X(__floatuntidf)                                  \
  X(__addtf3) X(__subtf3) X(__multf3) X(__divtf3) X(__eqtf2) X(__netf2) X(__lttf2) X(__letf2)      \
  X(__gttf2) X(__getf2) X(__unordtf2) X(__extendsftf2) X(__extenddftf2) X(__trunctfsf2)            \
  X(__trunctfdf2) X(__fixtfsi) X(__fixtfdi) X(__floatsitf) X(__floatditf)                          \
  LANEFUZZ_MATH(X, fmod) LANEFUZZ_MATH(X, fma) LANEFUZZ_MATH(X, sqrt) LANEFUZZ_MATH(X, ldexp)      \
  LANEFUZZ_MATH(X, floor) LANEFUZZ_MATH(X, ceil) LANEFUZZ_MATH(X, trunc) LANEFUZZ_MATH(X, round)   \
  LANEFUZZ_MATH(X, roundeven) LANEFUZZ_MATH(X, rint) LANEFUZZ_MATH(X, nearbyint)                   \
  LANEFUZZ_MATH(X, lrint) LANEFUZZ_MATH(X, llrint) LANEFUZZ_MATH(X, lround)                        \
  LANEFUZZ_MATH(X, llround) LANEFUZZ_MATH(X, fmin) LANEFUZZ_MATH(X, fmax) LANEFUZZ_MATH(X, frexp)  \
  LANEFUZZ_MATH(X, sin) LANEFUZZ_MATH(X, cos) LANEFUZZ_MATH(X, tan) LANEFUZZ_MATH(X, sincos)       \
  LANEFUZZ_MATH(X, exp) LANEFUZZ_MATH(X, exp2) LANEFUZZ_MATH(X, log) LANEFUZZ_MATH(X, log2)        \
  LANEFUZZ_MATH(X, log10) LANEFUZZ_MATH(X, pow) LANEFUZZ_MATH(X, tanh) LANEFUZZ_MATH(X, atan2)     \
  X(memcpy) X(memmove) X(memset) X(memcmp) X(bcmp) X(strlen) X(strcmp)                             \
  OWN(malloc, allocate) OWN(calloc, allocateZeroed) OWN(free, ignore)                              \
  OWN(printf, ignore) OWN(puts, ignore) OWN(putchar, ignore)                                       \
  OWN(exit, exitRun) OWN(_exit, exitRun)                                                           \
  OWN(abort, abortRun) OWN(__assert_fail, abortRun) OWN(__stack_chk_fail, abortRun)
// clang-format on
