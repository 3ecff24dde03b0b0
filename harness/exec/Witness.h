// The function and the input on which compiled code went wrong.
#pragma once

#include "harness/interp/Interpreter.h"
#include "harness/model/Case.h"

namespace lanefuzz {

/// What a run starts with, apart from its input. Wrong code may depend on either.
struct EntryState {
  /// What the registers and the stack hold.
  uint64_t Pattern = ~uint64_t(0);
  /// How far the stack pointer lies below a page boundary.
  uint64_t StackOffset = 0;

  /// Any four in a row set and clear every bit, and give the stack every alignment up to 64 bytes.
  static EntryState number(unsigned N) {
    constexpr uint64_t Patterns[] = {0xffff'ffff'ffff'ffff, 0x5a69'3c96'4bd2'1e55,
                                     0xa596'c369'b42d'e1aa, 0x4143'4547'494b'4dcf};
    return {Patterns[N % 4], 16 * uint64_t((N + N / 4) % 4)};
  }
  bool operator==(const EntryState &) const = default;
};

struct Witness {
  /// Only this function is run. Empty leaves the choice to findEntries().
  std::string Function;
  /// Every value that the function read is given. Any other function may be tried on it.
  interp::InputSet Input;
  EntryState State;
  /// What the failure shows in spite of. A driver leaves out the bits that these can change.
  interp::DivergenceSet Tolerated = 0;
  /// The code did not finish, so a driver needs a time limit.
  bool Loops = false;
  /// Executor::vectorBits() of the machine, if the code depends on it. Otherwise zero.
  unsigned VectorBits = 0;
  /// It only chooses the function, as --function does. No failure was seen on Input.
  bool OnlyChoosesFunction = false;
};

} // namespace lanefuzz
