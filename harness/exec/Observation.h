// What one run of compiled code did, held against what it should have done.
#pragma once

#include "harness/exec/Failure.h"
#include "harness/exec/Trial.h"

namespace lanefuzz {

/// The run that gives compiled code a trial's input.
RunInput runInputFor(const Trial &On, const interp::Interpreter &Function, uint64_t Entry,
                     EntryState State, const LinkedImage &Image);

struct Observation {
  /// An object's bytes after the run.
  struct Memory {
    GuardedBuffer Bytes;
    /// The offset in Bytes that the object's pointer points at.
    int64_t Origin = 0;

    uint8_t operator[](int64_t Offset) const { return Bytes[Origin + Offset]; }
    bool operator==(const Memory &) const = default;
  };

  Observation(const Trial &On, RunOutput Output, const LinkedImage &Image);

  protocol::RunResult End;
  /// One for each of the trial's objects. Empty for one that was not mapped, or has no symbol.
  std::vector<std::optional<Memory>> Objects;
  std::string Printed;
};

struct Mismatch {
  Symptom What;
  enum { InEnding, InExitStatus, InOutput, InMemory } Where;
  /// The first wrong byte, or the address of a fault that lies beside a buffer.
  std::optional<unsigned> Object;
  int64_t Offset = 0;
};

std::optional<Mismatch> findMismatch(const Trial &On, const Observation &Seen,
                                     interp::EntryKind Kind);

/// Whether a float that must be a NaN has the bits of an infinity.
bool isInfinity(const interp::ObjectImage &Image, interp::ObjectImage::NaN Wanted,
                const Observation::Memory &Actual);
/// The bits of such a float of which at least one must be set.
uint64_t payloadOf(const interp::ObjectImage &Image, interp::ObjectImage::NaN Wanted);

/// The trial has its accesses recorded.
MismatchReport describeMismatch(const Mismatch &Wrong, const llvm::Function &F, const Trial &On,
                                const Observation &Seen, const LinkedImage &Image);

/// Such as "buffer 0" or "@table".
std::string objectName(const interp::Run &Reference, unsigned Object);

} // namespace lanefuzz
