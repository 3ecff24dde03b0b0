#include "harness/bochs/guest/Disk.h"

#include "harness/bochs/Machine.h"
#include "harness/bochs/guest/Ports.h"

namespace lanefuzz::guest {

using bochs::SectorSize;

constexpr uint16_t TaskFile = 0x1f0, DeviceControl = 0x3f6, BusMaster = 0xc000;

void setUpDisk() {
  auto Configure = [](unsigned Register, uint32_t Value) {
    constexpr uint32_t Piix3Ide = 0x8000'0900; // Bus 0, device 1, function 1.
    out32(0xcf8, Piix3Ide | Register);
    out32(0xcfc, Value);
  };
  Configure(0x20, BusMaster | 1); // BAR4
  Configure(0x04, 5);             // Enable I/O and bus mastering.
  out8(DeviceControl, 2);         // No interrupts.
}

/// One command, which must stay within a 64 KB block of memory.
static void command(Direction Way, uint64_t Physical, uint64_t Sector, uint64_t Count) {
  constexpr uint8_t ReadDMA = 0xc8, WriteDMA = 0xca, Active = 1;
  constexpr uint64_t LastDescriptor = 1ULL << 63;
  volatile uint64_t Descriptor = LastDescriptor | (Count * SectorSize & 0xffff) << 32 | Physical;
  out32(BusMaster + 4, reinterpret_cast<uint64_t>(&Descriptor));
  out8(TaskFile + 6, 0xe0); // Drive 0, by logical block address.
  out8(TaskFile + 2, Count);
  for (unsigned Byte = 0; Byte < 3; ++Byte)
    out8(TaskFile + 3 + Byte, Sector >> 8 * Byte);
  out8(TaskFile + 7, Way == Direction::FromDisk ? ReadDMA : WriteDMA);
  out8(BusMaster, Way == Direction::FromDisk ? 9 : 1);
  while (in8(BusMaster + 2) & Active)
    continue;
  out8(BusMaster, 0);
  in8(TaskFile + 7);
}

void transfer(Direction Way, uint64_t Physical, uint64_t Begin, uint64_t End) {
  constexpr uint64_t BlockSectors = 0x10000 / SectorSize;
  uint64_t Last = (End + SectorSize - 1) / SectorSize;
  for (uint64_t Sector = Begin / SectorSize; Sector < Last;) {
    uint64_t Count = BlockSectors - Sector % BlockSectors;
    Count = Count < Last - Sector ? Count : Last - Sector;
    command(Way, Physical + Sector * SectorSize, Sector, Count);
    Sector += Count;
  }
}

} // namespace lanefuzz::guest
