#pragma once

#include "harness/model/Verdict.h"

#include <string>

namespace lanefuzz {

/// Message without what LLVM rewords from release to release: case, spacing and punctuation. The
/// operators that tell one assertion's condition from another's stay.
std::string canonicalWording(StringRef Message);

/// What makes two failures "the same". Empty for Verdict::Ok.
struct Signature {
  /// One line that holds across builds: the verdict, the pass, and the message without addresses
  /// or lane counts (else named frames). It is shown and stored; compare id() instead.
  std::string Text;
  /// One line for people, in the compiler's own words: "Cannot select: v16f32 = fp_extend". Only
  /// reports/ reads it.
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
  /// What the message is about: the intrinsic or root node that cannot be selected
  /// ("llvm.aarch64.neon.udot", "fp_extend"), or the opcode that the machine verifier rejects.
  std::string Operation;
  /// The innermost frame of a fatal signal: a function's name, or an offset.
  std::string Frame;

  /// Equal for two failures exactly when they have one signature.
  std::string id() const { return canonicalWording(Text); }
  bool sameKind(const Signature &Other) const {
    return canonicalWording(Kind) == canonicalWording(Other.Kind);
  }
  /// A known divergence is one finding, whatever the program is.
  bool isDivergence(Verdict Result) const { return Result == Verdict::WrongCode && !Broad; }

  bool operator==(const Signature &Other) const { return Text == Other.Text || id() == Other.id(); }
};

} // namespace lanefuzz
