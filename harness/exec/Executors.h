// The executors that this machine has, and the choice among them.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// One request at a time: make one a thread. Cheap to make, since executors start at their first
/// run.
class Executors {
public:
  /// This machine's.
  explicit Executors(const StopFlag *Stop = nullptr);
  /// In order of preference.
  explicit Executors(std::vector<std::unique_ptr<Executor>> All) : All(std::move(All)) {}

  /// The first that can run Code. The error says what is missing.
  Expected<Executor &> choose(const CompiledCode &Code);

  bool canRun(const CompiledCode &Code) { return !llvm::errorToBool(choose(Code).takeError()); }

  /// The vector extensions of this machine's own CPU, sorted.
  static std::vector<std::string> nativeVectorFeatures();

private:
  std::vector<std::unique_ptr<Executor>> All;
};

} // namespace lanefuzz
