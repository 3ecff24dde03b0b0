// Compiles cases with the LLVM under test, always in a sandboxed child.
#pragma once

#include "harness/model/Case.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/toolchain/Toolchain.h"

#include <memory>

namespace lanefuzz {

class HealthCheck;
class Worker;

enum class Emit { Object, Assembly };

struct CompileOptions {
  Emit Output = Emit::Object;
  /// Use a fresh llc (a fresh worker, where there is no llc) and not the warm worker.
  bool Fresh = false;
  /// Name the frames of a crash's stack dump. That makes a crash several times slower.
  bool Symbolize = false;
  /// Replaces the limit on processor time, if not zero.
  double Timeout = 0;
};

/// A copy of a libLLVM's code with breakpoints in it. See fuzz/coverage.
struct PatchedCode {
  int FD = -1;
  /// Where it belongs, from the library's load address.
  uint64_t Address = 0;
  /// The offsets of blocks to report for every compile that reaches them, and not only the first.
  std::vector<uint32_t> Watched;
};

/// One compile at a time: make one Compiler a thread.
class Compiler {
public:
  Compiler(Toolchain TC, Limits Bounds, const StopFlag *Stop = nullptr);
  ~Compiler();

  /// Out is the object or assembly and Err the log. A failure of the compiler on this case is a
  /// result. An error is a CompilerError, a fault of ours, or a stop.
  Expected<ProcessResult> compile(const Case &C, const CompileOptions &Options = {});

  /// Makes the warm worker run Code in place of the library's own. Fails where it cannot.
  Error trace(PatchedCode Code);
  /// The offsets in that code of the breakpoints that compiles have hit since the last call.
  std::vector<uint32_t> takeBlocks();
  /// The watched blocks that the warm worker's last compile reached.
  ArrayRef<uint32_t> watchedBlocks() const;

  const Toolchain &toolchain() const { return TC; }
  const Limits &limits() const { return Bounds; }

private:
  Expected<ProcessResult> run(const Case &C, const CompileOptions &Options);
  Expected<ProcessResult> runLlc(const Case &C, const CompileOptions &Options,
                                 double Seconds) const;

  Toolchain TC;
  Limits Bounds;
  const StopFlag *Stop;
  std::unique_ptr<HealthCheck> Health;
  std::unique_ptr<Worker> Warm;
};

} // namespace lanefuzz
