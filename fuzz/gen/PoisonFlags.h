#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lanefuzz {

/// Sets the flags (nsw, nuw, exact, disjoint, nneg) that hold for every input, as the optimizer
/// would have before the backend sees F.
void addProvableFlags(llvm::Function &F);

} // namespace lanefuzz
