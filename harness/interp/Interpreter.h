// The reference interpreter: what any correct compilation of a program must do.
#pragma once

#include "harness/interp/Divergence.h"
#include "harness/interp/Inputs.h"

#include "llvm/IR/Function.h"

namespace lanefuzz::interp {

enum class Status {
  Finished,
  /// The program has undefined behaviour on this input.
  Undefined,
  /// This input gives no one answer: a branch or an address depends on unspecified bits, or the
  /// step budget ran out.
  Unjudged,
  /// The program uses something that the interpreter does not know.
  NotModelled,
};

/// The part of a kernel's buffer from the first byte that it touches to the last.
struct BufferImage {
  enum Use : uint8_t { Loaded = 1, Stored = 2 };

  /// The offset of the first byte from the buffer's pointer.
  int64_t Begin = 0;
  /// The largest alignment that the kernel claims for the pointer.
  uint64_t Align = 1;
  std::vector<uint8_t> Initial;
  std::vector<uint8_t> Final;
  /// The bits of Final that are specified.
  std::vector<uint8_t> Specified;
  /// Loaded is set if the initial value was read.
  std::vector<uint8_t> Uses;

  int64_t end() const { return Begin + static_cast<int64_t>(Initial.size()); }
};

/// A read or write of a kernel's buffer: a whole scalar or vector, or one lane of a masked access.
struct Access {
  const llvm::Instruction *By;
  llvm::Type *Ty;
  unsigned Buffer;
  int64_t Offset;
  unsigned FirstLane;
  bool IsStore;
};

struct Run {
  Status How = Status::Finished;
  /// One line on why it did not finish.
  std::string Why;
  /// About one for each lane of each instruction.
  uint64_t Steps = 0;
  /// For a kernel.
  std::vector<BufferImage> Buffers;
  /// For a kernel, in order, if asked for.
  std::vector<Access> Accesses;
  /// For main: the exit status, and which of its bits are specified.
  uint8_t Exit = 0;
  uint8_t ExitSpecified = 0;
};

struct RunOptions {
  /// Bits that one of these could change count as unspecified.
  DivergenceSet Tolerated = 0;
  bool RecordAccesses = false;
  /// Told each value that an instruction or an argument of a kernel takes.
  llvm::function_ref<void(const llvm::Value &, LanesRef)> Watch;
};

/// Kernel follows the kernel ABI of harness/model/Case.h.
Run runKernel(const llvm::Function &Kernel, const InputSet &Input, const RunOptions &Options = {});

/// Runs a C main with no arguments. What it prints is dropped.
Run runMain(const llvm::Function &Main, const RunOptions &Options = {});

/// Such as "fptrunc" or "llvm.masked.store".
std::string operationName(const llvm::Instruction &I);

} // namespace lanefuzz::interp
