#include "harness/executor/program/Runtime.h"

#include "harness/executor/Helpers.h"

// This is built for other architectures too, without their C and C++ headers.
#include <stdarg.h> // NOLINT(modernize-deprecated-headers)

// Only their addresses matter, so they are declared under other names and without their types.
#define DECLARE(Name) extern "C" void helper_##Name() asm(#Name);
#define SKIP(Name, Function)
LANEFUZZ_HELPERS(DECLARE, SKIP)

namespace lanefuzz::runtime {

using namespace protocol;

namespace {

/// What the helpers need to know of the run in progress.
struct {
  uint64_t HeapUsed;
  uint64_t PrintedSize;
  char Printed[MaxPrinted + 1];
} Current; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

char *memoryAt(uint64_t Address) { return reinterpret_cast<char *>(Address); }

void *allocateAligned(uint64_t Alignment, uint64_t Size) {
  uint64_t Start = (Current.HeapUsed + Alignment - 1) & -Alignment;
  if (Start >= HeapSize || Size >= HeapSize - Start)
    endRun({RunEnd::OutOfHeap});
  Current.HeapUsed = (Start + Size + 16) & -16;
  return memoryAt(HeapAddress + Start);
}

void *allocate(uint64_t Size) { return allocateAligned(16, Size); }

void *allocateZeroed(uint64_t Count, uint64_t Size) {
  if (__builtin_mul_overflow(Count, Size, &Size))
    endRun({RunEnd::OutOfHeap});
  return __builtin_memset(allocate(Size), 0, Size);
}

/// No block is ever reused, so Size bytes can be read at Old even if it was smaller.
void *reallocate(void *Old, uint64_t Size) {
  return Old ? __builtin_memmove(allocate(Size), Old, Size) : allocate(Size);
}

uint64_t printBytes(const void *Bytes, uint64_t Size, uint64_t Count) {
  if (__builtin_mul_overflow(Count, Size, &Size) || Size > MaxPrinted - Current.PrintedSize)
    endRun({RunEnd::TooMuchOutput});
  __builtin_memcpy(Current.Printed + Current.PrintedSize, Bytes, Size);
  Current.PrintedSize += Size;
  return Size ? Count : 0;
}

int printList(const char *Format, va_list Arguments) {
  uint64_t Room = MaxPrinted - Current.PrintedSize;
  int Count =
      __builtin_vsnprintf(Current.Printed + Current.PrintedSize, Room + 1, Format, Arguments);
  if (static_cast<uint64_t>(Count) > Room)
    endRun({RunEnd::TooMuchOutput});
  Current.PrintedSize += Count;
  return Count;
}

int printFormatted(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Count = printList(Format, Arguments);
  va_end(Arguments);
  return Count;
}

int printToStream(void *, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Count = printList(Format, Arguments);
  va_end(Arguments);
  return Count;
}

int printText(const char *Text) {
  printBytes(Text, 1, __builtin_strlen(Text));
  return 1;
}

int printLine(const char *Text) { return printFormatted("%s\n", Text); }

int printCharacter(unsigned char Character) {
  printBytes(&Character, 1, 1);
  return Character;
}

int ignore() { return 0; }
void exitRun(unsigned Code) { endRun({RunEnd::Exited, Code}); }
void abortRun() { endRun({RunEnd::Aborted}); }

void mapHelpers() {
#define LIBRARY(Name) reinterpret_cast<uint64_t>(&helper_##Name),
#define OWN(Name, Function) reinterpret_cast<uint64_t>(&(Function)),
  const uint64_t Helpers[] = {LANEFUZZ_HELPERS(LIBRARY, OWN)};
  constexpr uint64_t Page = 4096, Size = 2 * Page;
  static_assert(sizeof Helpers / sizeof *Helpers * HelperStride <= Page);
  mapMemory(HelperAddress, Size);
  char *Jump = memoryAt(HelperAddress);
  for (uint64_t Helper : Helpers) {
    writeJump(Jump, Helper);
    Jump += HelperStride;
  }
  setWritable(HelperAddress, Size, false);
}

class Reader {
public:
  explicit Reader(const char *Next) : Next(Next) {}

  const char *bytes(uint64_t Size) {
    const char *Start = Next;
    Next += padded(Size);
    return Start;
  }
  template <typename T> const T &header() { return *reinterpret_cast<const T *>(bytes(sizeof(T))); }
  void copyTo(uint64_t Address, uint64_t Size) {
    __builtin_memcpy(memoryAt(Address), bytes(Size), Size);
  }

private:
  const char *Next;
};

class Writer {
public:
  explicit Writer(char *Message) : Message(Message) {}

