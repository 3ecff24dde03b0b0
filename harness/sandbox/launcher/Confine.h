#pragma once

#include <cstdint>

namespace lanefuzz {

/// Puts every guard but the time limit on this process and all that it starts. Scratch, if not
/// empty, is the one folder that stays writable, and likewise Device. Returns false, with errno
/// set, if a guard fails.
bool confine(const char *Scratch, const char *Device, uint64_t Memory, uint64_t FileSize);

} // namespace lanefuzz
