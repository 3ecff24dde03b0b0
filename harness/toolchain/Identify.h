// Asks one compiler which LLVM it is.
#pragma once

#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

bool isELF(StringRef Path);

/// An llc, or a wrapper around one. Only a real llc gets the fast path: a worker on a wrapper's
/// library would bypass whatever the wrapper does.
Expected<Toolchain> identifyLlc(StringRef Path);

/// A libLLVM, or a linker script that stands for one.
Expected<Toolchain> identifyLibrary(StringRef Path);

/// A folder that has static archives in lib/, and neither an llc nor a libLLVM.
Expected<Toolchain> identifyArchives(StringRef Tree);

/// The version that TC gives when it is asked now.
Expected<std::string> currentVersion(const Toolchain &TC);

} // namespace lanefuzz
