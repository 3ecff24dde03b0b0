// Runs programs that may do anything: with limits on time, memory and output, no core files, no
// network, no writes outside one folder, and no process left behind. Needs no root, uses no shell.
#pragma once

#include "harness/support/Error.h"
#include "harness/support/Stop.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct Limits {
  /// Processor seconds, so that a busy machine does not look like a hang. A program that sleeps for
  /// this long is ended too.
  double Seconds = 10;
  /// Bytes of data.
  uint64_t Memory = uint64_t(4) << 30;
  /// Bytes on standard output, and in any one file.
  uint64_t Output = uint64_t(256) << 20;
};

enum class Ending { Exited, Signaled, TimedOut, TooMuchOutput };

struct ProcessResult {
  Ending How = Ending::Exited;
  /// The exit code or the signal.
  int Code = 0;
  std::string Out;
  /// Standard error; its first and last half megabyte, if there is more.
  std::string Err;
  double Seconds = 0;

  bool succeeded() const { return How == Ending::Exited && Code == 0; }
};

struct SandboxedCommand {
  /// The program's path, then its arguments.
  std::vector<std::string> Args;
  /// Standard input.
  StringRef Input;
  /// The working and temporary folder, and the only one that can be written to. None if empty.
  std::string Scratch;
  /// "NAME=value", added to ours.
  std::vector<std::string> Environment;
  Limits Bounds;
  const StopFlag *Stop = nullptr;
};

/// An error means that the program could not be started, or that Stop was set.
Expected<ProcessResult> runSandboxed(const SandboxedCommand &Command);

} // namespace lanefuzz
