// What can be said of a user's input beyond its verdict.
#pragma once

#include "harness/triage/Culprit.h"

namespace lanefuzz {

/// Whether Seen is the failure that the report's own text shows. Empty if that cannot be told.
std::string comparisonText(const Outcome &Seen, ArrayRef<Failure> Reported);

/// Adds comparisonText() to the hint of a bug, and what a crash on reading MIR means.
void annotate(Outcome &Seen, const Target &Tgt, ArrayRef<Failure> Reported);

/// "program", "optimizer" or "backend". Empty if it is not known.
StringRef culpritName(const Culprit &Found);

/// A sentence on whose bug it is. Empty if it is not known.
std::string culpritText(const Culprit &Found);

} // namespace lanefuzz
