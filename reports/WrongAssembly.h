// The last part of a wrong-code finding's log: its assembly.
#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// What to append to the log: the lines of Wrong that differ from Right, which the compiler RightOn
/// made, or all of them if Right is empty.
std::string wrongAssemblyText(StringRef Wrong, StringRef Right, StringRef RightOn);

/// That part of a log, or empty.
StringRef wrongAssemblyIn(StringRef Log);

} // namespace lanefuzz
