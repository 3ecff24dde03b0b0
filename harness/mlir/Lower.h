// MLIR down to LLVM IR, with the mlir-opt and mlir-translate of the toolchain under test.
#pragma once

#include "harness/model/Outcome.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

/// A function with this attribute gets a bare pointer for each memref, as a kernel must.
inline constexpr const char *MLIRKernelAttribute = "lanefuzz.kernel";

struct Lowering {
  /// The LLVM IR, with the target that the MLIR came with. Unset if MLIR failed.
  std::optional<Case> Lowered;
  /// If MLIR failed, how. The backend never ran. A crash or hang of MLIR is a bug with the
  /// tool's name in its signature; an operation left unlowered is Unsupported; a program that does
  /// not parse or verify is InvalidIR.
  Outcome Failure;
};

/// Holds no process and no changing state, so threads may share one.
class MLIRLowerer {
public:
  /// The error says what to install if TC has no MLIR tools.
  static Expected<MLIRLowerer> create(const Toolchain &TC, Limits Bounds,
                                      const StopFlag *Stop = nullptr);

  /// Program.IR is MLIR. An error is a fault of ours, or a stop.
  Expected<Lowering> lower(const Case &Program) const;

  /// One result for each program. Starting the tools costs as much as lowering tens of programs, so
  /// they are started once unless some program fails. Either all programs are kernels or none is.
  Expected<std::vector<Lowering>> lowerAll(ArrayRef<Case> Programs) const;

private:
  MLIRLowerer() = default;
  Expected<ProcessResult> run(const std::string &Tool, std::vector<std::string> Flags,
                              StringRef Text) const;
  /// The text of the LLVM IR as one case, or the failure.
  Expected<Lowering> lowerText(StringRef Text) const;

  std::string Opt, Translate;
  unsigned Major = 0;
  Limits Bounds;
  const StopFlag *Stop = nullptr;
};

} // namespace lanefuzz
