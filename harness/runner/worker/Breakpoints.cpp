#include "harness/runner/worker/Breakpoints.h"

#include "harness/runner/Protocol.h"
#include "harness/runner/worker/Library.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>

namespace lanefuzz {
namespace {

constexpr uint8_t Int3 = 0xCC;
constexpr size_t PageSize = 4096;

struct Hits {
  static constexpr uint32_t Capacity = 1 << 20;
  uint32_t Count;
  uint32_t Offsets[Capacity];
};

struct Patch {
  /// The code that runs.
  uint8_t *Code = nullptr;
  size_t Size = 0;
  /// The patched code again, writable.
  uint8_t *Patched = nullptr;
  const uint8_t *Original = nullptr;
  /// Shared with children, so that the hits of one that crashes are not lost.
  Hits *Reached = nullptr;
  /// For each page, whether it holds watched blocks.
  std::vector<bool> IsWatchedPage;
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): for the signal handler.
Patch Active;

} // namespace

static void onTrap(int Signal, siginfo_t *, void *Context) {
  greg_t &Next = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RIP];
  uintptr_t Offset = Next - 1 - reinterpret_cast<uintptr_t>(Active.Code);
  if (Offset >= Active.Size || Active.Original[Offset] == Int3) { // Not one of ours.
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
    return;
  }
  --Next;
  bool IsWatched = Active.IsWatchedPage[Offset / PageSize];
  // Another worker may have reached the block at the same moment. Only one gets to count it.
  uint8_t Was = __atomic_exchange_n((IsWatched ? Active.Code : Active.Patched) + Offset,
                                    Active.Original[Offset], __ATOMIC_RELAXED);
  if (Was == Int3 && Active.Reached->Count < Hits::Capacity)
    Active.Reached->Offsets[Active.Reached->Count++] =
        Offset | (IsWatched ? protocol::WatchedBit : 0);
}

void handleBreakpoints() {
  struct sigaction Action = {};
  Action.sa_sigaction = onTrap;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGTRAP, &Action, nullptr);
}

bool plantBreakpoints(const Library &LLVM, int FD, uint64_t Address) {
  Dl_info Where;
  struct stat File;
  if (!dladdr(reinterpret_cast<void *>(LLVM.ContextCreate), &Where) || fstat(FD, &File) != 0)
    return false;
  size_t Size = File.st_size;
  char *Code = static_cast<char *>(Where.dli_fbase) + Address;
  constexpr int ReadWrite = PROT_READ | PROT_WRITE;
  void *Runnable = mmap(nullptr, Size, PROT_READ | PROT_EXEC, MAP_SHARED, FD, 0);
  void *Patched = mmap(nullptr, Size, ReadWrite, MAP_SHARED, FD, 0);
  void *Reached = mmap(nullptr, sizeof(Hits), ReadWrite, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  void *Original = mmap(nullptr, Size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Runnable == MAP_FAILED || Patched == MAP_FAILED || Reached == MAP_FAILED ||
      Original == MAP_FAILED)
    return false;
  // The real code moves aside, where it serves as the record of what each breakpoint covers.
  constexpr int Move = MREMAP_MAYMOVE | MREMAP_FIXED;
  if (mremap(Code, Size, Size, Move, Original) == MAP_FAILED)
    return false;
  if (mremap(Runnable, Size, Size, Move, Code) == MAP_FAILED) {
    mremap(Original, Size, Size, Move, Code);
    return false;
  }
  Active = {reinterpret_cast<uint8_t *>(Code), Size,
            static_cast<uint8_t *>(Patched),   static_cast<uint8_t *>(Original),
            static_cast<Hits *>(Reached),      std::vector<bool>(Size / PageSize + 1)};
  return true;
}

bool watchBlocks(int FD) {
  for (uint32_t Offset = 0; read(FD, &Offset, sizeof(Offset)) == sizeof(Offset);) {
    if (size_t Page = Offset / PageSize; !Active.IsWatchedPage[Page]) {
      uint8_t *Start = Active.Code + Page * PageSize;
      if (mmap(Start, PageSize, PROT_READ | PROT_WRITE | PROT_EXEC,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
        return false;
      std::memcpy(Start, Active.Original + Page * PageSize, PageSize);
      Active.IsWatchedPage[Page] = true;
    }
    Active.Code[Offset] = Int3;
  }
  return true;
}

std::vector<uint32_t> takeReachedBlocks() {
  if (!Active.Reached)
    return {};
  Hits &Reached = *Active.Reached;
  std::vector<uint32_t> Blocks(Reached.Offsets, Reached.Offsets + Reached.Count);
  Reached.Count = 0;
  for (uint32_t Block : Blocks)
    if (Block & protocol::WatchedBit)
      Active.Code[Block & ~protocol::WatchedBit] = Int3;
  return Blocks;
}

} // namespace lanefuzz
