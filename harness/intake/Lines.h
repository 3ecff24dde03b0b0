// Bytes as lines, in constant memory.
#pragma once

#include "harness/support/Error.h"
#include "harness/support/Stop.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lanefuzz {

/// Gets a line without its LF, CRLF or CR, and its number. Each piece of a line longer than
/// LongestLine has that line's number.
using LineSink = llvm::function_ref<void(StringRef Line, uint64_t Number)>;

/// Name is for the error that says that the text is empty or is UTF-16.
Error forEachLine(StringRef Text, StringRef Name, LineSink Sink);

/// The same for a file, or for standard input if Path is "-".
Error forEachLineOfFile(StringRef Path, LineSink Sink, const StopFlag *Stop = nullptr);

/// What messages call Path.
inline StringRef inputName(StringRef Path) { return Path == "-" ? "standard input" : Path; }

} // namespace lanefuzz
