// Users' own IR as programs to mutate.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/model/Case.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// The .ll and .bc files at or below Path, sorted. It is an error if there are none.
Expected<std::vector<std::string>> findSeeds(StringRef Path);

/// A case for each function of a file for Arch, with what that function refers to: a whole test
/// file or translation unit would be too slow to mutate. Only flags that the worker takes are kept.
Expected<std::vector<Case>> loadSeed(StringRef Path, const Architecture &Arch,
                                     const StopFlag *Stop);

/// A corpus may come from elsewhere, so its RUN lines get only the flags that we write ourselves.
Error checkStoredFlags(const Target &Tgt);

} // namespace lanefuzz
