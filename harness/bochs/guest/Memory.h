// The guest's page tables. runtime::mapMemory and runtime::setWritable are defined with them.
#pragma once

#include <cstdint>

namespace lanefuzz::guest {

/// Maps contiguous memory that ring 3 cannot reach, and returns its physical address.
uint64_t mapKernelMemory(uint64_t Address, uint64_t Size);

} // namespace lanefuzz::guest
