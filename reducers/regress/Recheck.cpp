#include "reducers/regress/Recheck.h"

#include "harness/support/Files.h"
#include "reducers/regress/Judge.h"
#include "reports/SweepReport.h"

#include <mutex>

namespace lanefuzz {

Error recheckFindings(Store &Campaign, const Sweep &Releases,
                      llvm::function_ref<void(const StoredFinding &)> Done) {
  std::vector<const StoredFinding *> Findings;
  std::vector<SuiteTest> Tests;
  for (const StoredFinding &F : Campaign.findings()) {
    std::string Path = Campaign.testPath(F.ID);
    LF_TRY(Text, readFile(Path));
    LF_TRY(Test, SuiteTest::parse(Path, Text));
    Findings.push_back(&F);
    Tests.push_back(std::move(Test));
  }
  std::vector<std::map<size_t, ReleaseResult>> Results(Findings.size());
  std::mutex Guard;
  return Releases.forEach(Findings.size(), [&](size_t I, size_t Release, Oracle &Judge) -> Error {
    LF_TRY(Judged, judgeTest(Tests[I], Judge));
    std::scoped_lock Lock(Guard);
    const StoredFinding &F = *Findings[I];
    SweepRow Row{Judge.toolchain(), std::move(Judged.Seen)};
    Results[I][Release] = releaseResults(Row, F.Result, F.Sig).front();
    if (Results[I].size() < Releases.size())
      return Error::success();
    std::vector<ReleaseResult> InOrder;
    llvm::append_range(InOrder, llvm::make_second_range(Results[I]));
    LF_CHECK(Campaign.addRecheck(std::string(F.ID), std::move(InOrder)));
    Done(F);
    return Error::success();
  });
}

} // namespace lanefuzz
