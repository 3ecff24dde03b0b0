// The IR of the source in a file, a report or one of clang's crash bundles.
#pragma once

#include "harness/intake/Report.h"

namespace lanefuzz {

/// Runs the front end on the source that Read, which is of the file Path, holds or points to. There
/// is one module for each of its commands, and none if there is no source. For a language that
/// lanefuzz has no front end for, the error says how to get the IR.
Expected<std::vector<PastedModule>> compileSource(const Report &Read, StringRef Path,
                                                  ArrayRef<std::string> UserFlags,
                                                  const FrontEndOptions &Tools);

} // namespace lanefuzz
