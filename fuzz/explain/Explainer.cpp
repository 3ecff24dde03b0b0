#include "fuzz/explain/Explainer.h"

#include "fuzz/explain/Locator.h"
#include "fuzz/explain/Triggers.h"
#include "fuzz/explain/WrongPass.h"
#include "harness/arch/Architecture.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Classify.h"
#include "harness/signature/Frames.h"
#include "harness/signature/LogScanner.h"

namespace lanefuzz {

Explainer::Explainer(const Oracle &Like)
    : Judge(Like.with(Like.toolchain(), Like.stopFlag())), Server(*Judge) {
  const Toolchain &TC = Like.toolchain();
  NoLocator =
      TC.Library.empty() ? TC.NoFastPath : llvm::toString(Locator::create(TC).moveInto(Functions));
}

Explainer::~Explainer() = default;

/// The oracle may have found wrong code only after switching off features that nothing here can
/// run. Every trial needs the same target.
Error Explainer::makeRunnable(FailingCase &Failing, const JudgeOptions &Judging) {
  Case Plainer = Failing.Subject;
  std::vector<std::string> Off = architectureOf(Plainer.Tgt).featuresOffForRunning(Plainer.Tgt);
  if (Failing.Failure.Result != Verdict::WrongCode || Off.empty())
    return Error::success();
  llvm::append_range(Plainer.Tgt.Features, Off);
  LF_TRY(Seen, Judge->judge(Plainer, Judging));
  if (Seen.sameFailure(Failing.Failure))
    Failing = {std::move(Plainer), std::move(Seen)};
  return Error::success();
}

Expected<std::optional<ExplanationGap>> Explainer::whyNotPatchable(CureTester &Subject) {
  if (!Functions)
    return ExplanationGap{ExplanationGap::NoFastPath, NoLocator};
  if (Error Failure = Server.warmUp(Subject.subject().Tgt)) {
    if (stopRequested(Judge->stopFlag()))
      return Failure;
    return ExplanationGap{ExplanationGap::NoFastPath, llvm::toString(std::move(Failure))};
  }
  LF_TRY(Run, Subject.compile({}));
  LF_TRY(Seen, Subject.judge(Run.Compile));
  bool Crashed = Run.Compile.How == Ending::Signaled;
  Verdict Bug = Subject.bug().Result;
  bool Repeats = Bug == Verdict::WrongCode ? Run.Compile.succeeded() && Seen == Trial::Fails
                 : isEndless(Bug)          ? Run.Compile.How != Ending::Exited
                                           : Crashed || classifyCompile(Run.Compile).Result == Bug;
  if (!Repeats)
    return ExplanationGap{ExplanationGap::OnlyInLlc};
  if (!isEndless(Bug))
    Subject.allowFor(Run.Compile.Seconds);
  return std::nullopt;
}

/// The frames that llc's own stack dump names.
static std::vector<CodeLocation> framesInLog(StringRef Log) {
  std::vector<CodeLocation> Frames;
  std::vector<Failure> Logged = scanLog(Log);
  if (!Logged.empty())
    for (const Frame &Each : faultingFrames(Logged.front().Frames))
      if (StringRef Name = Each.Name; !Name.empty())
        Frames.push_back({(Name.consume_front("llvm::"), Name.str())});
  return Frames;
}

Error Explainer::compareAssembly(CureTester &Subject, const ExplainOptions &Options,
                                 FullExplanation &Into) {
  const auto &[C, Bug] = Into.Failing;
  AssemblyComparison &Both = Into.Evidence.Assembly;
  if (Into.Evidence.BestCure) {
    LF_TRY(Cured, Subject.compile({.Seconds = 1 + Subject.Seconds,
                                   .Output = Emit::Assembly,
                                   .Cures = *Into.Evidence.BestCure}));
    Both.Good = std::move(Cured.Compile.Out);
  }
  std::vector<Toolchain> Nearest = Options.Releases;
  std::ranges::sort(Nearest, {}, [&](const Toolchain &TC) {
    return std::abs(int(TC.Major) - int(Judge->toolchain().Major));
  });
  for (const Toolchain &TC : Nearest) {
    if (!Both.Good.empty() || TC.Build == Judge->toolchain().Build)
      continue;
    std::unique_ptr<Oracle> Other = Judge->with(TC, Judge->stopFlag());
    LF_TRY(Seen, Other->screen(C, Options.Judging));
    if (!passes(trialOf(Seen, Bug)))
      continue;
    LF_TRY(Good, Other->compiler().compile(C, {.Output = Emit::Assembly}));
    Both = {.Good = std::move(Good.Out), .GoodCompiler = TC.name()};
  }
  if (Bug.Result == Verdict::WrongCode) {
    LF_TRY(Bad, Judge->compiler().compile(C, {.Output = Emit::Assembly}));
    Both.Bad = std::move(Bad.Out);
  }
  return Error::success();
}

Expected<FullExplanation> Explainer::explain(FailingCase Failing, const ExplainOptions &Given) {
  const Toolchain &TC = Judge->toolchain();
  if (usesOpt(Failing.Subject.Tgt))
    return FullExplanation{.Failing = Failing,
                           .Compiler = TC.name(),
                           .Evidence = {.Build = TC.Build, .Pass = Failing.Failure.Sig.Pass},
                           .PassBasis = PassEvidence::Optimizer,
                           .Gaps = {{ExplanationGap::InOptimizer}}};
  LF_CHECK(makeRunnable(Failing, Given.Judging));
  if (Failing.Failure.Input)
    Failing.Subject.Input = Failing.Failure.Input;
  CureTester Subject(Server, *Judge, Failing.Subject, Failing.Failure, Given.Judging);
  FullExplanation Result{std::move(Failing), TC.name(), {.Build = TC.Build}};
  const Outcome &Bug = Result.Failing.Failure;
  LF_TRY(Gap, whyNotPatchable(Subject));
  Deadline Until(Given.Seconds);

  ExplainOptions Options = Given;
  WrongPass Pass{Bug.Sig.Pass,
                 Bug.Sig.Pass.empty() ? PassEvidence::None : PassEvidence::WasRunning};
  if (TC.Llc.empty())
    Result.Gaps.push_back({ExplanationGap::NoLlc});
  else
    LF_CHECK(
        findWrongPass(*Judge, Result.Failing, Given.Judging, 0.2 + Subject.Seconds).moveInto(Pass));

  Deadline ForLocating = Until.share(0.75);
  if (Gap) {
    Result.Gaps.push_back(std::move(*Gap));
    Result.CrashFrames = framesInLog(Bug.Log);
  } else {
    LF_CHECK(Functions->locate(Subject, Pass.IRIsRight, ForLocating, Result));
  }
  bool CutShort = ForLocating.passed();
  // Bisection stops at a pass that the failure needs. If the cure is in a later one, that is at
  // fault.
  if (const std::optional<Cure> &Best = Result.Evidence.BestCure;
      Best && Bug.Result == Verdict::WrongCode && Pass.Basis != PassEvidence::Interpreter) {
    LF_TRY(Changed, firstPassChangedBy(*Best, Subject,
                                       Pass.Basis == PassEvidence::Bisection ? Pass.Name : ""));
    if (!Changed.Title.empty()) {
      if (Pass.Basis == PassEvidence::Bisection && !Changed.is(Pass.Name))
        Pass.Uncovering = Pass.Name;
      Pass.Name = Changed.Title;
      Pass.Basis = PassEvidence::Cure;
    }
  }
  Result.Evidence.Pass = Pass.Name;
  Result.PassBasis = Pass.Basis;
  Result.UncoveringPass = Pass.Uncovering;

  // A crash that is gone is gone, whatever the code then does.
  Options.Judging.Execute = Bug.Result == Verdict::WrongCode;
  if (isEndless(Bug.Result))
    Options.Judging.Timeout = (Gap ? 0.1 : 0.02) + Subject.Seconds;
  else
    Options.Judging.Timeout = 1 + 10 * Subject.Seconds;
  LF_CHECK(tryAfterOpt(*Judge, Options.Judging, Result));
  LF_CHECK(tryCPUs(*Judge, Options.Judging, Until, Result));
  if (!Options.OnlyEvidence)
    LF_CHECK(findWorkarounds(*Judge, Options.Judging, Until, Result));
  if (!Options.OnlyEvidence || Bug.Result == Verdict::WrongCode)
    LF_CHECK(compareAssembly(Subject, Options, Result));
  if (CutShort || Until.passed())
    Result.Gaps.push_back({ExplanationGap::OutOfTime});
  return Result;
}

} // namespace lanefuzz
