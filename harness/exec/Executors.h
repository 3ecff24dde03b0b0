// The executors that this machine has, and the choice among them.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// The variable that holds the value of --emulator, so that it reaches every child process:
///  - "auto" or nothing: this CPU, and Bochs for what it cannot run.
///  - "none": this CPU alone.
///  - "bochs", or the command of a user-mode emulator: that, and this CPU for what it cannot run.
inline constexpr const char *EmulatorVariable = "LANEFUZZ_EMULATOR";

/// One request at a time: make one a thread. Cheap to make, since an executor starts only when
/// those before it cannot run something.
class Executors {
public:
  /// Those that EmulatorVariable asks for.
  explicit Executors(const StopFlag *Stop = nullptr);
  /// Those that Choice, a value of EmulatorVariable, asks for.
  Executors(StringRef Choice, const StopFlag *Stop);
  /// In order of preference.
  explicit Executors(std::vector<std::unique_ptr<Executor>> All) : All(std::move(All)) {}

  /// The first that can run Code. The error says what is missing.
  Expected<Executor &> choose(const CompiledCode &Code);

  /// For callers that will run nothing: it leaves no emulator running. The first call may have to
  /// start one, so keep the object for further calls.
  bool canRun(const CompiledCode &Code);

  /// Null if there is none.
  Executor *emulator();

  /// One line with the cause and the remedy, if choose() has had to pass over an emulator that does
  /// not work. Otherwise empty.
  const std::string &emulatorProblem() const { return Problem; }

  /// The vector extensions of this machine's own CPU, sorted.
  static std::vector<std::string> nativeVectorFeatures();

private:
  std::vector<std::unique_ptr<Executor>> All;
  std::string Problem;
};

/// Whether Outcome::RanOn names an emulator.
bool isEmulator(StringRef RanOn);

/// Why an emulator does not work, with what to do about it.
std::string describeEmulatorFailure(const Executor &Emulator, Error Why);

} // namespace lanefuzz
