// Identifying a compiler takes 0.1 s, or seconds if its archives must be linked, and many commands
// want every release. So the answers are kept in the cache folder.
#pragma once

#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

/// The toolchain that Identify gave for Path, unless one of its Files or of Archives has changed
/// since. Then Identify is called again.
Expected<Toolchain> withIdentityCache(StringRef Path, ArrayRef<std::string> Archives,
                                      llvm::function_ref<Expected<Toolchain>()> Identify);

} // namespace lanefuzz
