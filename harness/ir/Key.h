// What a case consists of: its operations, element types and flags.
#pragma once

#include "harness/model/Case.h"
#include "harness/model/KeyEntry.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace lanefuzz {

/// None for an instruction that neither computes nor moves a number.
std::optional<KeyEntry> keyEntryOf(const llvm::Instruction &I);

/// Sorted by the entries' text.
std::vector<KeyEntry> findingKey(const llvm::Module &M, const Target &Tgt);
/// Empty if the case does not parse.
std::vector<KeyEntry> findingKey(const Case &C);

/// The entries that say most about a case. Those are its operations, without the ones that mostly
/// build an operand or show a result, such as zext and icmp. A case that has nothing else is
/// described by those, and a case with no operations by the types that it moves.
std::vector<KeyEntry> mainEntries(ArrayRef<KeyEntry> Key);

/// The form of an entry that the cases of one bug tend to share: `udiv i16` and `udiv i64` both
/// become `udiv int`, and the widths of a target intrinsic become one.
KeyEntry generalized(const KeyEntry &Entry);

/// Whether a program with key Whole has all the main entries of Reduced, and so could be a case of
/// that finding.
bool keyCovers(ArrayRef<KeyEntry> Whole, ArrayRef<KeyEntry> Reduced);

} // namespace lanefuzz
