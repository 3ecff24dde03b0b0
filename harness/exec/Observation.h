// What one run of a compiled kernel did, held against what it should have done.
#pragma once

#include "harness/exec/Failure.h"
#include "harness/exec/Witness.h"

namespace lanefuzz {

struct Observation {
  /// Which of the trials it was.
  unsigned Index = 0;
  interp::InputStyle Style{};
  protocol::RunResult End{};
  /// Each buffer's whole slot, afterwards.
  std::vector<std::vector<uint8_t>> Slots;
};

struct Mismatch {
  Symptom What;
  /// The first wrong byte, or the address of a fault that lies beside a buffer.
  std::optional<unsigned> Buffer;
  int64_t Offset = 0;
};

std::optional<Mismatch> findMismatch(const interp::Run &Reference, const Observation &Seen);

struct MismatchReport {
  std::string Title;
  /// Input, expected and actual values by lane.
  std::string Log;
};

/// Reference has its accesses recorded.
MismatchReport describeMismatch(const Mismatch &Wrong, const interp::Run &Reference,
                                const Observation &Seen, const LinkedImage &Image);

} // namespace lanefuzz
