// What is said of emulators: which ran a finding, and what this machine's can do.
#pragma once

#include "harness/exec/Executors.h"
#include "harness/store/Records.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// Whether the failure was seen under an emulator, and never on a real CPU. Given a StoredFinding,
/// its rechecks count too.
bool onlyEmulated(const Finding &F);
bool onlyEmulated(const StoredFinding &F);

/// A sentence for a finding that is onlyEmulated().
std::string emulationCaveat(const Finding &F);

/// What an emulator adds to this CPU.
struct EmulatorSurvey {
  /// Empty if none is wanted.
  std::string Name;
  /// Why it cannot be used, if it cannot.
  std::string Problem;
  /// The vector extensions that it has and this CPU lacks.
  std::vector<std::string> Features;
  std::vector<ExecutorFault> Faults;

  /// Starts the emulator and runs its probes.
  static EmulatorSurvey of(Executors &Machines);
  /// The same for the emulator of each other architecture.
  static std::vector<EmulatorSurvey> ofOtherArchitectures(Executors &Machines);
  std::string text() const;
  llvm::json::Value json() const;
};

} // namespace lanefuzz
