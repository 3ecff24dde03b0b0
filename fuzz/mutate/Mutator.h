// Changes programs by their structure, for the guided engine.
#pragma once

#include "fuzz/gen/Generator.h"

namespace lanefuzz {

/// A program that verifies and misuses no intrinsic stays so, and the changes avoid undefined
/// behaviour. A user's function gains three pointer parameters for new operations to load from and
/// store to. Both calls obey the generator's options, and depend on their arguments alone. After
/// either returns false, P is of no use.
class Mutator {
public:
  /// Programs stop growing at about this many instructions; larger ones shrink.
  static constexpr unsigned MaxInstructions = 200;

  /// Gen must outlive the mutator.
  explicit Mutator(const Generator &Gen) : Gen(Gen) {}

  /// Makes a few changes to P.IR and P.Tgt, and sets P.Operations to the operations that it added.
  /// Returns false if it found nothing to change.
  bool mutate(Program &P, Random &R) const;

  /// Copies a computation of Donor, which is in the same context, into P and wires it in. Returns
  /// false if Donor has nothing that suits P.
  bool crossOver(Program &P, const llvm::Module &Donor, Random &R) const;

private:
  const Generator &Gen;
};

} // namespace lanefuzz
