#pragma once

#include "harness/bugs/Bug.h"

namespace lanefuzz {

/// Gives each bug its status and reasons, and sorts the bugs, and the findings of each, by what a
/// maintainer would fix first. How often the fuzzer hit them does not count.
void rank(std::vector<Bug> &Bugs);

} // namespace lanefuzz
