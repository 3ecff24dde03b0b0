// Tells IR that real programs contain from IR that only a fuzzer writes.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// Whether M uses only what C, C++, Rust and LLVM's vectorizers emit: integers of the usual widths,
/// vectors with a power of two of lanes above one, the usual calling conventions, and no
/// experimental or fixed-point intrinsics apart from constrained operations.
bool isOrdinaryIR(const llvm::Module &M);

} // namespace lanefuzz
