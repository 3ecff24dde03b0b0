// Finds the first pass after which the code is wrong.
#pragma once

#include "fuzz/explain/CureTester.h"
#include "harness/model/FullExplanation.h"

namespace lanefuzz {

/// Such as "Peephole Optimizations" and "peephole-opt". Which of the two -opt-bisect-limit prints
/// depends on the release.
struct PassName {
  std::string Title, Argument;

  bool is(StringRef Name) const { return !Name.empty() && (Name == Title || Name == Argument); }
};

struct WrongPass {
  std::string Name;
  PassEvidence Basis = PassEvidence::None;
  /// As FullExplanation::UncoveringPass.
  std::string Uncovering;
  /// The IR was shown to be right when instruction selection starts.
  bool IRIsRight = false;
};

/// What llc alone can show. HangSeconds is the time after which the compile is known to be stuck.
Expected<WrongPass> findWrongPass(Oracle &Judge, const FailingCase &Failing,
                                  const JudgeOptions &Judging, double HangSeconds);

/// The first pass whose output the cure changes. Empty if only the emitted code differs, or if
/// that is before the pass Needed: such a cure may only take away the input on which Needed fails.
Expected<PassName> firstPassChangedBy(const Cure &Patch, CureTester &Subject, StringRef Needed);

} // namespace lanefuzz
