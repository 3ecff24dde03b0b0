// An issue for LLVM's tracker, ready for a person to check and file. What a maintainer needs comes
// first: what is wrong, the function and its command, the releases, the suspect, and C that shows
// it. The driver, the trace and the bug's other findings are folded.
#pragma once

#include "harness/bugs/Bug.h"
#include "harness/store/Store.h"

namespace lanefuzz {

/// Plain text, such as "[X86] Cannot select: v8bf16 = sint_to_fp with -mcpu=znver4".
std::string issueTitle(const Finding &F);

/// The draft of a finding on its own, as report.md holds it.
std::string issueDraft(const Finding &F, StringRef Test, StringRef Log, bool FoundByFuzzer = true);

/// The draft of a bug, with all that is known of it now: rechecks, explanations, other findings.
Expected<std::string> bugDraft(const Store &Campaign, const Bug &Of);

/// What a reader must know before trusting or filing F, in plain sentences: that it was only seen
/// under an emulator, or what upstream says of it. Often empty.
std::string caveats(const Finding &F, bool OnlyEmulated);

} // namespace lanefuzz
