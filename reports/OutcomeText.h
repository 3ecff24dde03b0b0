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

/// The title that a finding records for one of its hits. Empty where it would only be a guess that
/// the hit is that bug.
std::string titleOfHit(const Signature &Sig);

/// " (under bochs)" if an emulator ran the code, and otherwise nothing.
std::string whereRun(const Outcome &Seen);

} // namespace lanefuzz
