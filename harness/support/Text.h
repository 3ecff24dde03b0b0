// Small conversions between values and the text that users read and write.
#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// "90", "90s", "500ms", "10m", "1.5h" or "2d", as seconds.
Expected<double> parseDuration(StringRef Text);

/// "512M" or "4G", as bytes. A bare number is in megabytes.
Expected<uint64_t> parseSize(StringRef Text);

/// Valid UTF-8 with no control character but newline and tab: safe for a terminal and for JSON.
std::string printable(StringRef Text);

/// Text as one printable line of at most Width characters, ending in "..." if it was cut.
std::string oneLine(StringRef Text, size_t Width = SIZE_MAX);

/// The words of a command, each quoted as far as sh and lit need to take it as it is.
std::string quoteWords(ArrayRef<std::string> Words);

/// Sixteen hex digits that are the same on every machine and in every release.
std::string stableHash(StringRef Text);

/// "1 finding", "2 findings".
std::string counted(uint64_t Count, StringRef Noun);

} // namespace lanefuzz
