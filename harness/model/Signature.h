#pragma once

#include "harness/model/Verdict.h"

#include <string>

namespace lanefuzz {

/// What makes two failures "the same". Empty for Verdict::Ok.
struct Signature {
  /// One line that holds across builds: the verdict, the pass, and the message without addresses
  /// or lane counts (else named frames). Reduction, sweeps, `regress` and --known compare this.
  std::string Text;
  /// One line for people, in the compiler's own words: "Cannot select: v16f32 = fp_extend".
  std::string Title;
  /// Coarser than Text; yields are counted in kinds. The message without numbers and types; the
  /// root node of "Cannot select"; pass and first LLVM frame of a signal; "hang" for all hangs.
  std::string Kind;
  /// The pass that was running or is to blame, if known.
  std::string Pass;
  /// Library offsets that tell failures with one Text apart. Valid within one build only.
  std::string Site;
  /// Text is known to cover many bugs ("Do not know how to split", a hang, wrong code).
  bool Broad = false;

  /// A known divergence is one finding, whatever the program is.
  bool isDivergence(Verdict Result) const { return Result == Verdict::WrongCode && !Broad; }

  bool operator==(const Signature &Other) const { return Text == Other.Text; }
};

} // namespace lanefuzz
