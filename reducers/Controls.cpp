#include "reducers/Controls.h"

#include "harness/oracle/Adapt.h"
#include "harness/oracle/Sweep.h"

namespace lanefuzz {

Controls::Controls(const Oracle &Like, ArrayRef<Toolchain> Releases, unsigned Jobs,
                   JudgeOptions Given)
    : Like(Like), Untried(Releases), Jobs(Jobs), Options(Given) {
  Options.Repeat = false;
  llvm::erase_if(Untried, [&](const Toolchain &TC) { return TC.Build == Like.toolchain().Build; });
}

Expected<Outcome> Controls::ask(Oracle &Judge, Case C, bool Fresh) const {
  LF_TRY(Seen, Fresh ? Judge.judge(C, Options) : Judge.screen(C, Options));
  LF_CHECK(adaptToRelease(Judge, C, Seen, Options).takeError());
  return std::move(Seen);
}

Expected<bool> Controls::addThoseThatFail(const Case &Reduced, const Case &Start, Verdict Bug) {
  auto Slipped = [&](Oracle &Judge) -> Expected<bool> {
    LF_TRY(After, ask(Judge, Reduced, /*Fresh=*/true));
    if (!isBug(After.Result))
      return false;
    LF_TRY(Before, ask(Judge, Start, /*Fresh=*/true));
    return Before.resultFor(Bug) == Verdict::Ok;
  };
  size_t Count = Active.size();
  // A release that does not work, or a stop, is no reason to lose the result.
  LF_CHECK(Sweep(Like, Untried, Jobs).forEach(1, [&](size_t, size_t, Oracle &Judge) {
    if (llvm::expectedToOptional(Slipped(Judge)).value_or(false)) {
      std::scoped_lock Guard(Lock);
      Active.push_back(Like.with(Judge.toolchain(), Like.stopFlag()));
    }
    return Error::success();
  }));
  llvm::erase_if(Untried, [&](const Toolchain &TC) {
    return llvm::any_of(Active, [&](auto &Each) { return Each->toolchain().Build == TC.Build; });
  });
  return Active.size() > Count;
}

Expected<bool> Controls::accept(const Case &Candidate) {
  std::scoped_lock Guard(Lock);
  for (const std::unique_ptr<Oracle> &Judge : Active) {
    LF_TRY(Seen, ask(*Judge, Candidate, /*Fresh=*/false));
    if (isBug(Seen.Result))
      return false;
  }
  return true;
}

} // namespace lanefuzz
