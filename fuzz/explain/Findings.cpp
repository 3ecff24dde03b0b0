#include "fuzz/explain/Findings.h"

#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/ir/Ordinary.h"
#include "harness/ir/Parse.h"
#include "harness/oracle/Sweep.h"
#include "reducers/regress/Judge.h"

namespace lanefuzz {

/// Of a finding's two listings together. Every command that opens the folder reads them.
static constexpr size_t MaxAssemblyBytes = 16 << 10;

/// The case of a finding's test. None if the file is damaged.
static std::optional<Case> caseOf(StringRef TestPath) {
  std::optional<Input> Loaded = llvm::expectedToOptional(loadInput(TestPath));
  if (!Loaded || Loaded->IsMLIR)
    return std::nullopt;
  return withoutDriver(std::move(Loaded->Cases.front()));
}

/// A wrong-code test without our own driver has a main that returns 0, as lit requires.
static JudgeOptions judgingOf(const Finding &F, const Case &Test, bool Execute) {
  JudgeOptions Options{.Execute = Execute, .Repeat = false, .Symbolize = false};
  if (F.Result == Verdict::WrongCode && !Test.Input)
    Options.ExpectExit = 0;
  return Options;
}

Expected<std::optional<FullExplanation>>
explainFinding(Explainer &With, Finding &F, StringRef TestPath, ExplainOptions Options) {
  std::optional<Case> Test = caseOf(TestPath);
  if (!Test)
    return std::nullopt;
  llvm::LLVMContext Context;
  if (auto M = llvm::expectedToOptional(parseIR(*Test, Context)))
    F.OrdinaryIR = isOrdinaryIR(**M);

  Options.Judging = judgingOf(F, *Test, Options.Judging.Execute);
  JudgeOptions Confirming = Options.Judging;
  Confirming.Timeout = F.Result == Verdict::Hang ? KnownHangSeconds : 0;
  LF_TRY(Seen, With.oracle().judge(*Test, Confirming));
  if (Seen.Result != F.Result)
    return std::nullopt;
  Seen.Sig.Title = Seen.Sig == F.Sig ? F.Sig.Title : Seen.Sig.Title;
  LF_TRY(Full, With.explain({std::move(*Test), std::move(Seen)}, Options));
  if (F.Explained && F.Explained->Build == Full.Evidence.Build) {
    Full.Evidence.CuredBy = F.Explained->CuredBy;
    Full.Evidence.NotCuredBy = F.Explained->NotCuredBy;
  }
  F.Explained = Full.Evidence;
  if (!Full.CureIsNarrow)
    F.Explained->BestCure.reset();
  AssemblyComparison &Kept = F.Explained->Assembly;
  if (Kept.Bad.empty() || Kept.Good.empty() ||
      Kept.Bad.size() + Kept.Good.size() > MaxAssemblyBytes)
    Kept = {};
  return std::move(Full);
}

std::vector<const Finding *> untriedCures(const Finding &F, ArrayRef<const Finding *> All) {
  std::vector<const Finding *> Untried;
  if (!F.Explained)
    return Untried;
  llvm::StringSet<> Tried = {F.ID};
  Tried.insert_range(F.Explained->CuredBy);
  Tried.insert_range(F.Explained->NotCuredBy);
  for (const Finding *Other : All)
    if (const Cure *Best = cureOf(*Other);
        Best && Best->Build == F.Explained->Build && !Tried.contains(Other->ID))
      Untried.push_back(Other);
  return Untried;
}

Error tryOtherCures(Probe &Server, Oracle &Judge, Finding &F, StringRef TestPath,
                    ArrayRef<const Finding *> Others, bool Execute) {
  std::optional<Case> Test = Others.empty() ? std::nullopt : caseOf(TestPath);
  if (!Test)
    return Error::success();
  std::vector<Cure> Cures;
  for (const Finding *Other : Others)
    Cures.push_back(*cureOf(*Other));
  CureTester Tester(Server, Judge, *Test, {F.Result, F.Sig}, judgingOf(F, *Test, Execute));
  LF_TRY(Curing, Tester.whichCure(Cures));
  if (!Curing)
    return Error::success();
  for (auto [Index, Other] : llvm::enumerate(Others))
    (llvm::is_contained(*Curing, Index) ? F.Explained->CuredBy : F.Explained->NotCuredBy)
        .push_back(Other->ID);
  return Error::success();
}

Error saveEvidence(Store &Campaign, const Finding &F) {
  return Campaign.update(F.ID, [&](Finding &Stored) {
    Stored.Explained = F.Explained;
    Stored.OrdinaryIR = F.OrdinaryIR;
  });
}

/// What the other findings know of a finding's cure no longer holds when it gets another.
static Error forgetCureOf(Store &Campaign, const std::string &ID) {
  for (const StoredFinding &Other : Campaign.findings())
    if (Other.Explained) {
      Finding Changed = Other;
      llvm::erase(Changed.Explained->CuredBy, ID);
      llvm::erase(Changed.Explained->NotCuredBy, ID);
      LF_CHECK(saveEvidence(Campaign, Changed));
    }
  return Error::success();
}

Error explainFindings(
    Store &Campaign, ArrayRef<const StoredFinding *> Findings, const Oracle &Like, unsigned Jobs,
    const ExplainOptions &Options,
    llvm::function_ref<void(const Finding &, const std::optional<FullExplanation> &)> Done) {
  const Toolchain &TC = Like.toolchain();
  Sweep Threads(Like, TC, Jobs);
  // The maps have an entry for each thread's oracle. Guard protects them and the store.
  std::mutex Guard;
  std::map<const Oracle *, Explainer> Explainers;
  auto ExplainOne = [&](size_t I, size_t, Oracle &Judge) -> Error {
    std::unique_lock Lock(Guard);
    Explainer &Own = Explainers.try_emplace(&Judge, Judge).first->second;
    Finding F = *Findings[I];
    std::optional<Cure> Before = F.Explained ? F.Explained->BestCure : std::nullopt;
    Lock.unlock();
    LF_TRY(Full, explainFinding(Own, F, Campaign.testPath(F.ID), Options));
    Lock.lock();
    LF_CHECK(saveEvidence(Campaign, F));
    if (Before && Before != F.Explained->BestCure)
      LF_CHECK(forgetCureOf(Campaign, F.ID));
    Done(F, Full);
    return Error::success();
  };
  LF_CHECK(Threads.forEach(Findings.size(), ExplainOne));
  Explainers.clear();

  std::vector<Finding> Explained;
  for (const Finding &F : Campaign.findings())
    if (F.Explained && F.Explained->Build == TC.Build && !TC.Library.empty())
      Explained.push_back(F);
  auto All = llvm::to_vector_of<const Finding *>(llvm::make_pointer_range(Explained));
  std::map<const Oracle *, Probe> Probes;
  return Threads.forEach(All.size(), [&](size_t I, size_t, Oracle &Judge) -> Error {
    std::vector<const Finding *> Untried = untriedCures(*All[I], All);
    if (Untried.empty())
      return Error::success();
    std::unique_lock Lock(Guard);
    Probe &Own = Probes.try_emplace(&Judge, Judge).first->second;
    Lock.unlock();
    Finding F = *All[I];
    LF_CHECK(
        tryOtherCures(Own, Judge, F, Campaign.testPath(F.ID), Untried, Options.Judging.Execute));
    Lock.lock();
    return saveEvidence(Campaign, F);
  });
}

} // namespace lanefuzz
