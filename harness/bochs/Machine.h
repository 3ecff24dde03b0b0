// How lanefuzz talks to the guest that Bochs runs.
//
// Each message of harness/executor/Protocol.h is put at the start of the machine's disk, a file in
// memory that lanefuzz maps. Bochs copies what the guest writes to ConsolePort to its standard
// output, which is a pipe with room for one write. The guest writes ReplyIsReady, which lanefuzz
// sees and leaves there, and then Waiting, which blocks Bochs. So Bochs uses no processor time
// until lanefuzz has put a request on the disk and empties the pipe.
#pragma once

#include <cstdint>

namespace lanefuzz::bochs {

inline constexpr uint64_t SectorSize = 512;
inline constexpr uint16_t ConsolePort = 0xe9;
/// Booted is written once, and ends the text that Bochs itself prints.
inline constexpr char Booted = 1, ReplyIsReady = 2, Waiting = 3;
/// Added to the size that starts a reply. It tells a reply from the request that a Bochs which
/// has died leaves on the disk.
inline constexpr uint64_t ReplyMark = 1ULL << 63;

} // namespace lanefuzz::bochs
