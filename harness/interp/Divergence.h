// Known ways in which LLVM's X86 code departs from the language reference. Each is so common that
// it would bury every other finding, so the interpreter can be asked to allow for it.
#pragma once

#include "harness/support/Error.h"

#include "llvm/ADT/StringSet.h"

namespace lanefuzz::interp {

enum Divergence : unsigned {
  BfloatFlush = 1 << 0,
  ConversionRoundsTwice = 1 << 1,
  HalfFmaRoundsTwice = 1 << 2,
  MoveQuietsNaN = 1 << 3,
  ExcessPrecision = 1 << 4,
  StrictBfloatCall = 1 << 5,
  BfloatFmaRoundsTwice = 1 << 6,
};

/// Divergences, or-ed together.
using DivergenceSet = unsigned;

struct DivergenceInfo {
  Divergence Which;
  /// Part of a signature: never reword it.
  StringRef Name;
  /// The cause, and upstream's position where it is known.
  StringRef Position;
  /// It shows only on a target with one of these. None means on any.
  std::vector<StringRef> Features;
  /// It shows only in code that calls a runtime helper with this in its name.
  StringRef Helper;
};

/// The narrowest first: a mismatch is put down to the first that explains it.
ArrayRef<DivergenceInfo> knownDivergences();

/// Those that can show in Object, which is compiled with Features.
DivergenceSet divergencesOn(const llvm::StringSet<> &Features, StringRef Object = {});

} // namespace lanefuzz::interp
