// Our end of the worker program, which compiles through a libLLVM's C API.
#pragma once

#include "harness/runner/Compiler.h"
#include "harness/runner/Protocol.h"
#include "harness/sandbox/Confined.h"

namespace lanefuzz {

/// Starts its program at the first request, and again whenever that has gone.
class Worker {
public:
  Worker(std::string Library, Limits Bounds, const StopFlag *Stop, bool Symbolize = false)
      : Library(std::move(Library)), Bounds(Bounds), Stop(Stop), Symbolize(Symbolize) {}

  /// The first flag of Tgt that only llc takes, or empty.
  static std::string foreignFlag(const Target &Tgt);

  /// The bytes that ask for a compile. Flags that only llc takes are left out.
  static std::string request(protocol::Task What, const Target &Tgt, StringRef Text,
                             double Seconds);

  Expected<ProcessResult> run(protocol::Task What, const Target &Tgt, StringRef Text,
                              double Seconds);

  /// See Compiler::trace().
  Error trace(PatchedCode Patched);
  std::vector<uint32_t> takeBlocks() { return std::exchange(Blocks, {}); }
  ArrayRef<uint32_t> watchedBlocks() const { return Watched; }

private:
  Error start();
  /// Empty if the program has gone, or has not answered in Seconds of real time.
  Expected<std::optional<ProcessResult>> receive(double Seconds);

  std::string Library;
  Limits Bounds;
  const StopFlag *Stop;
  bool Symbolize;
  std::optional<PatchedCode> Code;
  std::unique_ptr<Confined> Process;
  Descriptor Socket;
  /// The options of LLVM that the last request set for the whole process.
  std::string Options;
  std::vector<uint32_t> Blocks, Watched;
};

} // namespace lanefuzz
