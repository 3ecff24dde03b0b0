// Keeps the input that a kernel fails on in step with edits, since a failure may need rare values.
// Without such an input, these do nothing.
#pragma once

#include "reducers/Draft.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"

namespace lanefuzz {

/// A buffer, and an offset from its pointer.
using InputPlace = std::pair<unsigned, int64_t>;
/// The lanes of some values.
using SeenValues = llvm::DenseMap<const llvm::Value *, std::vector<llvm::APInt>>;

/// Where a load or masked load reads, if that is fixed.
std::optional<InputPlace> placeOf(const llvm::Instruction &Load);

/// Moves each byte of the input, or drops it where there is no new place.
void moveInput(Draft &D, llvm::function_ref<std::optional<InputPlace>(InputPlace)> NewPlace);

/// The first value that each of Wanted, which are in the kernel, takes on the input.
SeenValues valuesOnInput(const Draft &D, ArrayRef<llvm::Instruction *> Wanted);

/// Changes the input so that Load reads these lanes.
void giveInput(Draft &D, const llvm::Instruction &Load, ArrayRef<llvm::APInt> Lanes);

} // namespace lanefuzz
