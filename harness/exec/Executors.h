// The executors that this machine has, and the choice among them.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

#include <map>

namespace lanefuzz {

class Architecture;

/// The variable that holds the value of --emulator, so that it reaches every child process:
///  - "auto" or nothing: this CPU, and Bochs for what it cannot run.
///  - "none": this CPU alone.
///  - "bochs", or the command of a user-mode emulator: that, and this CPU for what it cannot run.
///
/// Unless the value is "none", code for another architecture runs under QEMU, or else under the
/// command if the name of its program has that architecture's name in it.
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

  /// One executor for each vector length that Code allows, shortest first. Empty if what Code does
  /// cannot depend on the length. Call it only after choose() has succeeded.
  std::vector<Executor *> forEachVectorLength(const CompiledCode &Code);
  /// Those for one architecture, in order of preference.
  ArrayRef<std::unique_ptr<Executor>> of(const Architecture &Arch);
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
  /// Those for other architectures than this machine's.
  std::map<const Architecture *, std::vector<std::unique_ptr<Executor>>> Foreign;
  std::string Problem;
};

/// Whether Outcome::RanOn names an emulator.
bool isEmulator(StringRef RanOn);

/// Why an emulator does not work, with what to do about it.
std::string describeEmulatorFailure(const Executor &Emulator, Error Why);

} // namespace lanefuzz
