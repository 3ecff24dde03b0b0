// All that `lanefuzz explain` finds out about a failure. A finding keeps only the Explanation in
// it.
#pragma once

#include "harness/model/Explanation.h"
#include "harness/model/Outcome.h"

namespace lanefuzz {

/// How Explanation::Pass was found.
enum class PassEvidence {
  None,
  /// It was running when the compiler crashed or hung.
  WasRunning,
  /// The machine verifier first objects after it.
  Verifier,
  /// The IR after it means what the wrong code does, and the IR before it does not.
  Interpreter,
  /// Its output is the first that the best cure changes.
  Cure,
  /// The code is right until -opt-bisect-limit lets it run. It may only uncover a later pass's bug.
  Bisection,
  /// The IR is right when it starts, and no optional machine pass is needed. The bug is in this
  /// instruction selector or in a required pass after it.
  Elimination,
  /// It is a pass of opt, and the shortest start of the pipeline that fails ends with it.
  Optimizer,
};

/// A part of an explanation that could not be had.
struct ExplanationGap {
  enum Kind {
    /// There is no library to patch. Detail says why.
    NoFastPath,
    /// The failure does not repeat in the library, outside llc.
    OnlyInLlc,
    /// The bug is in opt, and only the backend can be patched.
    InOptimizer,
    /// The library names only the functions that it exports.
    NoSymbols,
    /// The library has no debug information.
    NoLines,
    /// There is no llc, so the passes cannot be examined.
    NoLlc,
    /// There is no opt beside the compiler.
    NoOpt,
    /// Steps were cut short.
    OutOfTime,
  } What;
  std::string Detail;
};

struct CodeLocation {
  std::string Function;
  /// Empty and zero where the build does not record them.
  std::string Source;
  uint64_t Line = 0;
};

struct FullExplanation {
  FailingCase Failing;
  /// Toolchain::name() of the compiler.
  std::string Compiler;
  Explanation Evidence;

  PassEvidence PassBasis = PassEvidence::None;
  /// A pass that the failure needs, and that is not to blame because the IR after it is right.
  std::string UncoveringPass;
  /// The best cure leaves ordinary programs alone. Any other would fix unrelated bugs too, so a
  /// finding does not keep it.
  bool CureIsNarrow = false;
  /// How many patches were tried.
  unsigned Trials = 0;
  /// The stacks of a crash and of the creation of a node that cannot be selected, innermost first.
  std::vector<CodeLocation> CrashFrames, NodeFrames;
  /// For a hang: the functions that go on making nodes, in turn.
  std::vector<CodeLocation> Loop;

  std::vector<std::string> PassingCPUs;
  /// The smallest changes of llc's flags that make the case pass, each of a different kind.
  struct FlagChange {
    std::vector<std::string> Removed, Added;
  };
  std::vector<FlagChange> Workarounds;
  std::vector<ExplanationGap> Gaps;
};

} // namespace lanefuzz
