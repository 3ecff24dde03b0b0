// Our end of lanefuzz-probe, which compiles with patches and breakpoints in the library under test.
// An address is a distance from the library's load address.
#pragma once

#include "fuzz/explain/ProbeProtocol.h"
#include "harness/oracle/Oracle.h"
#include "harness/sandbox/Confined.h"

namespace lanefuzz {

struct ProbeOptions {
  /// The limit on processor time.
  double Seconds = 0;
  Emit Output = Emit::Object;
  ArrayRef<Cure> Cures;
  /// In any order.
  std::vector<uint32_t> Breakpoints;
  /// See probe::Request for these three.
  probe::Record Records = probe::Record::Address;
  double Delay = 0;
  bool FinalStack = false;
};

/// The addresses of frames, innermost first.
using Stack = std::vector<uint32_t>;

struct ProbeRun {
  /// A crash prints no stack dump here.
  ProcessResult Compile;
  /// The breakpoints, in the order in which they were first reached.
  std::vector<uint32_t> Reached;

  struct Event {
    uint64_t Argument;
    Stack Frames;
  };
  /// Oldest first. None has an empty stack.
  std::vector<Event> Events;
};

/// Starts its program at the first request, and again whenever that has gone.
class Probe {
public:
  /// For Like's compiler, which must have a library by the first request.
  explicit Probe(Oracle &Like)
      : Library(Like.toolchain().Library), Bounds(Like.compiler().limits()), Stop(Like.stopFlag()) {
  }

  /// Makes later compiles for Tgt quicker, and keeps LLVM's set-up out of their traces.
  Error warmUp(const Target &Tgt);
  /// Flags that the worker refuses are given to the library as its own options. Those that only llc
  /// defines are lost, so check that a failure repeats here before you rely on it.
  Expected<ProbeRun> run(const Case &C, ProbeOptions Options);

private:
  Error start();
  Expected<ProbeRun> exchange(const probe::Request &Head, StringRef Body, double Seconds);

  std::string Library;
  Limits Bounds;
  const StopFlag *Stop;
  std::unique_ptr<Confined> Process;
  Descriptor Socket;
  std::vector<Target> Warmed;
};

} // namespace lanefuzz
