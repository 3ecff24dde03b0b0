// What passes between the Worker class and the worker program. Uses nothing of LLVM's.
#pragma once

#include "harness/sandbox/Report.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <sys/socket.h>

namespace lanefuzz::protocol {

inline constexpr int SocketFD = FirstPassedFD;
/// With --coverage: the library's code with a breakpoint on every block that is not yet reached.
inline constexpr int CodeFD = FirstPassedFD + 1;
/// With --coverage: the offsets of the blocks that every compile reports anew, each a uint32_t.
inline constexpr int WatchedFD = FirstPassedFD + 2;
/// Set in the offset of such a block in a reply.
inline constexpr uint32_t WatchedBit = 1U << 31;

enum class Task : uint8_t {
  Object,
  Assembly,
  /// The text is intrinsic names, one to a line. The output is those that the library knows.
  FilterIntrinsics,
};

/// Followed by the triple, the CPU, the features and LLVM's options with spaces between them, each
/// ending in a NUL, and then the text.
struct CompileRequest {
  Task What = Task::Object;
  uint8_t OptLevel = 2;
  /// Values of LLVMRelocMode and LLVMCodeModel.
  uint8_t Relocation = 0, CodeModel = 0;
  bool VerifyMachineCode = false;
  double Seconds = 0;
  uint64_t Size = 0;
};

/// Followed by the output, and then by each newly reached block's offset as a uint32_t.
struct Reply {
  /// As from waitpid(), had the compile been a process of its own.
  int Status = 0;
  uint32_t Blocks = 0;
  uint64_t Size = 0;
  double Seconds = 0;
};

inline bool sendAll(int FD, const void *Data, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Count = send(FD, static_cast<const char *>(Data) + Done, Size - Done, MSG_NOSIGNAL);
    if (Count < 0 && errno != EINTR)
      return false;
    Done += Count < 0 ? 0 : Count;
  }
  return true;
}

inline bool receiveAll(int FD, void *Data, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Count = recv(FD, static_cast<char *>(Data) + Done, Size - Done, MSG_WAITALL);
    if (Count == 0 || (Count < 0 && errno != EINTR))
      return false;
    Done += Count < 0 ? 0 : Count;
  }
  return true;
}

} // namespace lanefuzz::protocol
