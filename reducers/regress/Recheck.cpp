#include "reducers/regress/Recheck.h"

#include "harness/support/Files.h"
#include "reducers/regress/Judge.h"
#include "reports/OutcomeText.h"

#include <mutex>

namespace lanefuzz {

static Expected<ReleaseResult> judgeFinding(const Finding &F, const std::string &Path,
                                            Oracle &Judge) {
  LF_TRY(Text, readFile(Path));
  LF_TRY(Test, SuiteTest::parse(Path, Text));
  LF_TRY(Judged, judgeTest(Test, Judge));
  Outcome &Seen = Judged.Seen;
  if (F.Result == Verdict::WrongCode && Seen.Result == Verdict::Ok && !Seen.ran())
    Seen.Result = Verdict::Unsupported; // Code that did not run here is not shown to be right.
  return ReleaseResult{Judge.toolchain().Version, Seen.Result,
                       Seen.Result == F.Result && Seen.Sig == F.Sig, headlineOf(Seen)};
}

Error recheckFindings(Store &Campaign, ArrayRef<Toolchain> Compilers,
                      const RecheckOptions &Options) {
  std::vector<const StoredFinding *> Findings;
  llvm::append_range(Findings, llvm::make_pointer_range(Campaign.findings()));
  std::vector<std::vector<ReleaseResult>> Results(Findings.size());
  std::mutex Guard;
  for (const Toolchain &TC : Compilers) {
    auto Work = [&](size_t I, Oracle &Judge) -> Error {
      const StoredFinding &F = *Findings[I];
      LF_TRY(Result, judgeFinding(F, Campaign.testPath(F.ID), Judge));
      Results[I].push_back(std::move(Result));
      if (Results[I].size() < Compilers.size())
        return Error::success();
      std::scoped_lock Lock(Guard);
      LF_CHECK(Campaign.addRecheck(std::string(F.ID), Results[I]));
      if (Options.Done)
        Options.Done(F);
      return Error::success();
    };
    LF_CHECK(
        forEachWithOracle(Findings.size(), TC, Options.Bounds, Options.Jobs, Options.Stop, Work));
  }
  return Error::success();
}

} // namespace lanefuzz
