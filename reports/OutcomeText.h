// One outcome, in words.
#pragma once

#include "harness/model/KeyEntry.h"
#include "harness/model/Outcome.h"

namespace lanefuzz {

/// What to do or to know, such as "only compiled: this CPU lacks avx512f". May be empty.
std::string hintOf(const Outcome &Seen);

/// The title, or the hint where there is none.
std::string headlineOf(const Outcome &Seen);

/// All that one line can say after the verdict: what failed and what to do, or what was checked.
std::string summaryOf(const Outcome &Seen);

/// The main entries of a key, for a title: "vector.compress of bfloat". Leaves out those that Said
/// names already. Empty if there are many.
std::string describeKey(ArrayRef<KeyEntry> Key, StringRef Said = {});

/// The title of a reduced failure. One such as "The compiler does not finish" does not say on what,
/// so it gets the operations in Key.
std::string titleWithKey(const Outcome &Failure, ArrayRef<KeyEntry> Key);

/// The title that a finding records for one of its hits. Empty where it would only be a guess that
/// the hit is that bug.
std::string titleOfHit(const Signature &Sig);

/// " (under bochs)" if an emulator ran the code, and otherwise nothing.
std::string whereRun(const Outcome &Seen);

} // namespace lanefuzz
