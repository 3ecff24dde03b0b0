#include "reducers/Reduce.h"

#include "harness/exec/CodeChecker.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Witness.h"
#include "harness/ir/Parse.h"
#include "harness/model/RunLine.h"
#include "reducers/Controls.h"
#include "reducers/Search.h"
#include "reducers/external/External.h"
#include "reducers/passes/Edit.h"

#include "llvm/IR/InstIterator.h"

namespace lanefuzz {

/// Values of Goal::SecondsPerCompile. A vector program that compiles at all takes a few
/// milliseconds.
static constexpr double HangSeconds = 0.1, SlowHangSeconds = 1.5, UsualSeconds = 0.3;

/// The function in which the compiler died, if its log says so.
static StringRef functionInLog(StringRef Log) {
  for (auto [Before, After] : {std::pair("on function '@", "'"),
                               {"on function \"", "\""},
                               {"In function: ", "\n"},
                               {"- function:    ", "\n"}})
    if (StringRef Rest = Log.split(Before).second; !Rest.empty())
      return Rest.split(After).first.trim('"');
  return {};
}

/// Without value names, candidates that differ only in names print alike and are tried once.
static void dropValueNames(llvm::Module &M) {
  for (llvm::Function &F : M) {
    for (llvm::Argument &A : F.args())
      A.setName("");
    for (llvm::BasicBlock &Block : F)
      Block.setName("");
    for (llvm::Instruction &I : llvm::instructions(F))
      I.setName("");
  }
}

namespace {
class Reducer {
public:
  Reducer(const FailingCase &Start, ArrayRef<Oracle *> Oracles, const ReduceOptions &Options)
      : Start(Start), Options(Options), Tested(*Oracles.front()), Result{Start},
        Engine(Oracles, Options, Result), Jobs(Oracles.size()) {}

  Expected<Reduction> run() {
    if (Error Fault = reduce()) {
      if (!stopRequested(Options.Stop))
        return Fault;
      llvm::consumeError(std::move(Fault));
    }
    return std::move(Result);
  }

private:
  Error reduce() {
    Expected<Draft> Whole = load();
    if (!Whole) {
      llvm::consumeError(Whole.takeError());
      return reduceExternally();
    }
    bool IsHang = Start.Failure.Result == Verdict::Hang;
    bool Survives = false;
    // First search with the worker and a short time limit. If either misled the search, repeat it
    // with llc or a longer limit.
    for (bool Careful : {false, true}) {
      Goal Wanted{Start.Failure.Result, Start.Failure.Sig};
      Wanted.Judge = Careful && !IsHang;
      Wanted.SecondsPerCompile = !IsHang   ? std::max(UsualSeconds, 4 * Start.Failure.Seconds)
                                 : Careful ? SlowHangSeconds
                                           : HangSeconds;
      LF_TRY(Found, search(*Whole, Wanted));
      Survives |= Found.has_value();
      if (Found) {
        LF_TRY(Confirmed, confirm(std::move(*Found)));
        if (Confirmed)
          return Error::success();
      }
      if (Engine.mustStop())
        return Error::success();
      LF_CHECK(checkStartRepeats());
      if (Result.Flaky)
        return Error::success();
    }
    if (!Survives)
      return reduceExternally();
    Result.Note = "no smaller case failed in the same way twice, so the input is kept as it is";
    return Error::success();
  }

  /// Shown is the input on which the code went wrong. Only a wrong --expect-exit has none.
  Shape shapeOf(const llvm::Module &M, const Witness *Shown) const {
    const llvm::Function *Entry = Shown ? M.getFunction(Shown->Function) : nullptr;
    interp::EntryKind Kind = Entry ? interp::entryKindOf(*Entry) : interp::EntryKind::Main;
    if (Kind == interp::EntryKind::Main)
      return Options.ExpectExit ? Opaque : WithMain;
    return Kind == interp::EntryKind::Kernel ? Kernel : Called;
  }

  Expected<Draft> load() {
    Case Bare = withoutDriver(Start.Subject);
    LF_TRY(M, parseIR(Bare, Context));
    Draft D{std::move(M), Bare.Tgt, Compiled, Tested.toolchain().Major,
            Start.Failure.Input ? Start.Failure.Input : Bare.Input};
    if (D.M->getTargetTriple().empty())
      D.M->setTargetTriple(llvm::Triple(DefaultTriple));
    if (D.Tgt.Triple.empty() &&
        llvm::none_of(D.Tgt.Flags, [](StringRef Flag) { return Flag.starts_with("-march="); }))
      D.Tgt.Triple = D.M->getTargetTriple().str();
    dropValueNames(*D.M);
    if (Start.Failure.Result == Verdict::WrongCode)
      D.Form = shapeOf(*D.M, Start.Failure.Input.get());
    if (D.Form == Opaque)
      Result.Note = "only the target and unused code were reduced: --expect-exit gives the right "
                    "answer for this program alone";
    return D;
  }

