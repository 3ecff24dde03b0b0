// A guard is a test of code that compiles right today. lit only compiles it, and `lanefuzz regress`
// also runs each of its functions.
#pragma once

#include "harness/intake/Input.h"

namespace lanefuzz {

/// The test has a RUN line for each of Loaded's cases, which must all have the same IR. If Function
/// is not empty, it keeps only that function and those that it uses.
Expected<std::string> writeGuard(const Input &Loaded, StringRef Function = {});

} // namespace lanefuzz
