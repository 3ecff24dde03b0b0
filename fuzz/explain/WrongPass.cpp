#include "fuzz/explain/WrongPass.h"

#include "harness/ir/Parse.h"
#include "harness/signature/Pattern.h"

namespace lanefuzz {
namespace {

/// What -print-after-all prints after one pass.
struct Dump {
  PassName Pass;
  bool IsMachineCode = false;
  StringRef Text;
};

} // namespace

/// A log of this length has lost its middle. See ProcessResult::Err.
static constexpr size_t TruncatedLog = 1 << 20;

static Case withFlags(Case C, std::initializer_list<const char *> Flags) {
  C.Tgt.Flags.insert(C.Tgt.Flags.end(), Flags.begin(), Flags.end());
  return C;
}

static std::vector<Dump> dumpsIn(StringRef Log) {
  constexpr StringRef Banner = "*** IR Dump After ";
  bool IsWhole = Log.size() < TruncatedLog;
  std::vector<Dump> Dumps;
  for (StringRef Rest = IsWhole ? Log : Log.take_front(TruncatedLog / 2); Rest.contains(Banner);) {
    auto [Before, After] = Rest.split(Banner);
    if (!Dumps.empty())
      Dumps.back().Text = Before.rtrim("#; ");
    StringRef Title;
    std::tie(Title, Rest) = After.split('\n');
    // "Greedy Register Allocator (greedy) ***"
    auto [Name, Argument] = Title.split(" ***").first.rsplit(" (");
    Dumps.push_back({{Name.str(), Argument.rtrim(')').str()}, Before.ends_with("# "), Rest});
  }
  if (!IsWhole && !Dumps.empty())
    Dumps.pop_back();
  return Dumps;
}

Expected<PassName> firstPassChangedBy(const Cure &Patch, CureTester &Subject, StringRef Needed) {
  CureTester Printing = Subject.with(withFlags(Subject.subject(), {"-print-after-all"}));
  Printing.Seconds = 1 + 20 * Subject.Seconds;
  LF_TRY(Bad, Printing.compile({}));
  LF_TRY(Good, Printing.compile({.Cures = Patch}));
  bool NeededHasRun = Needed.empty();
  for (auto [Ours, Theirs] : llvm::zip(dumpsIn(Bad.Compile.Err), dumpsIn(Good.Compile.Err))) {
    NeededHasRun |= Ours.Pass.is(Needed);
    if (Ours.Text != Theirs.Text)
      return NeededHasRun ? Ours.Pass : PassName();
  }
  return PassName();
}

/// The wrong object is compared with the IR after each pass, and not with the IR that it came from.
/// If it is right for the IR after some pass, then that IR is already wrong.
static Expected<WrongPass> examineIRPasses(Oracle &Judge, const FailingCase &Failing,
                                           const JudgeOptions &Judging, ArrayRef<Dump> Dumps) {
  std::vector<Dump> Changes;
  for (const Dump &Each : Dumps)
    if (!Each.IsMachineCode && (Changes.empty() || Each.Text != Changes.back().Text))
      Changes.push_back(Each);
  WrongPass Found;
  for (const Dump &Each : Changes) {
    Case After{Each.Text.str(), Failing.Subject.Tgt, Failing.Subject.Input};
    llvm::LLVMContext Context;
    Outcome Seen;
    if (auto M = llvm::expectedToOptional(parseIR(After, Context)))
      LF_CHECK(Judge.checkObject(**M, After, Failing.Failure.Code, Judging).moveInto(Seen));
    if (trialOf(Seen, Failing.Failure) == Trial::RunsRight)
      return WrongPass{Each.Pass.Title, PassEvidence::Interpreter};
    Found.IRIsRight = Seen.Result == Verdict::WrongCode;
  }
  return Found;
}

static Expected<WrongPass> findMiscompilingPass(Oracle &Judge, const FailingCase &Failing,
                                                const JudgeOptions &Judging) {
  LF_TRY(Printed, Judge.compiler().compile(
                      withFlags(Failing.Subject, {"-print-after-all", "-print-module-scope",
                                                  "-stop-after=finalize-isel"}),
                      {.Output = Emit::Assembly}));
  std::vector<Dump> Dumps = dumpsIn(Printed.Err);
  LF_TRY(Found, examineIRPasses(Judge, Failing, Judging, Dumps));
  if (Found.Basis != PassEvidence::None)
    return Found;
  auto Selector = llvm::find_if(Dumps, std::mem_fn(&Dump::IsMachineCode));
  Found.IRIsRight &= Selector != Dumps.end() && Printed.Err.size() < TruncatedLog;

  Outcome Bisected = Failing.Failure;
  Bisected.Sig.Pass.clear();
  LF_CHECK(Judge.blame(Failing.Subject, Bisected, Judging));
  const std::string &Needed = Bisected.Sig.Pass;
  bool IsIRPass = llvm::any_of(
      Dumps, [&](const Dump &Each) { return !Each.IsMachineCode && Each.Pass.is(Needed); });
  if (Found.IRIsRight && (Needed.empty() || IsIRPass))
    return WrongPass{Selector->Pass.Title, PassEvidence::Elimination, Needed, true};
  if (!Needed.empty())
    return WrongPass{Needed, PassEvidence::Bisection, "", Found.IRIsRight};
  return Found;
}

/// The last group that the pattern matches in the log.
static std::string lastMatch(const Pattern &Line, StringRef Log) {
  std::vector<Groups> All = Line.findAll(Log);
  return All.empty() ? "" : All.back()[1].str();
}

Expected<WrongPass> findWrongPass(Oracle &Judge, const FailingCase &Failing,
                                  const JudgeOptions &Judging, double HangSeconds) {
  if (Failing.Failure.Result == Verdict::WrongCode)
    return findMiscompilingPass(Judge, Failing, Judging);

  // A pass can crash on bad machine code that an earlier one made, so the verifier is asked too.
  static const Pattern Executing("Executing Pass '(.+?)' on "), Rejected(R"((?m)^# After (.+)$)");
  bool Verify = !Failing.Subject.Tgt.hasFlag("-verify-machineinstrs");
  Case Logged = withFlags(Failing.Subject, {"-debug-pass=Executions"});
  CompileOptions How{.Timeout = isEndless(Failing.Failure.Result) ? HangSeconds : 0};
  LF_TRY(Run, Judge.compiler().compile(
                  Verify ? withFlags(Logged, {"-verify-machineinstrs"}) : Logged, How));
  if (std::string Pass = lastMatch(Rejected, Run.Err); !Pass.empty())
    return WrongPass{Pass, PassEvidence::Verifier};
  std::string Pass = Run.succeeded() ? Failing.Failure.Sig.Pass : lastMatch(Executing, Run.Err);
  return WrongPass{Pass, Pass.empty() ? PassEvidence::None : PassEvidence::WasRunning};
}

} // namespace lanefuzz
