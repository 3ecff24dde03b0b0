// One input, what the function must do on it, and where its buffers lie. The executor and a written
// test use the same addresses.
#pragma once

#include "harness/exec/Witness.h"
#include "harness/executor/Executor.h"

namespace lanefuzz {

/// Where one of a run's objects lies. A global lies where the linker puts it.
struct Placement {
  /// The guarded buffer that holds it. Its size is zero if there is none: for a global, and for a
  /// buffer that the function does not touch.
  uint64_t Start = 0;
  uint64_t Size = 0;
  /// Where the object's pointer points.
  uint64_t Address = 0;

  /// The offset in the guarded buffer that the pointer points at. It may lie outside.
  int64_t origin() const { return static_cast<int64_t>(Address - Start); }
  bool operator==(const Placement &) const = default;
};

struct Trial {
  interp::InputSet Input;
  /// If it has finished, its images hold the real bytes of every pointer to a buffer.
  interp::Run Reference;
  /// One for each of Reference.Objects.
  std::vector<Placement> Places;

  bool finished() const { return Reference.How == interp::Status::Finished; }
  uint64_t addressOf(interp::ObjectPointer Pointer) const {
    return Places[Pointer.Object].Address + Pointer.Offset;
  }
  /// The integer argument registers, as far as the entry point has arguments.
  std::vector<uint64_t> arguments(const interp::Interpreter &Function) const;
};

/// Places the objects of Reference, which is Function's run on Input with these options.
Trial makeTrial(interp::Interpreter &Function, interp::InputSet Input, interp::Run Reference,
                const interp::RunOptions &Options = {});

/// The same for a run that has yet to be made.
Trial runTrial(interp::Interpreter &Function, const interp::InputSet &Input,
               const interp::RunOptions &Options);

} // namespace lanefuzz