  /// The drafts to start from, the most promising first.
  std::vector<Draft> startingPoints(const Draft &Whole) const {
    std::vector<Draft> Points;
    if (!Whole.isRun() && Whole.M->getInstructionCount() > FewInstructions)
      if (Draft Part = Whole.clone(); keepOnlyFunction(Part, functionInLog(Start.Failure.Log))) {
        Draft Bare = Part.clone();
        applyAll(dropMetadata, Bare);
        Points.push_back(std::move(Bare));
        Points.push_back(std::move(Part));
      }
    Points.push_back(Whole.clone());
    return Points;
  }

  /// Returns nothing if the failure is lost when the IR is parsed and printed again.
  Expected<std::optional<FailingCase>> search(const Draft &Whole, Goal Wanted) {
    for (Draft &From : startingPoints(Whole)) {
      Case C = toCase(From);
      double Limit = Engine.limitFor(Wanted.SecondsPerCompile, From.M->getInstructionCount());
      LF_TRY(Seen, Engine.look(C, Wanted.Judge, Limit));
      if (!Wanted.isMetBy(Seen))
        continue;
      Wanted.Site = Seen.Sig.Site;
      if (!Wanted.Site.empty() && Wanted.Site != Start.Failure.Sig.Site) {
        LF_TRY(Again, Engine.look(C, Wanted.Judge, Limit));
        if (!Wanted.isMetBy(Again))
          Wanted.Site.clear();
      }
      if (Seen.Result != Verdict::Hang)
        Wanted.SecondsPerCompile = std::max(UsualSeconds, 4 * Seen.Seconds);
      return searchWithControls(From, {std::move(C), std::move(Seen)}, Wanted, Limit);
    }
    return std::nullopt;
  }

  /// Searches again for as long as the result fails on a release that passes the start.
  Expected<FailingCase> searchWithControls(const Draft &From, const FailingCase &Printed,
                                           Goal Wanted, double Limit) {
    Controls Others(Tested, Options.Controls, Jobs,
                    {.Execute = From.isRun(), .ExpectExit = Options.ExpectExit, .Timeout = Limit});
    Wanted.MustPass = &Others;
    for (;;) {
      LF_TRY(Found, Engine.run(From.clone(), Printed, Wanted));
      LF_TRY(Slipped, Others.addThoseThatFail(Found.Subject, Printed.Subject, Wanted.Result));
      if (!Slipped || Engine.mustStop())
        return std::move(Found);
    }
  }

  /// Makes Found the result if it really fails.
  Expected<bool> confirm(FailingCase Found) {
    bool Complete = !Engine.mustStop();
    if (Options.Proposed)
      Options.Proposed(Found);
    Expected<Outcome> Seen = Engine.look(Found.Subject, /*Judge=*/true);
    if (!Seen) {
      Result.Best = std::move(Found);
      return Seen.takeError();
    }
    if (!Seen->sameFailure(Start.Failure))
      return false;
    if (Seen->Input)
      Found.Subject.Input = Seen->Input;
    Result.Best = {std::move(Found.Subject), std::move(*Seen)};
    Result.Confirmed = true;
    Result.Complete = Complete;
    return true;
  }

  Error checkStartRepeats() {
    int Repeats = Start.Failure.Result == Verdict::Hang ? 1 : 3;
    while (Repeats-- > 0 && !Result.Flaky) {
      LF_TRY(Seen, Engine.look(Start.Subject, /*Judge=*/true));
      Result.Flaky = !Seen.sameFailure(Start.Failure);
    }
    Result.Confirmed = !Result.Flaky;
    return Error::success();
  }

  Error reduceExternally() {
    StringRef Why = isMIR(Start.Subject.Tgt)
                        ? "the input is MIR"
                        : "the failure does not survive being read and printed by lanefuzz";
    // llvm-reduce introduces undefined behaviour, so it cannot be trusted with wrong code.
    if (Start.Failure.Result == Verdict::WrongCode || Tested.toolchain().Llc.empty() ||
        Tested.toolchain().tool("llvm-reduce").empty()) {
      Result.Note = (Why + ", so the input is kept as it is").str();
      return Error::success();
    }
    Result.Note = (Why + ", so the tested LLVM's own llvm-reduce was used").str();
    LF_TRY(Smaller, runLLVMReduce(Start, Tested.compiler(), Jobs, Options));
    LF_TRY(Confirmed, confirm({std::move(Smaller), Start.Failure}));
    if (!Confirmed || Result.Best.Subject.IR == Start.Subject.IR)
      Result.Note += ", without success";
    return Error::success();
  }

  const FailingCase &Start;
  const ReduceOptions &Options;
  Oracle &Tested;
  llvm::LLVMContext Context;
  Reduction Result;
  Search Engine;
  unsigned Jobs;
};
} // namespace

Expected<Reduction> reduceCase(const FailingCase &Start, ArrayRef<Oracle *> Oracles,
                               const ReduceOptions &Options) {
  return Reducer(Start, Oracles, Options).run();
}

} // namespace lanefuzz
