// The parts of a compiler's log that a maintainer reads.
#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// The first failure's message with the first lines of what follows it, such as the tree of
/// "Cannot select". Empty for a bare signal.
std::string failureMessage(StringRef Log);

/// Log without the request for a bug report, addresses, paths, and the frames that every trace has:
/// the signal handler and abort above, the pass manager and main below.
std::string withoutGenericFrames(StringRef Log);

} // namespace lanefuzz
