// What the releases did with one finding, in a few words.
#pragma once

#include "harness/model/Finding.h"

namespace lanefuzz {

/// Whether the compiler is a snapshot of LLVM's main branch.
bool isMain(const ReleaseResult &R);

/// "passes", "fails", "fails in another way: TITLE" or "not judged: unsupported".
std::string resultText(const ReleaseResult &R);

/// The major releases that fail, and what the one before does where that is known:
/// "20-main (19 passes)", "16, 22 (21 differs)".
std::string failingReleases(ArrayRef<ReleaseResult> Releases);

/// A sentence on what main does, or that it was not tried.
std::string mainSentence(ArrayRef<ReleaseResult> Releases);

} // namespace lanefuzz
