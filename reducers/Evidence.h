// What an issue needs besides the test, gathered while the compiler is at hand.
#pragma once

#include "harness/model/Finding.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz {

/// Records in F where its LLVM came from, and C that shows the bug. A hang gets its time limit, and
/// its stack in the failure's log. Wrong code gets its assembly there, beside that of the nearest
/// of Others that F.Releases shows to be right. What cannot be had is left out.
void gatherEvidence(Finding &F, FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
                    bool LookForC);

} // namespace lanefuzz
