// Findings are joined by the strongest evidence first: a person's decision, then a cure that they
// share, then a trait that they share, such as the function that made the node. A join is refused
// if stronger evidence has set the two groups apart.
#include "harness/bugs/Grouping.h"

#include "harness/ir/Key.h"
#include "harness/model/Ranges.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace lanefuzz {
namespace {

// A trait is a string that findings of one bug are likely to share. It is empty if it does not
// apply to the finding.

/// One function builds a node that nothing can select, whatever the node's type is.
std::string nodeCreator(const StoredFinding &F) {
  bool Known = F.Explained && !F.Explained->NodeCreator.empty();
  return Known ? F.Explained->NodeCreator + " " + F.Sig.Operation : "";
}

/// The compiler's own account of the failure, where that is specific enough to point at one bug.
std::string message(const StoredFinding &F) {
  if (!F.Sig.Broad)
    return F.Sig.id();
  if (F.Result == Verdict::BadMachineCode && !F.Sig.Operation.empty())
    return F.Sig.id() + " " + F.Sig.Operation;
  return F.Sig.Frame.empty() ? "" : F.LLVM + " " + F.Sig.Frame + " " + F.Sig.Site;
}

/// A function that dies at one place does so whoever calls it.
std::string frameAndSuspect(const StoredFinding &F) {
  bool Known = !F.Sig.Frame.empty() && F.Explained && !F.Explained->Suspects.empty();
  return Known ? F.LLVM + " " + F.Sig.Frame + " " + F.Explained->Suspects.front().Function : "";
}

/// The main operations of the reduced case. A wrong value depends on their types. A failure to
/// compile mostly depends on whether a type is half or bfloat, and on the target's features.
std::string operations(const StoredFinding &F) {
  if (F.Key.empty() || F.Sig.isDivergence(F.Result))
    return "";
  bool IsWrongCode = F.Result == Verdict::WrongCode;
  std::set<std::string> Parts;
  for (const KeyEntry &Entry : mainEntries(F.Key)) {
    KeyEntry General = generalized(Entry);
    if (!IsWrongCode && Entry.Is == KeyEntry::Operation)
      llvm::erase_if(General.Types, [](StringRef T) { return T != "half" && T != "bfloat"; });
    Parts.insert(General.text());
  }
  // A narrow signature names a node, and one operation can become several that nothing selects.
  std::string Symptom = F.Sig.Broad ? F.Sig.id() : llvm::join(F.Tgt.Features, ",");
  return Symptom + " " + llvm::join(Parts, ",");
}

/// A lowering that leaves a broken DAG behind fails in whatever comes next, so its findings share
/// no message. They do share the intrinsic, and the release that fixed it.
std::string intrinsicAndFix(const StoredFinding &F) {
  std::vector<ReleaseResult> Releases = F.releases();
  std::vector<BadRange> Ranges = badRanges(Releases);
  std::set<std::string> Intrinsics;
  for (const KeyEntry &Entry : F.Key)
    if (Entry.Name.starts_with("llvm."))
      Intrinsics.insert(generalized(Entry).Name);
  if (Intrinsics.empty() || Ranges.empty() || !Ranges.back().FirstFixed)
    return "";
  return llvm::join(Intrinsics, ",") + " " + Releases[*Ranges.back().FirstFixed].name();
}

using Trait = std::string (*)(const StoredFinding &);
constexpr Trait Traits[] = {nodeCreator, message, frameAndSuspect, operations, intrinsicAndFix};

class Partition {
public:
  explicit Partition(ArrayRef<const StoredFinding *> Findings)
      : Findings(Findings), Classes(Findings.size()), Groups(Findings.size()) {
    for (auto [Index, F] : llvm::enumerate(Findings)) {
      IndexOf[F->ID] = Index;
      Group &Own = Groups[Index];
      for (const ReleaseResult &R : F->releases())
        if (evidenceOf(R) == Evidence::Bad)
          Own.Bad.insert(R.name());
        else if (evidenceOf(R) == Evidence::Good && !Own.Bad.empty())
          Own.Fixed.insert(R.name());
        // Cases of one crash often begin to fail in different releases, as more operations come to
        // be lowered to the node that is at fault. They end together.
        else if (evidenceOf(R) == Evidence::Good && F->Result == Verdict::WrongCode)
          Own.Before.insert(R.name());
    }
  }

  /// The latest first, so that it wins over an earlier one that contradicts it.
  void applyDecisions() {
    std::vector<std::pair<const Decision *, unsigned>> All;
    for (auto [Index, F] : llvm::enumerate(Findings))
      for (const Decision &Made : F->Decisions)
        All.emplace_back(&Made, Index);
    llvm::sort(All, [](auto &A, auto &B) {
      return std::tie(*A.first, A.second) > std::tie(*B.first, B.second);
    });
    for (auto [Made, Index] : All) {
      std::optional<unsigned> Other = indexOf(Made->Other);
      if (Other && Made->SameBug)
        join(Index, *Other, Heed::Nothing);
      else if (Other)
        setApart(Index, *Other);
    }
  }

  /// A cure can also fix a finding by steering its compile around another bug. So it joins two
  /// findings only if that works both ways, or if the cured one has the cure's function among its
  /// own suspects. This does the first if Mutual, and otherwise the second.
  void joinByCures(bool Mutual) {
    for (auto [Index, F] : llvm::enumerate(Findings))
      for (const std::string &ID :
           F->Explained ? ArrayRef(F->Explained->CuredBy) : ArrayRef<std::string>())
        if (std::optional<unsigned> Other = indexOf(ID);
            Other &&
            (Mutual ? isCuredBy(*Findings[*Other], *F) : suspectsCureOf(*F, *Findings[*Other])))
          join(Index, *Other, Heed::Fixes);
  }

