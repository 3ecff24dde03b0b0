// Whether a failure is the one that a report shows.
#pragma once

#include "harness/model/Outcome.h"
#include "harness/signature/Failure.h"

namespace lanefuzz {

enum class Likeness { Same, Different, CannotTell };

/// Different only if each of Reported shows enough to rule Seen out. A bare "Segmentation fault"
/// does not, and neither does an assertion, which a build without assertions runs past.
Likeness compareWithReported(const Outcome &Seen, ArrayRef<Failure> Reported);

} // namespace lanefuzz
