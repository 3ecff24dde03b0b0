// Known ways in which LLVM's code departs from the language reference. Each is so common that it
// would bury every other finding, so the interpreter can be asked to allow for it.
// Architecture::divergencesIn() says which of them a target has.
#pragma once

#include "harness/support/Error.h"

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
};

/// The narrowest first: a mismatch is put down to the first that explains it.
ArrayRef<DivergenceInfo> knownDivergences();

} // namespace lanefuzz::interp
