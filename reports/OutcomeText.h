// One outcome, in words.
#pragma once

#include "harness/model/Outcome.h"

namespace lanefuzz {

/// What to do or to know, such as "only compiled: this CPU lacks avx512f". May be empty.
std::string hintOf(const Outcome &Seen);

/// The title, or the hint where there is none.
std::string headlineOf(const Outcome &Seen);

/// All that one line can say after the verdict: what failed and what to do, or what was checked.
std::string summaryOf(const Outcome &Seen);

} // namespace lanefuzz
