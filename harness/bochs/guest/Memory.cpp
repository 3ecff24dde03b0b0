#include "harness/bochs/guest/Memory.h"

#include "harness/executor/program/Runtime.h"

#include <cstring>

namespace lanefuzz {
namespace {

constexpr uint64_t Present = 1, Writable = 2, User = 4, Large = 0x80, NoExecute = 1ULL << 63;
constexpr uint64_t SmallPage = 1 << 12, LargePage = 1 << 21;

/// The next free physical addresses. Tables lie where Boot.S has mapped memory to itself.
struct {
  uint64_t Table = 32 << 20;
  uint64_t Page = 128 << 20;
} Next; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// The entry that maps Address. Missing tables are made, down to those for pages of PageSize.
uint64_t &entryFor(uint64_t Address, uint64_t PageSize) {
  uint64_t *Table = nullptr;
  asm("mov %%cr3, %0" : "=r"(Table));
  for (unsigned Shift = 39;; Shift -= 9) {
    uint64_t &Entry = Table[Address >> Shift & 511];
    if (1ULL << Shift == PageSize || Entry & Large)
      return Entry;
    if (!Entry) {
      memset(reinterpret_cast<void *>(Next.Table), 0, SmallPage);
      Entry = Next.Table | Present | Writable | User;
      Next.Table += SmallPage;
    }
    Table = reinterpret_cast<uint64_t *>(Entry & -SmallPage);
  }
}

uint64_t map(uint64_t Address, uint64_t Size, uint64_t Flags) {
  uint64_t PageSize = Size < LargePage ? SmallPage : LargePage;
  uint64_t Start = Next.Page = (Next.Page + PageSize - 1) & -PageSize;
  Flags |= Present | Writable | NoExecute | (PageSize == LargePage ? Large : 0);
  for (uint64_t Offset = 0; Offset < Size; Offset += PageSize, Next.Page += PageSize)
    entryFor(Address + Offset, PageSize) = Next.Page | Flags;
  return Start;
}

} // namespace

uint64_t guest::mapKernelMemory(uint64_t Address, uint64_t Size) { return map(Address, Size, 0); }

void runtime::mapMemory(uint64_t Address, uint64_t Size) { map(Address, Size, User); }

void runtime::setWritable(uint64_t Address, uint64_t Size, bool ToWritable) {
  if (ToWritable) // Ring 0 can write to any page.
    return;
  for (uint64_t End = Address + Size; Address < End;) {
    uint64_t &Entry = entryFor(Address, SmallPage);
    if (Entry & Writable) {
      Entry &= ~(Writable | NoExecute);
      asm volatile("invlpg (%0)" : : "r"(Address) : "memory");
    }
    Address += Entry & Large ? LargePage : SmallPage;
  }
}

} // namespace lanefuzz
