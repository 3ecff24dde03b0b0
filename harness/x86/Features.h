// The features that an X86 target really has, and which of them a machine needs.
#pragma once

#include "harness/arch/Architecture.h"

namespace lanefuzz {

/// The X86 CPUs and features of the LLVM that we link.
std::vector<StringRef> x86CPUs();
std::vector<StringRef> x86FeatureNames();

/// Every feature that is on, without signs: the CPU's, then those of F's attributes and of -mattr
/// with all that they imply. It has "evex512" exactly when release Major would allow 512-bit
/// registers. Empty for an unknown CPU. Thread-safe.
llvm::StringSet<> enabledX86Features(const Target &Tgt, unsigned Major, const llvm::Function *F);

/// Whether switching Feature on also switches on Other, or is the same as doing so.
bool featureImplies(StringRef Feature, StringRef Other);

/// Architecture::missingOn(). Only the features that decide which instructions LLVM picks for
/// ordinary IR or for vector intrinsics count. With F, a feature that only intrinsics reach counts
/// only if the module declares an X86 intrinsic. With Object, sse4a counts only if the code may use
/// it, so most code for AMD's CPUs can run on Intel's.
std::vector<std::string> missingX86Features(const llvm::StringSet<> &Machine, const Target &Tgt,
                                            const llvm::Function *F,
                                            std::optional<StringRef> Object);

std::vector<std::string> x86VectorFeatures(const llvm::StringSet<> &Features);

/// LLVM's names for the parts of APX, which a CPU reports as the one feature "apxf".
inline constexpr StringRef APXFeatures[] = {"egpr", "push2pop2", "ppx", "ndd",
                                            "ccmp", "nf",        "cf",  "zu"};

} // namespace lanefuzz
