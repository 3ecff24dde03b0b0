// The one printer of IR for compilers under test.
#pragma once

#include "harness/support/Error.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

inline constexpr unsigned OldestRelease = 15;

/// M as text that LLVM release Major can read, in the oldest spelling that works; only floats are
/// in the new spelling for a release that has it. What Major cannot express (a newer flag or
/// attribute) is left out where that only loses a promise; the rest is printed as it is, for the
/// compiler to refuse. There is no ModuleID, source_filename or RUN line. The triple and data
/// layout are left out when they say nothing beyond -mtriple, unless KeepTriple.
std::string printIR(const llvm::Module &M, unsigned Major = OldestRelease, bool KeepTriple = false);

} // namespace lanefuzz
