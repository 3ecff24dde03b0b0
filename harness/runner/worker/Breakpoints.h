// Coverage of an unmodified library. The supervisor hands over a copy of the library's code with an
// int3 on each basic block. It is mapped over the real code and shared by all workers, so a block
// traps once in a whole campaign, and is then put right for all of them.
#pragma once

#include <cstdint>
#include <vector>

namespace lanefuzz {

struct Library;

/// Call before the library installs its own signal handlers, and again after: on a crash it puts
/// back the handlers that it found, and then runs on through code that has breakpoints.
void handleBreakpoints();

/// Maps the code in FD over the library's, which starts Address bytes after its load address.
/// Returns false, with errno set and the library unharmed, where the system does not allow it.
bool plantBreakpoints(const Library &LLVM, int FD, uint64_t Address);

/// After plantBreakpoints(): makes the blocks whose offsets are in FD trap in every compile. Their
/// pages become this process's own, and lose their other breakpoints.
bool watchBlocks(int FD);

/// The offsets of the blocks that this process and its children reached since the last call, with
/// protocol::WatchedBit set for a watched one. Those get their breakpoints back.
std::vector<uint32_t> takeReachedBlocks();

} // namespace lanefuzz
