#include "fuzz/campaign/Isolate.h"

#include "fuzz/neighbors/Shrink.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

static constexpr unsigned MaxShrinkTrials = 24;
static constexpr double CompileSeconds = 1;

Expected<std::vector<FailingCase>> isolateMiscompiles(const FailingCase &Wrong,
                                                      const llvm::Module &M, Oracle &Judge,
                                                      size_t MostParts) {
  FailingCase Latest = Wrong;
  auto IsWrong = [&](const llvm::Module &Trial) -> Expected<bool> {
    Case C{printIR(Trial, Judge.toolchain().Major), Wrong.Subject.Tgt, Latest.Failure.Input};
    // The input that showed the failure is tried first, so few others are needed.
    LF_TRY(Seen,
           Judge.screen(C, {.Timeout = CompileSeconds, .Parsed = &Trial, .Inputs = Effort::Quick}));
    bool StillWrong = Seen.Result == Verdict::WrongCode && !Seen.Sig.isDivergence(Seen.Result);
    if (StillWrong)
      Latest = {std::move(C), std::move(Seen)};
    return StillWrong;
  };

  std::vector<FailingCase> Found;
  for (const std::unique_ptr<llvm::Module> &Half : halveResults(M)) {
    if (Found.size() == MostParts)
      break;
    Latest = Wrong;
    LF_TRY(HalfIsWrong, IsWrong(*Half));
    if (!HalfIsWrong)
      continue;
    LF_TRY(Parts, isolateMiscompiles(Latest, *Half, Judge, MostParts - Found.size()));
    llvm::append_range(Found, Parts);
  }
  if (Found.empty()) { // It has one result, or the miscompile needs some from each half.
    LF_CHECK(shrink(M, MaxShrinkTrials, IsWrong).takeError());
    Found.push_back(std::move(Latest));
  }
  return Found;
}

} // namespace lanefuzz
