#include "harness/bugs/Overrides.h"

#include "harness/bugs/Bug.h"

namespace lanefuzz {

static std::vector<std::string> idsOf(ArrayRef<const StoredFinding *> Findings) {
  std::vector<std::string> IDs;
  for (const StoredFinding *F : Findings)
    IDs.push_back(F->ID);
  return IDs;
}

Error joinBugs(Store &Campaign, ArrayRef<const StoredFinding *> Findings) {
  std::vector<const StoredFinding *> Members;
  for (const Bug &Each : groupFindings(Campaign.findings()))
    if (llvm::any_of(Findings, [&](auto *F) { return llvm::is_contained(Each.Findings, F); }))
      llvm::append_range(Members, Each.Findings);
  // Each of the named findings holds the whole, so to split one off later leaves the rest joined.
  for (const std::string &ID : idsOf(Findings))
    LF_CHECK(Campaign.decide(ID, idsOf(Members), /*SameBug=*/true));
  return Error::success();
}

Error splitBug(Store &Campaign, ArrayRef<const StoredFinding *> Findings) {
  Bug Whole = bugOf(Campaign.findings(), *Findings.front());
  std::vector<const StoredFinding *> Rest = Whole.Findings;
  for (const StoredFinding *F : Findings) {
    if (!llvm::is_contained(Whole.Findings, F))
      return makeError(F->ID + " is not in the same bug as " + Findings.front()->ID);
    llvm::erase(Rest, F);
  }
  if (Rest.empty())
    return makeError("the bug " + Whole.ID + " has no other findings to split these from");
  for (const std::string &ID : idsOf(Findings))
    LF_CHECK(Campaign.decide(ID, idsOf(Rest), /*SameBug=*/false));
  for (ArrayRef<const StoredFinding *> Part : {Findings, ArrayRef(Rest)}) {
    std::string First = Part.front()->ID;
    LF_CHECK(Campaign.decide(First, idsOf(Part), /*SameBug=*/true));
    if (Whole.Marked.Time &&
        llvm::none_of(Part, [&](auto *F) { return F->mark().Time == Whole.Marked.Time; }))
      LF_CHECK(Campaign.mark(First, Whole.Marked.State, Whole.Marked.Link));
  }
  return Error::success();
}

} // namespace lanefuzz
