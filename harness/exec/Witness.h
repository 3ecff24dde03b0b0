// The input on which a kernel went wrong, and how a run on an input is laid out.
#pragma once

#include "harness/executor/Protocol.h"
#include "harness/interp/Interpreter.h"
#include "harness/model/Case.h"

namespace lanefuzz {

struct Witness {
  /// Given holds every byte that the kernel loaded. Any other kernel may be tried on it.
  interp::InputSet Input;
  /// What the failure shows in spite of. A driver leaves out the bits that these can change.
  interp::DivergenceSet Tolerated = 0;

  /// What a driver must set up for the failure to show.
  enum Need : unsigned { GuardPages = 1, Registers = 2, TimeLimit = 4 };
  unsigned Needs = 0;
};

static_assert(protocol::MaxArguments == MaxKernelBuffers);

/// Where a buffer's pointer points, from the start of its slot. What the kernel touches lies as
/// close to one end as its alignment allows: mostly the far end, since tails are what masks cut.
inline int64_t originInSlot(const interp::BufferImage &Image, interp::InputStyle Style) {
  int64_t Mask = -static_cast<int64_t>(Image.Align);
  return Style == interp::InputStyle::Varied ? -(Image.Begin & Mask)
                                             : (KernelBufferSize - Image.end()) & Mask;
}

/// What registers hold at entry. Between them, the patterns set and clear every bit.
inline uint64_t registerPattern(interp::InputStyle Style) {
  constexpr uint64_t Patterns[] = {0xffff'ffff'ffff'ffff, 0x5a69'3c96'4bd2'1e55,
                                   0xa596'c369'b42d'e1aa, 0x4143'4547'494b'4dcf};
  return Patterns[static_cast<unsigned>(Style)];
}

} // namespace lanefuzz
