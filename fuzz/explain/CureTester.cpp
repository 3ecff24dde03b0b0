#include "fuzz/explain/CureTester.h"

#include "harness/ir/Parse.h"

namespace lanefuzz {

Trial trialOf(const Outcome &Seen, const Outcome &Bug) {
  // A known divergence may remain when another bug is gone.
  if (Seen.Sig.isDivergence(Seen.Result) && !Seen.sameFailure(Bug))
    return Trial::RunsRight;
  if (isBug(Seen.Result))
    return Trial::Fails;
  if (Seen.Result == Verdict::Ok && Seen.ran())
    return Trial::RunsRight;
  bool Compiled = Seen.Result == Verdict::Ok || Seen.WhyNotRun == NotRun::Undefined;
  return Compiled && Bug.Result != Verdict::WrongCode ? Trial::Compiles : Trial::Unknown;
}

CureTester::CureTester(Probe &Server, Oracle &Judge, Case C, Outcome Failure, JudgeOptions Options)
    : Server(Server), Judge(Judge), Subject(std::move(C)), Bug(std::move(Failure)),
      Judging(Options), Context(std::make_unique<llvm::LLVMContext>()),
      Parsed(llvm::expectedToOptional(parseIR(Subject, *Context)).value_or(nullptr)) {
  if (Bug.Input)
    Subject.Input = Bug.Input;
  allowFor(isEndless(Bug.Result) ? 0.03 + Subject.IR.size() * 1e-5 : Bug.Seconds);
}

CureTester CureTester::with(Case Variant) const {
  CureTester Other(Server, Judge, std::move(Variant), Bug, Judging);
  // It may be traced, and may be slower than a compile that crashes early.
  Other.Seconds = 0.05 + Seconds;
  return Other;
}

Expected<ProbeRun> CureTester::compile(ProbeOptions Options) {
  if (Options.Seconds == 0)
    Options.Seconds = Seconds;
  return Server.run(Subject, std::move(Options));
}

Expected<Trial> CureTester::judge(const ProcessResult &Compile) {
  if (!Compile.succeeded())
    return Trial::Fails;
  if (auto Found = Judged.find(Compile.Out); Found != Judged.end())
    return Found->second;
  Outcome Seen;
  if (Parsed && Judging.Execute)
    LF_CHECK(Judge.checkObject(*Parsed, Subject, Compile.Out, Judging).moveInto(Seen));
  return Judged[Compile.Out] = trialOf(Seen, Bug);
}

Expected<Trial> CureTester::tryCures(ArrayRef<Cure> Cures) {
  LF_TRY(Run, compile({.Cures = Cures}));
  return judge(Run.Compile);
}

Expected<std::optional<std::vector<size_t>>> CureTester::whichCure(ArrayRef<Cure> Cures,
                                                                   size_t Limit) {
  LF_CHECK(Server.warmUp({.Triple = Subject.Tgt.Triple}));
  ProbeOptions Tracing{.Seconds = Seconds + (isEndless(Bug.Result) ? 0 : 1)};
  for (const Cure &Each : Cures)
    Tracing.Breakpoints.push_back(Each.Address);
  LF_TRY(Traced, compile(std::move(Tracing)));
  LF_TRY(Unpatched, judge(Traced.Compile));
  if (Unpatched != Trial::Fails)
    return std::nullopt;
  if (!isEndless(Bug.Result))
    allowFor(Traced.Compile.Seconds);
  std::vector<size_t> Curing;
  for (size_t I = 0; I < Cures.size() && Curing.size() < Limit; ++I) {
    if (!llvm::is_contained(Traced.Reached, Cures[I].Address))
      continue;
    LF_TRY(Patched, tryCures(Cures[I]));
    if (passes(Patched))
      Curing.push_back(I);
  }
  return Curing;
}

} // namespace lanefuzz
