#include "fuzz/explain/Triggers.h"

#include "fuzz/explain/CureTester.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

static bool failsAlike(const Outcome &Seen, const Outcome &Bug) {
  return Seen.Result == Bug.Result && trialOf(Seen, Bug) == Trial::Fails;
}

/// The case without the attributes that override -mcpu, and with its triple made explicit.
static Case withoutTargetAttributes(Case C, unsigned Major) {
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M = llvm::expectedToOptional(parseIR(C, Context)).value_or(nullptr);
  C.Tgt.Triple = tripleOf(C.Tgt, M.get()).str();
  if (!M)
    return C;
  bool Changed = false;
  for (llvm::Function &F : *M)
    for (StringRef Name : {"target-cpu", "target-features", "tune-cpu"}) {
      Changed |= F.hasFnAttribute(Name);
      F.removeFnAttr(Name);
    }
  if (Changed)
    C.IR = printIR(*M, Major);
  return C;
}

Error tryCPUs(Oracle &Judge, const JudgeOptions &Judging, const Deadline &Until,
              FullExplanation &Into) {
  const Outcome &Bug = Into.Failing.Failure;
  Case Plain = withoutTargetAttributes(Into.Failing.Subject, Judge.toolchain().Major);
  const Architecture &Backend = architectureOf(Plain.Tgt);
  std::vector<StringRef> CPUs = Backend.commonCPUs().vec();
  if (StringRef Own = Into.Failing.Subject.Tgt.CPU; !Own.empty() && !llvm::is_contained(CPUs, Own))
    CPUs.push_back(Own);
  for (StringRef CPU : CPUs) {
    if (Until.passed())
      break;
    Plain.Tgt.CPU = CPU;
    Plain.Tgt.Features.clear();
    if (Bug.Result == Verdict::WrongCode)
      Plain.Tgt.Features = Backend.featuresOffForRunning(Plain.Tgt);
    LF_TRY(Seen, Judge.screen(Plain, Judging));
    if (failsAlike(Seen, Bug))
      Into.Evidence.FailingCPUs.push_back(CPU.str());
    else if (passes(trialOf(Seen, Bug)))
      Into.PassingCPUs.push_back(CPU.str());
  }
  return Error::success();
}

/// Tgt with one feature switched on, or off. Those that take the fewest others with them come
/// first.
static std::vector<Target> featureChanges(const Target &Tgt, const llvm::Module *M, unsigned Major,
                                          bool SwitchOn) {
  const Architecture &Backend = architectureOf(Tgt, M);
  const llvm::Function *F = nullptr;
  if (M)
    if (auto Found = llvm::find_if(*M, [](auto &Each) { return !Each.isDeclaration(); });
        Found != M->end())
      F = &*Found;
  llvm::StringSet<> Enabled = Backend.enabledFeatures(Tgt, Major, F);
  std::multimap<int, Target> BySize;
  for (StringRef Feature : Backend.knownFeatures()) {
    if (Enabled.contains(Feature) == SwitchOn)
      continue;
    Target Changed = Tgt;
    Changed.Features.push_back((SwitchOn ? "+" : "-") + Feature.str());
    if (int Size = Backend.enabledFeatures(Changed, Major, F).size() - Enabled.size())
      BySize.emplace(std::abs(Size), std::move(Changed));
  }
  auto Targets = llvm::make_second_range(BySize);
  return {Targets.begin(), Targets.end()};
}

/// Tgt without one of its flags or features. The verifier only reports, so it stays.
static std::vector<Target> removals(const Target &Tgt) {
  std::vector<Target> Targets;
  for (const std::string &Flag : Tgt.Flags)
    if (Flag != "-verify-machineinstrs")
      llvm::erase(Targets.emplace_back(Tgt).Flags, Flag);
  if (Tgt.ISel != Selector::Default)
    Targets.emplace_back(Tgt).ISel = Selector::Default;
  for (const std::string &Feature : Tgt.Features)
    llvm::erase(Targets.emplace_back(Tgt).Features, Feature);
  return Targets;
}

static std::vector<Target> otherLevels(const Target &Tgt) {
  std::vector<Target> Targets;
  for (unsigned Level : {2, 3, 1, 0})
    if (Level != Tgt.OptLevel.value_or(2))
      Targets.emplace_back(Tgt).OptLevel = Level;
  return Targets;
}

/// llc's arguments, with a -mattr for each feature.
static std::vector<std::string> separateArgs(Target Tgt) {
  std::vector<std::string> Features = std::exchange(Tgt.Features, {}), Args = Tgt.args();
  for (const std::string &Feature : Features)
    Args.push_back("-mattr=" + Feature);
  return Args;
}

static FullExplanation::FlagChange difference(const Target &From, const Target &To) {
  auto OnlyIn = [](const Target &One, const Target &Other) {
    std::vector<std::string> Args = separateArgs(One);
    for (const std::string &Shared : separateArgs(Other))
      llvm::erase(Args, Shared);
    return Args;
  };
  return {OnlyIn(From, To), OnlyIn(To, From)};
}

Error findWorkarounds(Oracle &Judge, const JudgeOptions &Judging, const Deadline &Until,
                      FullExplanation &Into) {
  const auto &[Subject, Bug] = Into.Failing;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M =
      llvm::expectedToOptional(parseIR(Subject, Context)).value_or(nullptr);
  auto AddFirstThatPasses = [&](ArrayRef<Target> Targets) -> Error {
    for (const Target &Tgt : Targets) {
      if (Until.passed())
        break;
      LF_TRY(Seen, Judge.screen({Subject.IR, Tgt, Subject.Input}, Judging));
      if (passes(trialOf(Seen, Bug))) {
        Into.Workarounds.push_back(difference(Subject.Tgt, Tgt));
        break;
      }
    }
    return Error::success();
  };
  unsigned Major = Judge.toolchain().Major;
  LF_CHECK(AddFirstThatPasses(removals(Subject.Tgt)));
  if (Into.Workarounds.empty())
    LF_CHECK(AddFirstThatPasses(featureChanges(Subject.Tgt, M.get(), Major, /*SwitchOn=*/false)));
  LF_CHECK(AddFirstThatPasses(otherLevels(Subject.Tgt)));
  // Code that uses one more feature no longer runs where it did, so that is the last resort.
  if (Into.Workarounds.empty())
    LF_CHECK(AddFirstThatPasses(featureChanges(Subject.Tgt, M.get(), Major, /*SwitchOn=*/true)));
  return Error::success();
}

Error tryAfterOpt(Oracle &Judge, const JudgeOptions &Judging, FullExplanation &Into) {
  const auto &[Subject, Bug] = Into.Failing;
  SandboxedCommand Opt{.Args = {Judge.toolchain().tool("opt"), "-S", "-O2"},
                       .Input = Subject.IR,
                       .Bounds = Judge.compiler().limits(),
                       .Stop = Judge.stopFlag()};
  if (Opt.Args.front().empty()) {
    Into.Gaps.push_back({ExplanationGap::NoOpt});
    return Error::success();
  }
  llvm::append_range(Opt.Args,
                     Target{Subject.Tgt.Triple, Subject.Tgt.CPU, Subject.Tgt.Features}.args());
  LF_TRY(Optimized, runSandboxed(Opt));
  if (!Optimized.succeeded())
    return Error::success();
  LF_TRY(Seen, Judge.screen({Optimized.Out, Subject.Tgt, Subject.Input}, Judging));
  Into.Evidence.FailsAfterOpt = failsAlike(Seen, Bug);
  return Error::success();
}

} // namespace lanefuzz
