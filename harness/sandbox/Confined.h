// A sandboxed program that is still running. Most callers want runSandboxed().
#pragma once

#include "harness/sandbox/Sandbox.h"
#include "harness/support/Process.h"

#include <memory>

namespace lanefuzz {

/// What a program gets that others do not.
struct SandboxExtras {
  /// If not negative, its standard output, which is then neither collected nor limited.
  int Output = -1;
  /// A device that it may write to, besides /dev/null.
  std::string Device;
};

class Confined {
public:
  /// A time limit of zero means none. Passed become the program's FirstPassedFD and up.
  static Expected<std::unique_ptr<Confined>> start(const SandboxedCommand &Command,
                                                   ArrayRef<int> Passed = {},
                                                   const SandboxExtras &Extras = {});
  /// Ends the program and all that it started.
  ~Confined();

  /// Collects the program's output until FD can be read (true), the output is too much, or Seconds
  /// of real time have passed. An error means that Stop was set.
  Expected<bool> waitFor(int FD, double Seconds = 1e9);
  /// Waits for the program's end.
  Expected<ProcessResult> finish();
  /// Its standard error since the last call.
  std::string takeErr();
  /// For a program that has closed its connection: the line of its standard error that follows
  /// Heading, or else the last.
  std::string lastWords(StringRef Heading = {});

private:
  void collect();

  std::string Program;
  uint64_t OutputLimit = 0, ErrBytes = 0;
  const StopFlag *Stop = nullptr;
  pid_t Launcher = 0;
  Descriptor Lifeline, OutPipe, ErrPipe;
  std::string Out, Err;
};

/// Whether a sandboxed program can write to its scratch folder. That takes Landlock; without it,
/// it can write to no file at all.
bool scratchIsWritable();

/// Fills in how a process ended from its status as waitpid() gives it.
void setEnding(ProcessResult &Result, int Status);

} // namespace lanefuzz
