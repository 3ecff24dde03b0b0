#include "harness/runner/Optimizer.h"

#include "harness/model/RunLine.h"
#include "harness/toolchain/Launch.h"

namespace lanefuzz {

Expected<ProcessResult> runOpt(const Compiler &Tested, const Case &C, const CompileOptions &Options,
                               const StopFlag *Stop) {
  Toolchain AsOpt = Tested.toolchain();
  AsOpt.Llc = AsOpt.tool("opt");
  if (AsOpt.Llc.empty())
    return makeError("LLVM " + AsOpt.name() + " has no opt");
  SandboxedCommand Command = llcCommand(AsOpt, Tested.limits(), Options.Symbolize);
  llvm::append_range(Command.Args, optArgs(C.Tgt));
  Command.Args.emplace_back("-S");
  Command.Input = C.IR;
  Command.Stop = Stop;
  if (Options.Timeout > 0)
    Command.Bounds.Seconds = Options.Timeout;
  return runSandboxed(Command);
}

Case afterOpt(const Case &C, std::string Optimized) {
  Case Rest{std::move(Optimized), C.Tgt, C.Input};
  Rest.Tgt.OptFlags.clear();
  return Rest;
}

Expected<ProcessResult> optimizeAndCompile(Compiler &Tested, const Case &C,
                                           const CompileOptions &Options, const StopFlag *Stop) {
  if (!usesOpt(C.Tgt))
    return Tested.compile(C, Options);
  LF_TRY(Optimized, runOpt(Tested, C, Options, Stop));
  if (!Optimized.succeeded())
    return std::move(Optimized);
  LF_TRY(Compiled, Tested.compile(afterOpt(C, std::move(Optimized.Out)), Options));
  Compiled.Seconds += Optimized.Seconds;
  return std::move(Compiled);
}

} // namespace lanefuzz
