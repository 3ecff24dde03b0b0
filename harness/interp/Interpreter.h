// The reference interpreter: what any correct compilation of a program must do.
#pragma once

#include "harness/interp/Divergence.h"
#include "harness/interp/EntryPoint.h"

namespace lanefuzz::interp {

enum class Status {
  Finished,
  /// The program has undefined behaviour on this input.
  Undefined,
  /// This input gives no one answer: a branch or an address depends on unspecified bits, say.
  Unjudged,
  /// The run needs more steps or more memory than it may have.
  OverLimit,
  /// The program uses something that the interpreter does not know.
  NotModelled,
};

/// An offset from the pointer to one of Run::Objects.
struct ObjectPointer {
  unsigned Object;
  int64_t Offset;
};

/// Memory that the caller can see, from the first byte that the run touches to the last.
struct ObjectImage {
  enum Kind : uint8_t {
    /// What a pointer in the input points into.
    Buffer,
    /// The CallFrame.
    Frame,
    Global,
  };
  enum Use : uint8_t { Loaded = 1, Stored = 2 };
  /// A float that must be a NaN, although an infinity would have the same specified bits.
  struct NaN {
    int64_t Offset;
    unsigned Size;
  };

  Kind What = Buffer;
  /// Its number in an InputPlace.
  unsigned Number = 0;
  /// The variable that it is, or the argument that first points into it. May be null.
  const llvm::Value *Named = nullptr;
  /// The offset of the first byte from the object's pointer.
  int64_t Begin = 0;
  /// The largest alignment that the program claims for that pointer.
  uint64_t Align = 1;
  /// Empty for a global that starts with its initializer.
  std::vector<uint8_t> Initial;
  std::vector<uint8_t> Final;
  /// The bits of Final that are specified.
  std::vector<uint8_t> Specified;
  /// Loaded is set if the byte is an input.
  std::vector<uint8_t> Uses;
  std::vector<NaN> NaNs;
  /// The pointers to buffers, by offset. Their bytes depend on where the buffers are placed.
  std::vector<std::pair<int64_t, ObjectPointer>> InitialPointers, FinalPointers;

  int64_t end() const { return Begin + static_cast<int64_t>(Final.size()); }
};

/// A read or write of one of Run::Objects: a whole scalar or vector, or one lane of a masked
/// access.
struct Access {
  /// An instruction, or an argument that the caller loads. A `ret` stores the result.
  const llvm::Value *By;
  llvm::Type *Ty;
  unsigned Object;
  int64_t Offset;
  unsigned FirstLane;
  bool IsStore;
};

/// One scalar of the input that a run has read.
struct InputScalar {
  InputPlace Place;
  llvm::Type *Ty;
  APInt Value;
  /// For a pointer, where it points. Empty if it is null.
  std::optional<InputPlace> Target;
};

/// An input whose type ends in padding bits, such as i33 or <2 x i1>. LangRef defines its load only
/// after a store of the same type.
struct PaddedInput {
  ObjectPointer At;
  llvm::Type *Ty;
  APInt Bits;
};

struct Run {
  Status How = Status::Finished;
  /// Why it did not finish, and at which instruction. describeEnd() puts them together.
  std::string Why;
  const llvm::Instruction *Where = nullptr;
  /// If not empty, what the program does that cannot be compared.
  std::string Uncompared;
  /// About one for each lane of each instruction.
  uint64_t Steps = 0;

  /// In the order in which they were read.
  std::vector<InputScalar> Inputs;
  std::vector<PaddedInput> PaddedInputs;
  /// If it did not finish: the indices of the Inputs that may have been too large.
  std::vector<unsigned> TooLarge;
  /// The program used a buffer's address as a number, so the run holds only for
  /// RunOptions::Addresses.
  bool UsedAddresses = false;

  std::vector<ObjectImage> Objects;
  /// A kernel's arguments. An empty one is null.
  std::vector<std::optional<ObjectPointer>> Arguments;
  /// In order, if asked for. Those of a very long run stop short.
  std::vector<Access> Accesses;
  /// What the program printed, up to the first character that is unspecified.
  std::string Printed;
  bool PrintedMore = false;
  /// For main: the exit status, and which of its bits are specified.
  uint8_t Exit = 0;
  uint8_t ExitSpecified = 0;
};

struct RunOptions {
  /// Bits that one of these could change count as unspecified.
  DivergenceSet Tolerated = 0;
  bool RecordAccesses = false;
  /// Where the pointer to each buffer points, by ObjectImage::Number.
  std::map<unsigned, uint64_t> Addresses;
  /// Told each value that an instruction or an argument takes.
  llvm::function_ref<void(const llvm::Value &, LanesRef)> Watch;
  /// Told the two sides of each comparison, be it an icmp or a minimum.
  llvm::function_ref<void(const llvm::Instruction &, LanesRef, LanesRef)> OnCompare;
};

/// The default limits on a run's steps. Main runs only once, and so may take longer.
inline constexpr uint64_t FunctionSteps = 500'000, MainSteps = 10'000'000;

struct ModuleCache;

/// Runs one function any number of times. The module must not change meanwhile.
class Interpreter {
public:
  explicit Interpreter(const llvm::Function &Entry);
  ~Interpreter();

  Run run(const InputSet &Input, const RunOptions &Options = {});

  const llvm::Function &entry() const { return Entry; }
  EntryKind kind() const { return Kind; }
  /// For EntryKind::Function, once a run has finished.
  const CallFrame &frame() const { return Frame; }

private:
  friend class Machine;

  const llvm::Function &Entry;
  EntryKind Kind;
  CallFrame Frame;
  std::unique_ptr<ModuleCache> Cache;
};

/// One line on why a run did not finish.
std::string describeEnd(const Run &Ended);

/// Input with every value that Seen has read given, so that it no longer needs its hints.
InputSet withValuesGiven(InputSet Input, const Run &Seen);

/// The bytes that a variable has in a run. An external array without a bound is given some.
uint64_t sizeOfGlobal(const llvm::GlobalVariable &Variable);

/// Whether the interpreter models the C library's function of this name.
bool isLibraryFunction(StringRef Name);

/// Such as "fptrunc" or "llvm.masked.store".
std::string operationName(const llvm::Instruction &I);

} // namespace lanefuzz::interp
