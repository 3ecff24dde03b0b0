// Something that runs compiled code: this CPU, or an emulator.
#pragma once

#include "harness/executor/Linker.h"
#include "harness/model/Target.h"

#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// Memory with an unmapped page on either side. A run's buffer number Index starts at
/// protocol::bufferAddress(Index, Size) on every executor.
struct GuardedBuffer {
  /// One of protocol::BufferSizes. The smallest that fits is the quickest.
  uint64_t Size = protocol::BufferSizes[0];
  /// The buffer holds Bytes from Offset on, and Fill everywhere else.
  uint8_t Fill = 0;
  uint64_t Offset = 0;
  std::vector<uint8_t> Bytes;

  uint8_t operator[](uint64_t At) const {
    return At - Offset < Bytes.size() ? Bytes[At - Offset] : Fill;
  }
  bool operator==(const GuardedBuffer &) const = default;
};

/// A part of the image's writable data that is read back after a run.
struct WatchedGlobal {
  /// From LinkedImage::Symbols.
  uint64_t Address = 0;
  uint64_t Size = 0;
  /// If not empty, Size bytes that replace the initializer.
  std::vector<uint8_t> Initial;
};

/// One call of a function in the image. Globals and the heap start afresh for each.
struct RunInput {
  protocol::Call Call;
  /// At most protocol::MaxBuffers.
  std::vector<GuardedBuffer> Buffers;
  std::vector<WatchedGlobal> Globals;
};

struct RunOutput {
  protocol::RunResult End;
  /// The input's buffers afterwards. Bytes covers what it did before, and has grown to cover
  /// every other byte that no longer holds Fill.
  std::vector<GuardedBuffer> Buffers;
  /// The final bytes of each of the input's Globals.
  std::vector<std::vector<uint8_t>> Globals;
  /// What printf, puts and putchar wrote.
  std::string Printed;
};

/// Code that an executor is asked about.
struct CompiledCode {
  const Target &Tgt;
  /// Its functions' attributes add to the target. Null stands for any module.
  const llvm::Module *M = nullptr;
  /// Empty before the module is compiled.
  StringRef Object;
};

/// An instruction that an executor gets wrong.
struct ExecutorFault {
  std::string Instruction;
  /// What it does wrong.
  std::string Symptom;
  /// The executor runs other instructions with the same effect in its place.
  bool WorkedAround = false;
};

/// One request at a time: make one a thread.
class Executor {
public:
  virtual ~Executor() = default;

  /// "native", or the emulator's name.
  virtual std::string name() const = 0;

  /// What its CPU reports, by LLVM's names. An error means that the executor cannot start.
  virtual Expected<const llvm::StringSet<> &> features() = 0;

  /// The length of its vector registers, where the architecture leaves that open. Otherwise zero.
  /// It is known once features() has succeeded.
  virtual unsigned vectorBits() const { return 0; }
  /// The features that Code needs and this executor lacks, sorted. Empty if it can run Code.
  Expected<std::vector<std::string>> missingFeatures(const CompiledCode &Code);

  /// One output for each input, except that a run that times out is the last. No outputs mean that
  /// the code destroyed the executor's process, which the next call replaces.
  virtual Expected<std::vector<RunOutput>> run(const LinkedImage &Image,
                                               ArrayRef<RunInput> Inputs) = 0;

  /// Ends the executor's process, if it has one, until the next run.
  virtual void shutDown() {}

  /// An instruction in Image that this executor is known to get wrong, if there is one. A wrong
  /// result from such an image says nothing about the compiler.
  virtual Expected<std::optional<std::string>> distrustedInstruction(const LinkedImage &) {
    return std::nullopt;
  }
  /// The known faults that this build of the executor has.
  virtual Expected<std::vector<ExecutorFault>> faults() { return std::vector<ExecutorFault>(); }
};

} // namespace lanefuzz
