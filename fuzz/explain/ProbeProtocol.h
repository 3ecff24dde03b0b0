// What passes between the Probe class and lanefuzz-probe. Uses nothing of LLVM's. An address is a
// distance from the library's load address.
#pragma once

#include "harness/model/Explanation.h"

#include <algorithm>
#include <cstdint>

namespace lanefuzz::probe {

struct Patch {
  uint64_t Address = 0;
  Cure::Kind How = Cure::DoesNothing;
};

/// Returns zero in rax and rdx, which is also false, null and an empty SDValue.
inline constexpr uint8_t ReturnZero[] = {0x31, 0xc0, 0x31, 0xd2, 0xc3};

/// Rewrites the function or the conditional jump that starts at Code.
inline void applyPatch(uint8_t *Code, Cure::Kind How) {
  // A short jump has one byte of opcode and one of distance. A long one has two and four.
  bool IsLong = Code[0] == 0x0f;
  if (How == Cure::DoesNothing)
    std::ranges::copy(ReturnZero, Code);
  else if (How == Cure::NeverTaken) // A jump to the next instruction.
    std::fill_n(Code + (IsLong ? 2 : 1), IsLong ? 4 : 1, 0);
  else if (IsLong) // An unconditional jump, padded with a REX prefix.
    std::ranges::copy(std::initializer_list<uint8_t>{0x40, 0xe9}, Code);
  else
    Code[0] = 0xeb;
}

/// What a breakpoint records.
enum class Record : uint8_t {
  /// Its address, the first time that it is reached.
  Address,
  /// An Event, the first time that it is reached.
  FirstEvent,
  /// An Event each time. Only the last MaxEvents are kept.
  EveryEvent,
};

inline constexpr uint32_t MaxEvents = 1 << 14, MaxFrames = 40;

struct Event {
  /// The function's second argument, if the breakpoint is on its first instruction.
  uint64_t Argument = 0;
  uint32_t Depth = 0;
  /// The frames that are in the library, innermost first. The first is the breakpoint itself.
  uint32_t Frames[MaxFrames] = {};
};

/// Followed by the patches, the breakpoints as ascending uint32_t, LLVM's options with a NUL after
/// each, and what Worker::request() gives.
struct Request {
  /// Compile in the server itself, so that later compiles find LLVM set up for this target.
  bool WarmUp = false;
  /// If the compile crashes or runs out of time, record its stack as the last Event.
  bool FinalStack = false;
  Record Records = Record::Address;
  uint32_t Patches = 0, Breakpoints = 0, OptionBytes = 0;
  /// The breakpoints are set only after so much processor time.
  double Delay = 0;
};

/// Followed by the output, the addresses as uint32_t in the order reached, and the events.
struct Reply {
  /// As from waitpid().
  int Status = 0;
  uint32_t OutputBytes = 0, Addresses = 0, Events = 0;
  double Seconds = 0;
};

} // namespace lanefuzz::probe
