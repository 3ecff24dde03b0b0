#include "harness/runner/Compiler.h"

#include "harness/runner/HealthCheck.h"
#include "harness/runner/Worker.h"
#include "harness/support/Files.h"
#include "harness/toolchain/Launch.h"

#include "llvm/Support/FileSystem.h"

namespace lanefuzz {

Compiler::Compiler(Toolchain TC, Limits Bounds, const StopFlag *Stop)
    : TC(std::move(TC)), Bounds(Bounds), Stop(Stop),
      Health(std::make_unique<HealthCheck>(this->TC)) {
  if (!this->TC.Library.empty())
    Warm = std::make_unique<Worker>(this->TC.Library, Bounds, Stop);
}

Compiler::~Compiler() = default;

Error Compiler::trace(PatchedCode Code) {
  return Warm ? Warm->trace(std::move(Code)) : makeError(TC.NoFastPath);
}

std::vector<uint32_t> Compiler::takeBlocks() {
  return Warm ? Warm->takeBlocks() : std::vector<uint32_t>();
}

ArrayRef<uint32_t> Compiler::watchedBlocks() const {
  return Warm ? Warm->watchedBlocks() : ArrayRef<uint32_t>();
}

Expected<ProcessResult> Compiler::runLlc(const Case &C, const CompileOptions &Options,
                                         double Seconds) const {
  LF_TRY(Scratch, ScratchFolder::create());
  bool IsObject = Options.Output == Emit::Object;
  // Names without a folder keep the scratch path out of the object and the log.
  std::string Input = "input.ll", Output = !scratchIsWritable() ? "-"
                                           : IsObject           ? "output.o"
                                                                : "output.s";
  LF_CHECK(writeFile(Scratch.path(Input), C.IR));

  SandboxedCommand Command = llcCommand(TC, Bounds, Options.Symbolize);
  Command.Scratch = Scratch.path();
  Command.Stop = Stop;
  Command.Bounds.Seconds = Seconds;
  llvm::append_range(Command.Args, C.Tgt.args());
  llvm::append_values(Command.Args, IsObject ? "-filetype=obj" : "-filetype=asm", Input, "-o",
                      Output);
  LF_TRY(Result, runSandboxed(Command));
  if (Result.succeeded() && llvm::sys::fs::exists(Scratch.path(Output)))
    LF_CHECK(readFile(Scratch.path(Output)).moveInto(Result.Out));
  return std::move(Result);
}

Expected<ProcessResult> Compiler::compile(const Case &C, const CompileOptions &Options) {
  Expected<ProcessResult> Result = run(C, Options);
  // A changed file is the cause of whatever else went wrong.
  if (Error Changed = Health->checkFiles()) {
    llvm::consumeError(Result.takeError());
    return Changed;
  }
  return Result;
}

Expected<ProcessResult> Compiler::run(const Case &C, const CompileOptions &Options) {
  double Seconds = Options.Timeout > 0 ? Options.Timeout : Bounds.Seconds;
  auto What = Options.Output == Emit::Object ? protocol::Task::Object : protocol::Task::Assembly;
  std::string Foreign = Worker::foreignFlag(C.Tgt);
  if (Warm && Foreign.empty() && !Options.Fresh && !Options.Symbolize)
    return Warm->run(What, C.Tgt, C.IR, Seconds);
  if (!TC.Llc.empty()) {
    LF_TRY(Result, runLlc(C, Options, Seconds));
    LF_CHECK(Health->checkLlc(C, Options.Output, Result, [&](const Case &Earlier, Emit Output) {
      return runLlc(Earlier, {.Output = Output}, Bounds.Seconds);
    }));
    return std::move(Result);
  }
  if (!Foreign.empty())
    return makeError("the flag " + Foreign + " needs an llc, and " + TC.Library + " has none");
  return Worker(TC.Library, Bounds, Stop, Options.Symbolize).run(What, C.Tgt, C.IR, Seconds);
}

} // namespace lanefuzz
