// Makes a case readable for a release that is older, or newer, than the one that wrote it.
#pragma once

#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// Seen is what Judge made of C. If its release could not read C, this prints the IR in that
/// release's syntax, drops the features that the release does not know and the program does not
/// use, and judges again. It updates C and Seen, and returns a line for each change. A case that
/// the release can read is left alone, and so is a CPU or an intrinsic that the release lacks.
Expected<std::vector<std::string>> adaptToRelease(Oracle &Judge, Case &C, Outcome &Seen,
                                                  const JudgeOptions &Options);

} // namespace lanefuzz