  void bytes(const void *From, uint64_t Count) {
    __builtin_memcpy(Message + Size, From, Count);
    Size += padded(Count);
  }
  template <typename T> void header(const T &Header) { bytes(&Header, sizeof Header); }
  uint64_t finish() {
    *reinterpret_cast<uint64_t *>(Message) = Size - sizeof Size;
    return Size;
  }

private:
  char *Message;
  uint64_t Size = sizeof Size;
};

/// memcmp would do, but on a CPU with AVX-512 it uses VPTERNLOG, which Bochs works out bit by bit.
/// This looks at every buffer after every run, so under an emulator each instruction counts.
bool holdsOnly(const char *Bytes, uint64_t Size, char Fill) {
  using Chunk = uint64_t __attribute__((vector_size(64)));
  uint64_t Word = 0x0101'0101'0101'0101 * static_cast<uint8_t>(Fill);
  Chunk Different = {}, Next;
  for (; Size >= sizeof Next; Size -= sizeof Next, Bytes += sizeof Next) {
    __builtin_memcpy_inline(&Next, Bytes, sizeof Next);
    Different |= Next ^ Word;
  }
  while (Size && Bytes[Size - 1] == Fill)
    --Size;
  return !Size && !__builtin_reduce_or(Different);
}

/// Widens the buffer's range to every byte that no longer holds its fill.
BufferHeader changedRange(const char *Bytes, const BufferHeader &Before) {
  char Fill = static_cast<char>(Before.Fill);
  uint64_t Begin = Before.Offset, End = Begin + Before.Length;
  if (!holdsOnly(Bytes, Begin, Fill))
    for (Begin = 0; Bytes[Begin] == Fill;)
      ++Begin;
  if (!holdsOnly(Bytes + End, Before.Size - End, Fill))
    for (End = Before.Size; Bytes[End - 1] == Fill;)
      --End;
  return {Before.Size, Before.Fill, Begin, End - Begin};
}

void loadInput(const RunHeader &Run, Reader &Input) {
  for (unsigned Index = 0; Index < Run.Buffers; ++Index) {
    const auto &Buffer = Input.header<BufferHeader>();
    uint64_t Address = bufferAddress(Index, Buffer.Size);
    __builtin_memset(memoryAt(Address), static_cast<int>(Buffer.Fill), Buffer.Size);
    Input.copyTo(Address + Buffer.Offset, Buffer.Length);
  }
  for (unsigned Index = 0; Index < Run.Globals; ++Index) {
    const auto &Global = Input.header<GlobalHeader>();
    Input.copyTo(Global.Address, Global.InitialSize);
  }
}

void writeOutput(const RunHeader &Run, Reader Input, const RunResult &End, Writer &Reply) {
  Reply.header(ResultHeader{End, Current.PrintedSize});
  Reply.bytes(Current.Printed, Current.PrintedSize);
  for (unsigned Index = 0; Index < Run.Buffers; ++Index) {
    const auto &Before = Input.header<BufferHeader>();
    Input.bytes(Before.Length);
    const char *Bytes = memoryAt(bufferAddress(Index, Before.Size));
    BufferHeader After = changedRange(Bytes, Before);
    Reply.header(After);
    Reply.bytes(Bytes + After.Offset, After.Length);
  }
  for (unsigned Index = 0; Index < Run.Globals; ++Index) {
    const auto &Global = Input.header<GlobalHeader>();
    Input.bytes(Global.InitialSize);
    Reply.bytes(memoryAt(Global.Address), Global.Size);
  }
}

} // namespace

void setUp() {
  mapHelpers();
  mapMemory(ImageAddress, ImageSize);
  setWritable(ImageAddress, ImageSize, false);
  mapMemory(DataAddress, DataSize);
  mapMemory(HeapAddress, HeapSize);
  mapMemory(StackAddress, StackSize);
  for (unsigned Index = 0; Index < MaxBuffers; ++Index)
    for (uint64_t Size : BufferSizes)
      mapMemory(bufferAddress(Index, Size), Size);
}

uint64_t answer(const char *Request, char *Reply) {
  Reader Input(Request + sizeof(uint64_t));
  Writer Output(Reply);
  const auto &Asked = Input.header<protocol::Request>();
  // Code is copied, and not shared with lanefuzz, so that an emulator sees that it has changed.
  setWritable(ImageAddress, Asked.ImageSize, true);
  Input.copyTo(ImageAddress, Asked.ImageSize);
  setWritable(ImageAddress, Asked.ImageSize, false);
  const char *Data = Input.bytes(Asked.DataSize);

  for (uint64_t Index = 0; Index < Asked.Runs; ++Index) {
    __builtin_memcpy(memoryAt(DataAddress), Data, Asked.DataSize);
    __builtin_memset(memoryAt(ZeroAddress), 0, Asked.ZeroSize);
    Current.HeapUsed = Current.PrintedSize = 0;
    const auto &Run = Input.header<RunHeader>();
    Reader Parts = Input;
    loadInput(Run, Input);
    RunResult End = callGuarded(Run.How);
    writeOutput(Run, Parts, End, Output);
    if (End.How == RunEnd::TimedOut)
      break;
  }
  return Output.finish();
}

} // namespace lanefuzz::runtime
