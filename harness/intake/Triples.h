// Which architecture a report is about, when it names no triple.
#pragma once

#include "harness/model/Target.h"

namespace lanefuzz {

/// The triple that a line points to: by a tag such as "[RISCV]", clang's "Target:" line, the
/// name of a pass or a node, or an #include. Empty if there is none.
std::string tripleMentionedIn(StringRef Line);

/// The first triple that a title spells out, such as "aarch64-unknown-none", or "".
std::string tripleSpelledIn(StringRef Title);

/// In a title, the name of a backend needs no brackets.
std::string tripleOfTitle(StringRef Title);

/// The triple that clang's -march or -mcpu among Flags belongs to, unless it is the default one.
std::string tripleOfClangFlags(ArrayRef<std::string> Flags);

bool hasDefaultArchitecture(StringRef Triple);

/// Gives Tgt a triple if it has none and the module's intrinsics, its own CPU and features, or
/// Mentioned point away from the default. Adds a line to Repairs if so.
void inferTriple(StringRef IR, StringRef Mentioned, Target &Tgt, std::vector<std::string> &Repairs);

} // namespace lanefuzz
