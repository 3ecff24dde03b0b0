// The ways in which compilers report a failure. A new one is a row in Formats.cpp and a raw log in
// fixtures/.
#pragma once

#include "harness/signature/Failure.h"
#include "harness/signature/Pattern.h"

namespace lanefuzz {

struct Format {
  enum Trait : unsigned {
    /// It only introduces a message: the rest of the line, unless another row matches there.
    Prefix = 1,
    /// It continues the failure before it, as a stack dump does. It starts a failure only if none
    /// is open.
    Sequel = 2,
    /// The message is on an earlier line.
    MessageAbove = 4,
    /// The message names a signal.
    NamesSignal = 8,
    /// It looks like a failure and is none.
    Harmless = 16,
  };

  Form Shape;
  /// Its groups, joined by ": ", are the message.
  StringRef Source;
  unsigned Traits = 0;
};

struct FormatMatch {
  const Format *Row;
  /// The part of the line that it covers.
  size_t Begin, End;
  std::string Message;
};

ArrayRef<Format> allFormats();

/// The leftmost match in Line at From or later. Of two at one place, the earlier row wins.
std::optional<FormatMatch> findFormat(StringRef Line, size_t From);

} // namespace lanefuzz