  void joinByTrait(Trait Of) {
    // For each value of the trait, one finding of each group that has it.
    llvm::StringMap<std::vector<unsigned>> Holders;
    for (auto [Index, F] : llvm::enumerate(Findings)) {
      std::string Value = Of(*F);
      if (Value.empty())
        continue;
      std::vector<unsigned> &Earlier = Holders[Value];
      if (llvm::none_of(Earlier, [&](unsigned Other) {
            return !haveSeparateCures(*F, *Findings[Other]) &&
                   join(Index, Other,
                        F->Sig.isDivergence(F->Result) ? Heed::Nothing : Heed::AllReleases);
          }))
        Earlier.push_back(Index);
    }
  }

  std::vector<std::vector<const StoredFinding *>> take() {
    Classes.compress();
    std::vector<std::vector<const StoredFinding *>> Result(Classes.getNumClasses());
    for (auto [Index, F] : llvm::enumerate(Findings))
      Result[Classes[Index]].push_back(F);
    return Result;
  }

private:
  /// Which results of other releases can refuse a join.
  enum class Heed { Nothing, Fixes, AllReleases };

  /// What is known of a group. It is kept at the index of the group's leader.
  struct Group {
    /// The releases on which one of its findings fails, those on which one has been fixed, and
    /// those from before one began.
    llvm::StringSet<> Bad, Fixed, Before;
    /// Findings that a person has split from it.
    std::vector<unsigned> Apart;
  };

  std::optional<unsigned> indexOf(StringRef ID) const {
    auto Found = IndexOf.find(ID);
    return Found == IndexOf.end() ? std::nullopt : std::optional(Found->second);
  }

  static bool isCuredBy(const Finding &F, const Finding &Other) {
    return F.Explained && llvm::is_contained(F.Explained->CuredBy, Other.ID);
  }

  static bool suspectsCureOf(const Finding &F, const Finding &Other) {
    return Other.Explained && Other.Explained->BestCure &&
           std::ranges::count(F.Explained->Suspects, Other.Explained->BestCure->Function,
                              &SuspectFunction::Function);
  }

  /// A broad signature leaves it to the cures. Those of a crash are less sure than those of wrong
  /// code, so there each finding that has been explained must resist the other's.
  static bool haveSeparateCures(const Finding &A, const Finding &B) {
    auto Resists = [](const Finding &F, const Finding &Other) {
      return F.Explained && llvm::is_contained(F.Explained->NotCuredBy, Other.ID);
    };
    auto SetsApart = [&](const Finding &F, const Finding &Other) {
      return Resists(F, Other) && !isCuredBy(Other, F) &&
             (F.Result == Verdict::WrongCode || F.Explained->Suspects.empty() || Resists(Other, F));
    };
    return A.Sig.Broad && (SetsApart(A, B) || SetsApart(B, A));
  }

  /// Whether some release has only the first group's bug.
  static bool failsWhereOtherPasses(const Group &G, const Group &Other, Heed Releases) {
    auto Passes = [&](const Group &Of, StringRef Release) {
      return Of.Fixed.contains(Release) ||
             (Releases == Heed::AllReleases && Of.Before.contains(Release));
    };
    return Releases != Heed::Nothing && llvm::any_of(G.Bad.keys(), [&](StringRef Release) {
             return !Passes(G, Release) && Passes(Other, Release) && !Other.Bad.contains(Release);
           });
  }

  void setApart(unsigned A, unsigned B) {
    if (Classes.findLeader(A) == Classes.findLeader(B))
      return;
    Groups[Classes.findLeader(A)].Apart.push_back(B);
    Groups[Classes.findLeader(B)].Apart.push_back(A);
  }

  /// Returns whether the two are now in one group.
  bool join(unsigned A, unsigned B, Heed Releases) {
    unsigned First = Classes.findLeader(A), Second = Classes.findLeader(B);
    if (First == Second)
      return true;
    if (First > Second)
      std::swap(First, Second);
    Group &Kept = Groups[First], &Joined = Groups[Second];
    if (llvm::any_of(Kept.Apart, [&](unsigned I) { return Classes.findLeader(I) == Second; }) ||
        failsWhereOtherPasses(Kept, Joined, Releases) ||
        failsWhereOtherPasses(Joined, Kept, Releases))
      return false;
    Classes.join(First, Second); // The lower index leads.
    Kept.Bad.insert_range(Joined.Bad.keys());
    Kept.Fixed.insert_range(Joined.Fixed.keys());
    Kept.Before.insert_range(Joined.Before.keys());
    llvm::append_range(Kept.Apart, Joined.Apart);
    return true;
  }

  ArrayRef<const StoredFinding *> Findings;
  llvm::StringMap<unsigned> IndexOf;
  llvm::IntEqClasses Classes;
  std::vector<Group> Groups;
};

} // namespace

std::vector<std::vector<const StoredFinding *>>
partitionByCause(ArrayRef<const StoredFinding *> Findings) {
  Partition Causes(Findings);
  Causes.applyDecisions();
  Causes.joinByCures(/*Mutual=*/true);
  Causes.joinByCures(/*Mutual=*/false);
  for (Trait Each : Traits)
    Causes.joinByTrait(Each);
  return Causes.take();
}

} // namespace lanefuzz
