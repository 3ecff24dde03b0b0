// The step before llc, for a case that has flags for opt.
#pragma once

#include "harness/runner/Compiler.h"

namespace lanefuzz {

/// Runs the tested LLVM's opt on the case, in the sandbox. Out is the IR as text. It is an error if
/// that LLVM has no opt.
Expected<ProcessResult> runOpt(const Compiler &Tested, const Case &C, const CompileOptions &Options,
                               const StopFlag *Stop);

/// The case that is left for llc once opt has made Optimized of C.
Case afterOpt(const Case &C, std::string Optimized);

/// Compiler::compile, after opt if the case asks for it. If opt fails, the result is opt's.
Expected<ProcessResult> optimizeAndCompile(Compiler &Tested, const Case &C,
                                           const CompileOptions &Options, const StopFlag *Stop);

} // namespace lanefuzz
