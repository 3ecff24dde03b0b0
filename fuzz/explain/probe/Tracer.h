// Breakpoints in this process's own copy of the library, and what they record.
#pragma once

#include "fuzz/explain/ProbeProtocol.h"

#include <vector>

namespace lanefuzz::probe {

/// The library's executable segment.
struct CodeSegment {
  uint8_t *LoadAddress = nullptr;
  uint64_t Begin = 0, End = 0;

  bool contains(uint64_t Address) const { return Address >= Begin && Address < End; }
};

/// Shared with the server, so that it outlives a compile that crashes.
struct Trace {
  static constexpr uint32_t MaxAddresses = 1 << 20;
  uint32_t AddressCount, EventCount;
  uint32_t Addresses[MaxAddresses];
  /// A ring: event N is at N % MaxEvents.
  Event Events[MaxEvents];
};

/// Code must be writable. Call it once, in a process that is thrown away after one compile.
void startTracing(const CodeSegment &Code, const Request &Asked, std::vector<uint32_t> Breakpoints,
                  Trace &Into);

} // namespace lanefuzz::probe
