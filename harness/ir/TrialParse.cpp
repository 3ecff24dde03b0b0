#include "harness/ir/TrialParse.h"

#include "harness/ir/Parse.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"

#include <csignal>

namespace lanefuzz {

/// Several times what ordinary IR of this size needs. Bitcode is about a tenth as long as its text.
static Limits limitsFor(StringRef IR) {
  uint64_t Megabytes = (IR.size() * (isBitcode(IR) ? 10 : 1)) >> 20;
  return {.Seconds = double(2 + Megabytes), .Memory = (512 + 64 * Megabytes) << 20};
}

Error trialParse(StringRef IR, const Twine &Name, const StopFlag *Stop) {
  Limits Bounds = limitsFor(IR);
  LF_TRY(Run, runSandboxed({.Args = {helperProgram("lanefuzz-parse")},
                            .Input = IR,
                            .Bounds = Bounds,
                            .Stop = Stop}));
  if (Run.succeeded())
    return Error::success();
  if (Run.How == Ending::TimedOut)
    return makeError(Name + ": reading it passes the limit of " + Twine(unsigned(Bounds.Seconds)) +
                     " s for IR of its size");
  if (StringRef(Run.Err).contains("out of memory") || StringRef(Run.Err).contains("bad_alloc"))
    return makeError(Name + ": reading it passes the limit of " + Twine(Bounds.Memory >> 20) +
                     " MB for IR of its size");
  if (Run.How == Ending::Exited && !Run.Out.empty())
    return makeError(Name + ": " + oneLine(Run.Out));
  if (Run.How == Ending::Signaled && Run.Code == SIGSEGV)
    return makeError(Name + ": LLVM's reader crashes on it: it is damaged, or a chain of " +
                     "metadata, types or constants passes the limit of " +
                     Twine(ParserStack >> 20) + " MB of stack");
  return makeError(
      Name + ": LLVM's reader gives up on it: " +
      oneLine(Run.Err.empty() ? "it is damaged" : StringRef(Run.Err).trim(), /*Width=*/300));
}

} // namespace lanefuzz
