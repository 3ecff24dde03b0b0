#include "fuzz/campaign/KnownFindings.h"

#include "harness/bugs/Bug.h"
#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/ir/Key.h"
#include "harness/support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace lanefuzz {

Expected<KnownFindings> KnownFindings::load(ArrayRef<std::string> Paths) {
  KnownFindings Known;
  for (const std::string &Path : Paths) {
    if (llvm::sys::fs::exists(joinPath(Path, "campaign.json"))) {
      LF_TRY(Campaign, Store::open(Path));
      Known.Campaigns.push_back(std::move(Campaign));
      continue;
    }
    LF_TRY(Suite, readSuite(Path));
    if (llvm::all_of(Suite, [](const SuiteTest &Test) { return Test.Failures.empty(); }))
      return makeError(Path + " is not a campaign folder, and has no test with a FAILS-ON line");
    llvm::append_range(Known.Tests, Suite);
  }
  return Known;
}

static bool isCaseOf(const Finding &F, const Finding &Known) {
  return isDuplicate(F, Known) || sameBug(F, Known);
}

static bool isBugOfTest(const Finding &F, const SuiteTest &Test) {
  const KnownFailure *Recorded = Test.failureOn(F.LLVM);
  if (!Recorded || !Recorded->matches(F.Result, F.Sig.Text))
    return false;
  std::optional<Input> Loaded = llvm::expectedToOptional(loadInput(Test.Path));
  return Loaded && llvm::any_of(Loaded->Cases, [&](const Case &C) {
           return isCaseOf(F, {.Result = F.Result,
                               .Sig = F.Sig,
                               .Key = findingKey(withoutDriver(C)),
                               .LLVM = F.LLVM,
                               .Tgt = C.Tgt,
                               .Reduced = true});
         });
}

bool KnownFindings::contains(const Finding &F) const {
  auto IsOpen = [&](const StoredFinding &Each) {
    return Each.status() != Status::Fixed && isCaseOf(F, Each);
  };
  return llvm::any_of(Campaigns,
                      [&](const Store &Each) { return llvm::any_of(Each.findings(), IsOpen); }) ||
         llvm::any_of(Tests, [&](const SuiteTest &Test) { return isBugOfTest(F, Test); });
}

} // namespace lanefuzz
