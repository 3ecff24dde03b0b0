// Finds planted faults that some generated programs show. Most faults show in none, or in nearly
// all. A fault is tried in memory, in a few hundredths of a second, and need not be planted.
#pragma once

#include "bench/Plant.h"
#include "fuzz/explain/CureTester.h"

namespace lanefuzz::bench {

class ProgramPool {
public:
  /// Generates programs that TC gets right and that this CPU runs, and notes which of Jumps each
  /// one reaches.
  ProgramPool(const Toolchain &TC, ArrayRef<Fault> Jumps, Random &R);

  /// Programs that the fault breaks, out of a few that reach it. There are none if it seems to
  /// break over a twentieth of the pool, since such a fault would be noticed at once.
  std::vector<Case> brokenBy(const Fault &Planted);

  /// How a case that the fault breaks fails.
  Verdict failureOf(const Case &C, const Fault &Planted);

  bool passesWithoutFault(const Case &C);

  /// The only one of Faults that breaks C on its own. Null if none or several do, or if C fails
  /// without any.
  const Fault *blame(const Case &C, ArrayRef<Fault> Faults);

private:
  Oracle Judge;
  Probe Server;
  std::vector<CureTester> Programs;
  llvm::DenseMap<uint32_t, std::vector<size_t>> Reaching;
};

} // namespace lanefuzz::bench
