#pragma once

#include "harness/support/Clock.h"

namespace lanefuzz {

/// A limit on real time, for work that can give a partial answer.
class Deadline {
public:
  explicit Deadline(double Seconds) : Seconds(Seconds) {}

  bool passed() const { return Started.seconds() >= Seconds; }
  /// A deadline for one step, which gets this share of the time that is left.
  Deadline share(double Share) const { return Deadline(Share * (Seconds - Started.seconds())); }

private:
  Stopwatch Started;
  double Seconds;
};

} // namespace lanefuzz
