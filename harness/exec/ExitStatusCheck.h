// The check of a main whose right exit status comes from the user, and not from the interpreter.
#pragma once

#include "harness/exec/Failure.h"

namespace lanefuzz {

/// Reference is the interpreter's run of main, which need not have finished.
Expected<Outcome> checkExitStatus(Executor &Runner, const LinkedImage &Image,
                                  const interp::Run &Reference, uint8_t Right);

} // namespace lanefuzz
