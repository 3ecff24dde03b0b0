// What the tables of the LLVM that we link say about a target of any architecture.
#pragma once

#include "harness/model/Target.h"

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace lanefuzz {

/// Name is a triple. Null if there is no such backend.
std::unique_ptr<llvm::MCSubtargetInfo> subtarget(StringRef Name, StringRef CPU = {});

/// Whether Triple's backend has Tgt's CPU and the features that Tgt switches on.
bool backendKnows(StringRef Triple, const Target &Tgt);

/// Whether Tgt's CPU or its other features switch on Feature, which has a "+".
bool isImplied(const Target &Tgt, StringRef Feature);

/// Removes "-feature" where the feature is off anyway. For RISC-V, clang lists hundreds.
void dropRedundantFeatures(Target &Tgt);

} // namespace lanefuzz
