#include "reducers/regress/Judge.h"

#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"

#include <mutex>
#include <thread>

namespace lanefuzz {

static int severity(Verdict V) { return isBug(V) ? 2 : V != Verdict::Ok; }

Expected<TestJudgement> judgeTest(const SuiteTest &Test, Oracle &Judge, double Timeout) {
  Expected<Input> Loaded = loadInput(Test.Path);
  if (!Loaded)
    return TestJudgement{{}, {.Result = Verdict::InvalidIR, .Hint = toString(Loaded.takeError())}};
  std::optional<TestJudgement> Worst;
  for (const Case &Whole : Loaded->Cases) {
    Case Subject = withoutDriver(Whole);
    JudgeOptions Options{.Timeout = Timeout};
    if (Test.executes() && !Subject.Input)
      Options.ExpectExit = 0; // As lit has it.
    LF_TRY(Seen, Judge.judge(Subject, Options));
    if (Seen.Result == Verdict::Ok && Test.executes() && !Seen.ran())
      Seen.Result = Verdict::Unsupported;
    if (Seen.Result == Verdict::Inconclusive && !Test.executes()) {
      // A reduced crash often has undefined behaviour, which is no matter if it is only compiled.
      Options.Execute = false;
      LF_CHECK(Seen.Flaky ? Error::success() : Judge.judge(Subject, Options).moveInto(Seen));
    }
    if (!Worst || severity(Seen.Result) > severity(Worst->Seen.Result))
      Worst = {std::move(Subject), std::move(Seen)};
  }
  return std::move(*Worst);
}

Error forEachWithOracle(size_t Count, const Toolchain &TC, Limits Bounds, unsigned Jobs,
                        const StopFlag *Stop, llvm::function_ref<Error(size_t, Oracle &)> Work) {
  std::atomic<size_t> Next = 0;
  std::mutex Guard;
  std::optional<std::string> FirstError;
  auto Loop = [&] {
    Oracle Judge(TC, Bounds, Stop);
    for (size_t I = Next++; I < Count; I = Next++)
      if (Error Failure = Work(I, Judge)) {
        Next = Count;
        std::scoped_lock Lock(Guard);
        FirstError = FirstError.value_or(toString(std::move(Failure)));
      }
  };
  std::vector<std::jthread> Threads;
  while (Threads.size() < std::min<size_t>(Jobs, Count))
    Threads.emplace_back(Loop);
  Threads.clear();
  return FirstError ? makeError(*FirstError) : Error::success();
}

} // namespace lanefuzz
