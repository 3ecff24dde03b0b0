// What lanefuzz agrees on with the program that runs compiled code for it, be that a process or an
// emulator's guest. That program is not linked to LLVM.
//
// The program first sends a greeting, and then answers each request with a reply. A message is a
// uint64_t that gives the size of the rest, and then the parts below, each padded to 8 bytes.
//
//   greeting   the names of the CPU's features, each followed by a comma
//   request    Request, the image, the initial data, and for each run:
//                RunHeader, then a BufferHeader and bytes for each buffer,
//                then a GlobalHeader and initial bytes for each global
//   reply      for each run: ResultHeader, the printed text,
//                then a BufferHeader and bytes for each buffer, then the bytes of each global
#pragma once

// The executors for other architectures are built without a C++ library.
#include <stdint.h> // NOLINT(modernize-deprecated-headers)

namespace lanefuzz::protocol {

inline constexpr uint64_t MaxMessageSize = 96 << 20;
inline constexpr unsigned MaxArguments = 6;
inline constexpr unsigned MaxBuffers = 16;
inline constexpr uint64_t BufferSizes[] = {4 << 10, 16 << 10, 64 << 10, 1 << 20};
inline constexpr uint64_t MaxPrinted = 256 << 10;

// The addresses that compiled code sees. llc's default code model needs code and data below 2 GB.
/// A jump to each of LANEFUZZ_HELPERS, in order.
inline constexpr uint64_t HelperAddress = 0x0f00'0000;
inline constexpr uint64_t HelperStride = 16;
/// Code and constants. They cannot be written.
inline constexpr uint64_t ImageAddress = 0x1000'0000;
inline constexpr uint64_t ImageSize = 32 << 20;
/// Writable data: first what has an initializer, then what starts as zeros.
inline constexpr uint64_t DataAddress = 0x2000'0000;
inline constexpr uint64_t ZeroAddress = DataAddress + ImageSize;
inline constexpr uint64_t DataSize = 256 << 20;
/// A linked image leaves the second halves of its code and its initialized data to the executor.
inline constexpr uint64_t ScratchAddress = DataAddress + ImageSize / 2;
/// Never mapped. Each undefined symbol has its place here, so only one that is used does harm.
inline constexpr uint64_t UndefinedAddress = 0x4000'0000;
inline constexpr uint64_t UndefinedStride = 1 << 16;
inline constexpr uint64_t MaxUndefined = 1 << 13;
// The rest lies too high for a truncated pointer to reach, with nothing mapped in between.
inline constexpr uint64_t HeapAddress = 0x11'8000'0000;
inline constexpr uint64_t HeapSize = 256 << 20;
inline constexpr uint64_t StackAddress = 0x12'8000'0000;
inline constexpr uint64_t StackSize = 64 << 20;
inline constexpr uint64_t StackTop = StackAddress + StackSize - 4096;

constexpr uint64_t bufferAddress(unsigned Index, uint64_t Size) {
  return 0x10'8000'0000 + (uint64_t(Index) << 27) + (uint64_t(__builtin_ctzll(Size)) << 22);
}

constexpr uint64_t padded(uint64_t Size) { return (Size + 7) & -8; }

/// A call of compiled code.
struct Call {
  uint64_t Entry = 0;
  /// The integer argument registers.
  uint64_t Arguments[MaxArguments] = {};
  /// What every other register, and the free stack, holds at entry.
  uint64_t Pattern = 0;
  /// The limit on native processor time. An emulator converts it to its own measure.
  uint64_t Milliseconds = 200;
  /// The stack pointer before the call lies this far below StackTop. A multiple of 16.
  uint64_t StackOffset = 0;
};

enum class RunEnd : uint64_t {
  Returned,
  /// It called exit.
  Exited,
  ReadFault,
  WriteFault,
  DivisionError,
  /// Any other exception that an instruction raises: for a misaligned operand or a wild address.
  OtherFault,
  IllegalInstruction,
  SystemCall,
  Aborted,
  TimedOut,
  OutOfHeap,
  /// It printed more than MaxPrinted bytes.
  TooMuchOutput,
};

struct RunResult {
  RunEnd How = RunEnd::Returned;
  /// What was returned or given to exit, or the address that faulted.
  uint64_t Value = 0;
  /// The address of the instruction that raised an exception.
  uint64_t Instruction = 0;
};

struct Request {
  uint64_t ImageSize, DataSize, ZeroSize, Runs;
};

struct RunHeader {
  Call How;
  uint64_t Buffers, Globals;
};

struct BufferHeader {
  uint64_t Size, Fill, Offset, Length;
};

struct GlobalHeader {
  uint64_t Address, Size, InitialSize;
};

struct ResultHeader {
  RunResult End;
  uint64_t PrintedSize;
};

} // namespace lanefuzz::protocol
