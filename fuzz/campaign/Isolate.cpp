#include "fuzz/campaign/Isolate.h"

#include "fuzz/neighbors/Shrink.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

static constexpr unsigned MaxShrinkTrials = 24;
static constexpr double CompileSeconds = 1;

Expected<std::vector<FailingCase>> isolateMiscompiles(const FailingCase &Wrong,
                                                      const llvm::Module &M, Oracle &Judge) {
  FailingCase Latest = Wrong;
  auto IsWrong = [&](const llvm::Module &Trial) -> Expected<bool> {
    Case C{printIR(Trial, Judge.toolchain().Major), Wrong.Subject.Tgt, Latest.Failure.Input};
    LF_TRY(Seen, Judge.screen(C, {.Timeout = CompileSeconds, .Parsed = &Trial}));
    bool StillWrong = Seen.Result == Verdict::WrongCode && !Seen.Sig.isDivergence(Seen.Result);
    if (StillWrong)
      Latest = {std::move(C), std::move(Seen)};
    return StillWrong;
  };

  std::vector<FailingCase> Found;
  auto ShrinkLatest = [&](const llvm::Module &Part) -> Error {
    LF_CHECK(shrink(Part, MaxShrinkTrials, IsWrong).takeError());
    Found.push_back(std::exchange(Latest, Wrong));
    return Error::success();
  };
  for (const std::unique_ptr<llvm::Module> &Part : splitByResult(M)) {
    LF_TRY(PartIsWrong, IsWrong(*Part));
    if (PartIsWrong)
      LF_CHECK(ShrinkLatest(*Part));
  }
  if (Found.empty()) // It has one result, or the miscompile needs several.
    LF_CHECK(ShrinkLatest(M));
  return Found;
}

} // namespace lanefuzz
