#include "harness/bugs/Bug.h"

#include "harness/bugs/Grouping.h"
#include "harness/bugs/Ranking.h"

namespace lanefuzz {

std::vector<Bug> groupFindings(ArrayRef<const StoredFinding *> Findings) {
  std::vector<const StoredFinding *> OldestFirst = Findings;
  llvm::sort(OldestFirst, [](const StoredFinding *A, const StoredFinding *B) {
    return std::pair(A->firstSeen(), StringRef(A->ID)) <
           std::pair(B->firstSeen(), StringRef(B->ID));
  });
  std::vector<Bug> Bugs;
  for (std::vector<const StoredFinding *> &Group : partitionByCause(OldestFirst)) {
    Bug &New = Bugs.emplace_back(Bug{Group.front()->ID, std::move(Group)});
    for (const StoredFinding *F : New.Findings)
      if (F->mark().Time > New.Marked.Time)
        New.Marked = F->mark();
  }
  rank(Bugs);
  return Bugs;
}

std::vector<Bug> groupFindings(const std::list<StoredFinding> &Findings) {
  return groupFindings(llvm::to_vector(llvm::make_pointer_range(Findings)));
}

Bug bugOf(const std::list<StoredFinding> &Findings, const StoredFinding &F) {
  std::vector<Bug> Bugs = groupFindings(Findings);
  return *llvm::find_if(Bugs, [&](const Bug &B) { return llvm::is_contained(B.Findings, &F); });
}

bool sameBug(const Finding &A, const Finding &B) {
  StoredFinding First{A}, Second{B};
  return partitionByCause({&First, &Second}).size() == 1;
}

bool isDuplicate(const Finding &New, const Finding &Known) {
  return New.Sig == Known.Sig && (New.Key.empty() || Known.Key.empty() || sameBug(New, Known));
}

const StoredFinding *findDuplicate(const std::list<StoredFinding> &Findings, const Finding &New,
                                   ArrayRef<std::string> Except) {
  auto Found = llvm::find_if(Findings, [&](const Finding &F) {
    return isDuplicate(New, F) && !llvm::is_contained(Except, F.ID);
  });
  return Found == Findings.end() ? nullptr : &*Found;
}

} // namespace lanefuzz
