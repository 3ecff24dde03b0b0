// The second half of a finding's identity: what its reduced case still consists of.
#pragma once

#include "harness/model/Case.h"
#include "harness/model/Finding.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// Sorted entries: an operation with its element types ("fptrunc float bfloat"), a calling
/// convention or the like, an element type that is only moved about ("type half"), or a target flag
/// ("-O0").
std::vector<std::string> findingKey(const llvm::Module &M, const Target &Tgt);
/// Empty if the case does not parse.
std::vector<std::string> findingKey(const Case &C);

/// The few operations that matter in a key, for a title: "vector.compress of bfloat". Leaves out
/// those that Said names already. Empty if there are many.
std::string describeKey(ArrayRef<std::string> Key, StringRef Said = {});

/// Whether a program with key Whole has every operation that matters in Reduced, and so could be a
/// case of that finding.
bool keyCovers(ArrayRef<std::string> Whole, ArrayRef<std::string> Reduced);

/// Whether two keys share an operation that matters. An empty key shares one with any.
bool keysOverlap(ArrayRef<std::string> A, ArrayRef<std::string> B);

/// Whether two findings are one bug. They need the same signature. Where that is known to cover
/// many bugs, they must also fail in the same place, with much the same operations, or with one of
/// them and the same range of releases. Any other signature is one bug, unless the keys are apart
/// and a release has only one of them. Symmetric.
bool sameBug(const Finding &A, const Finding &B);

/// Findings that share one of these are likely to have one cause. They crash with one narrow
/// signature, or fail alike on the same operations of another type. Or the same releases get them
/// right, and they have an intrinsic in common, or have none and die in one place.
std::vector<std::string> variantGroups(const Finding &F);

/// For a failure to compile that stays large when reduced, as one from corrupted memory does: the
/// groups of the simpler findings that may be its cause. It joins one, but links none to another.
std::vector<std::string> groupsToFollow(const Finding &F);

} // namespace lanefuzz
