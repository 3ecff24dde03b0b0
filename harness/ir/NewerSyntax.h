// The syntax of LLVM 23 and later, which the LLVM that we link neither reads nor prints.
#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// The first release that reads `float +inf` and `half f0x3C01`. Its release notes announce that
/// the old hexadecimal forms, such as `half 0xH3C01`, will be removed.
inline constexpr unsigned FirstWithNewFloatLiterals = 23;

/// IR, which a newer release printed, in words that our parser knows. Every line keeps its number.
/// Attributes and flags that only promise something are dropped, and a byte type becomes an
/// integer type. What has no older spelling is left as it is, for the parser to refuse.
std::string fromNewerSyntax(StringRef IR);

/// IR, which we printed, with each old hexadecimal float in its new form.
std::string withNewFloatLiterals(StringRef IR);

} // namespace lanefuzz
