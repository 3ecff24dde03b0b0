// Keeps the input that a function fails on in step with edits, since a failure may need rare
// values. Without such an input, these do nothing.
#pragma once

#include "reducers/Draft.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace lanefuzz {

/// An object of the input, and an offset in it, as in harness/interp/Inputs.h.
using InputPlace = std::pair<unsigned, int64_t>;
/// The lanes of some values.
using SeenValues = llvm::DenseMap<const llvm::Value *, std::vector<llvm::APInt>>;

/// Where an argument, a load or a masked load gets its value, if that is fixed.
std::optional<InputPlace> placeOf(const llvm::Value &Input);
/// How many bits each of its lanes takes there.
unsigned inputLaneBits(const llvm::Value &Input);

/// Moves each byte and pointer of the input, or drops it where there is no new place.
void moveInput(Draft &D, llvm::function_ref<std::optional<InputPlace>(InputPlace)> NewPlace);
/// Renumbers the input for an entry point that is about to lose some arguments.
void dropArgumentsFromInput(Draft &D, llvm::Function &Entry,
                            const llvm::SmallPtrSetImpl<llvm::Argument *> &Dropped);

/// The first value that each of Wanted, which are in the entry point, takes on the input.
SeenValues valuesOnInput(const Draft &D, ArrayRef<llvm::Instruction *> Wanted);

/// Changes the input so that an argument or a load has these lanes.
void giveInput(Draft &D, const llvm::Value &Input, ArrayRef<llvm::APInt> Lanes);

} // namespace lanefuzz
