#include "harness/interp/AliasLog.h"

#include "harness/interp/Halt.h"

#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

namespace lanefuzz::interp {

static constexpr size_t MaxGroupsOfBlock = 1024;

/// What LLVM needs to be asked about two !tbaa tags.
struct AliasFacts::Analyses {
  llvm::TargetLibraryInfoImpl Functions{llvm::Triple()};
  llvm::TargetLibraryInfo Library{Functions};
  llvm::AAResults Results{Library};
  llvm::SimpleAAQueryInfo Query{Results};
  llvm::TypeBasedAAResult Analysis{/*UsingTypeSanitizer=*/false};
};

AliasFacts::AliasFacts() = default;
AliasFacts::~AliasFacts() = default;

ArrayRef<const llvm::Argument *> AliasFacts::baseArguments(const llvm::Value *Pointer) {
  auto [Entry, IsNew] = Bases.try_emplace(Pointer);
  if (IsNew) {
    constexpr unsigned MaxSteps = 64;
    llvm::SmallVector<const llvm::Value *> Objects;
    llvm::getUnderlyingObjects(Pointer, Objects, nullptr, MaxSteps);
    for (const llvm::Value *Object : Objects)
      if (const auto *Argument = llvm::dyn_cast<llvm::Argument>(Object))
        Entry->second.push_back(Argument);
  }
  return Entry->second;
}

bool AliasFacts::disjoint(const llvm::AAMDNodes &A, const llvm::AAMDNodes &B) {
  if (!llvm::ScopedNoAliasAAResult::mayAliasInScopes(A.Scope, B.NoAlias) ||
      !llvm::ScopedNoAliasAAResult::mayAliasInScopes(B.Scope, A.NoAlias))
    return true;
  if (!A.TBAA || !B.TBAA || A.TBAA == B.TBAA)
    return false;
  if (!TypeBased)
    TypeBased = std::make_unique<Analyses>();
  return TypeBased->Analysis.alias(llvm::MemoryLocation::getBeforeOrAfter(nullptr, A),
                                   llvm::MemoryLocation::getBeforeOrAfter(nullptr, B),
                                   TypeBased->Query, nullptr) == llvm::AliasResult::NoAlias;
}

void AliasLog::add(const BlockAccess &Seen, const llvm::Argument *Base,
                   const llvm::AAMDNodes &Tags) {
  std::vector<Group> &OfBlock = Groups[Seen.Block];
  auto Found = llvm::find_if(OfBlock, [&](const Group &Each) {
    return Each.Base == Base && Each.IsStore == Seen.IsStore && Each.Tags == Tags;
  });
  if (Found == OfBlock.end()) {
    if (OfBlock.size() == MaxGroupsOfBlock)
      notModelled("so much alias metadata on one object");
    OfBlock.push_back({Base, Tags, Seen.IsStore, {{Seen.Begin, Seen.End}}});
  } else if (auto &[Begin, End] = Found->Ranges.back(); Seen.Begin <= End && Begin <= Seen.End) {
    Begin = std::min(Begin, Seen.Begin);
    End = std::max(End, Seen.End);
  } else {
    Found->Ranges.emplace_back(Seen.Begin, Seen.End);
  }
}

/// Both are sorted.
static bool overlap(ArrayRef<std::pair<int64_t, int64_t>> A,
                    ArrayRef<std::pair<int64_t, int64_t>> B) {
  while (!A.empty() && !B.empty())
    if (A.front().second <= B.front().first)
      A = A.drop_front();
    else if (B.front().second <= A.front().first)
      B = B.drop_front();
    else
      return true;
  return false;
}

void AliasLog::check(AliasFacts &Facts, llvm::function_ref<void(uint64_t)> Charge) {
  auto IsNoAlias = [](const Group &Each) { return Each.Base && Each.Base->hasNoAliasAttr(); };
  for (std::vector<Group> &OfBlock : llvm::make_second_range(Groups)) {
    Charge(1);
    for (size_t I = 0; OfBlock.size() > 1 && I < OfBlock.size(); ++I) {
      Group &A = OfBlock[I];
      Charge(A.Ranges.size() / 4 + I);
      llvm::sort(A.Ranges);
      for (const Group &B : ArrayRef(OfBlock).take_front(I)) {
        if (!A.IsStore && !B.IsStore)
          continue;
        bool ByAttribute = A.Base != B.Base && (IsNoAlias(A) || IsNoAlias(B));
        if (!ByAttribute && !Facts.disjoint(A.Tags, B.Tags))
          continue;
        Charge((A.Ranges.size() + B.Ranges.size()) / 8);
        if (!overlap(A.Ranges, B.Ranges))
          continue;
        if (ByAttribute && A.Base && B.Base)
          undefined("memory is changed, and reached through a noalias argument and another one");
        // A pointer that went through memory may still be based on the argument, and a scope may
        // hold for one pass of an outer loop only.
        cannotJudge("accesses overlap that noalias, !tbaa or !alias.scope may keep apart");
      }
    }
  }
}

void AliasLog::forgetScopes(const llvm::MDNode &Scopes) {
  for (std::vector<Group> &OfBlock : llvm::make_second_range(Groups))
    llvm::erase_if(OfBlock, [&](const Group &Each) {
      auto Names = [&](const llvm::MDNode *List) {
        return List && llvm::is_contained(List->operands(), Scopes.getOperand(0).get());
      };
      return Names(Each.Tags.Scope) || Names(Each.Tags.NoAlias);
    });
}

std::vector<BlockAccess> AliasLog::storesThrough(llvm::Attribute::AttrKind Kind) const {
  std::vector<BlockAccess> Stores;
  for (const auto &[ID, OfBlock] : Groups)
    for (const Group &Each : OfBlock)
      if (Each.IsStore && Each.Base && Each.Base->hasAttribute(Kind))
        for (auto [Begin, End] : Each.Ranges)
          Stores.push_back({ID, Begin, End, true});
  return Stores;
}

} // namespace lanefuzz::interp
