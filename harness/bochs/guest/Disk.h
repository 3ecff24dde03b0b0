// The IDE disk, whose file lanefuzz maps. DMA on it is by far the quickest way out of Bochs.
#pragma once

#include <cstdint>

namespace lanefuzz::guest {

void setUpDisk();

enum class Direction { FromDisk, ToDisk };

/// Moves the sectors that hold the bytes from Begin to End of the disk, to or from the same offsets
/// of the memory at Physical, which is aligned to 64 KB.
void transfer(Direction Way, uint64_t Physical, uint64_t Begin, uint64_t End);

} // namespace lanefuzz::guest
