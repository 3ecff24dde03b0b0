// Finds accesses that overlap although noalias, !tbaa or !alias.scope says that they do not.
//
// The backend works on one function at a time, so only the accesses that one call makes by its own
// instructions are held against each other.
#pragma once

#include "harness/interp/Memory.h"

#include "llvm/IR/Metadata.h"

namespace lanefuzz::interp {

/// Answers that hold for every run of a module.
class AliasFacts {
public:
  AliasFacts();
  ~AliasFacts();

  /// The arguments that a pointer may be based on.
  ArrayRef<const llvm::Argument *> baseArguments(const llvm::Value *Pointer);
  /// Whether the metadata of two accesses says that they do not overlap.
  bool disjoint(const llvm::AAMDNodes &A, const llvm::AAMDNodes &B);

private:
  struct Analyses;
  std::unique_ptr<Analyses> TypeBased;
  llvm::DenseMap<const llvm::Value *, llvm::SmallVector<const llvm::Argument *, 1>> Bases;
};

class AliasLog {
public:
  /// Base is the argument that the access's pointer is based on, if that is known.
  void add(const BlockAccess &Seen, const llvm::Argument *Base, const llvm::AAMDNodes &Tags);
  /// Ends the run if a promise is broken. Charge is told the work that this takes.
  void check(AliasFacts &Facts, llvm::function_ref<void(uint64_t)> Charge);
  /// Starts a new instance of the scopes that llvm.experimental.noalias.scope.decl names.
  void forgetScopes(const llvm::MDNode &Scopes);
  /// What has been stored through arguments with this attribute.
  std::vector<BlockAccess> storesThrough(llvm::Attribute::AttrKind Kind) const;

private:
  struct Group {
    const llvm::Argument *Base;
    llvm::AAMDNodes Tags;
    bool IsStore;
    std::vector<std::pair<int64_t, int64_t>> Ranges;
  };

  /// By block.
  std::map<uint32_t, std::vector<Group>> Groups;
};

} // namespace lanefuzz::interp
