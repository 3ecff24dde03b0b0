#include "harness/triage/Culprit.h"

#include "harness/ir/TrialParse.h"
#include "harness/model/RunLine.h"
#include "harness/oracle/Adapt.h"
#include "harness/runner/Optimizer.h"
#include "harness/triage/PassPipeline.h"

namespace lanefuzz {
namespace {

Case withPasses(Case C, const Twine &Passes) {
  C.Tgt.OptFlags = {("-passes=" + Passes).str()};
  return C;
}

/// The search on one release.
class CulpritSearch {
public:
  CulpritSearch(Oracle &Judge, const JudgeOptions &Given) : Judge(Judge), Options(Given) {
    Options.Repeat = false;
  }

  /// Replaces C if the answer is known.
  Expected<Culprit> run(Case &C, FrontEnd *MadeBy) {
    Case Whole = C;
    if (!usesOpt(C.Tgt)) {
      LF_TRY(Seen, judgeAdapted(Whole));
      if (isBug(Seen.Result))
        return backendIfChecked(Seen);
      bool Compiles = Seen.Result == Verdict::Ok || Seen.WhyNotRun == NotRun::Undefined;
      if (!Compiles || !Options.Execute || Judge.toolchain().tool("opt").empty())
        return Culprit();
      LF_CHECK(MadeBy->optimizerCase(Judge.toolchain().Major).moveInto(Whole));
      LF_CHECK(trialParse(Whole.IR, "the unoptimized IR", Judge.stopFlag()));
    }
    LF_TRY(Seen, judgeAdapted(Whole));
    if (Seen.Result == Verdict::Inconclusive && Seen.WhyNotRun == NotRun::Undefined) {
      C = std::move(Whole);
      return Culprit{Culprit::Program};
    }
    if (!isBug(Seen.Result))
      return Culprit();
    C = std::move(Whole);
    return isolate(C, Seen);
  }

private:
  Expected<Outcome> judgeAdapted(Case &C) {
    LF_TRY(Seen, Judge.judge(C, Options));
    LF_CHECK(adaptToRelease(Judge, C, Seen, Options).takeError());
    return std::move(Seen);
  }

  /// With --expect-exit the interpreter has not seen that the IR itself gives the right result.
  Culprit backendIfChecked(const Outcome &Seen) const {
    bool Checked = Seen.Result != Verdict::WrongCode || !Options.ExpectExit;
    return {Checked ? Culprit::Backend : Culprit::Unknown};
  }

  /// What is left for llc, unless opt fails.
  Expected<std::optional<Case>> optimize(const Case &C) {
    LF_TRY(Run, runOpt(Judge.compiler(), C, {}, Judge.stopFlag()));
    if (!Run.succeeded())
      return std::nullopt;
    LF_CHECK(trialParse(Run.Out, "opt's output", Judge.stopFlag()));
    return afterOpt(C, std::move(Run.Out));
  }

  /// A pass that only makes the IR on which llc fails is not to blame. If that is so, this replaces
  /// C with that IR. Unknown then means that the IR misuses the target.
  Expected<std::optional<Culprit>> findAfterOpt(Case &C) {
    LF_TRY(Rest, optimize(C));
    if (!Rest)
      return std::nullopt;
    JudgeOptions ByInterpreter = Options;
    ByInterpreter.ExpectExit.reset();
    LF_TRY(Seen, Judge.judge(*Rest, ByInterpreter));
    if (!isBug(Seen.Result) && Seen.Result != Verdict::Misuse)
      return std::nullopt;
    C = std::move(*Rest);
    return Culprit{isBug(Seen.Result) ? Culprit::Backend : Culprit::Unknown};
  }

  /// The pipeline of C with "default<O2>" and the like spelled out.
  Expected<std::string> expandedPipeline(const Case &C) {
    Case Empty{"", C.Tgt};
    Empty.Tgt.OptFlags.emplace_back("-print-pipeline-passes");
    LF_TRY(Run, runOpt(Judge.compiler(), Empty, {}, Judge.stopFlag()));
    return StringRef(Run.Out).split('\n').first.str();
  }

  Expected<bool> fails(const Case &C, const Outcome &Failure) {
    LF_TRY(Seen, Judge.judge(C, Options));
    return Seen.sameFailure(Failure);
  }

  /// Finds the shortest start of the pipeline that fails, and makes C the input of its last pass.
  Expected<Culprit> isolate(Case &C, const Outcome &Failure) {
    LF_TRY(Later, findAfterOpt(C));
    if (Later)
      return *Later;
    LF_TRY(Text, expandedPipeline(C));
    PassPipeline Passes(Text);
    auto FirstPasses = [&](size_t Count) { return withPasses(C, Passes.slice(0, Count)); };
    LF_TRY(Repeats, fails(FirstPasses(Passes.size()), Failure));
    if (!Repeats) // Older releases print pipelines that they cannot read.
      return Culprit{Culprit::Optimizer};
    LF_TRY(FailsWithNone, fails(FirstPasses(0), Failure));
    size_t Good = 0, Bad = FailsWithNone ? 0 : Passes.size();
    while (Bad - Good > 1) {
      size_t Middle = (Good + Bad) / 2;
      LF_TRY(Fails, fails(FirstPasses(Middle), Failure));
      (Fails ? Bad : Good) = Middle;
    }
    LF_TRY(Before, optimize(FirstPasses(Good)));
    C = FirstPasses(Bad);
    LF_CHECK(findAfterOpt(C).moveInto(Later));
    if (Later || Bad == 0)
      return Later.value_or(Culprit());

    // A bare name is what other releases can read. A pass may also need the analyses before it.
    std::string Name = Passes.pass(Good).split('<').first.str();
    for (const std::string &Alone : {Name, Passes.pass(Good).str(), Passes.slice(Good, Bad)}) {
      LF_TRY(Fails, Before ? fails(withPasses(*Before, Alone), Failure) : false);
      if (Fails) {
        C = withPasses(*Before, Alone);
        break;
      }
    }
    return Culprit{Culprit::Optimizer, Name};
  }

  Oracle &Judge;
  JudgeOptions Options;
};

} // namespace

Expected<std::vector<Culprit>> findCulprits(Input &Loaded, const Oracle &Like,
                                            ArrayRef<Toolchain> Releases,
                                            const JudgeOptions &Options) {
  std::vector<Culprit> Found(Loaded.Cases.size());
  for (auto [Index, C] : llvm::enumerate(Loaded.Cases)) {
    FrontEnd *MadeBy = Loaded.FrontEnds.empty() ? nullptr : Loaded.FrontEnds[Index].get();
    for (const Toolchain &TC : llvm::reverse(Releases)) {
      if ((!MadeBy && !usesOpt(C.Tgt)) || Found[Index].Who != Culprit::Unknown)
        break;
      std::unique_ptr<Oracle> Judge = Like.with(TC, Like.stopFlag());
      LF_CHECK(CulpritSearch(*Judge, Options).run(C, MadeBy).moveInto(Found[Index]));
      Found[Index].Release = TC.name();
    }
  }
  return Found;
}

} // namespace lanefuzz
