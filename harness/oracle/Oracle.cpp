#include "harness/oracle/Oracle.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Rules.h"
#include "harness/model/RunLine.h"
#include "harness/oracle/MissingFeature.h"
#include "harness/oracle/NonBugs.h"
#include "harness/runner/Optimizer.h"
#include "harness/signature/Classify.h"
#include "harness/support/Clock.h"

#include "llvm/Config/llvm-config.h"

namespace lanefuzz {
namespace {

/// A case's module, parsed only if something asks for it.
class LazyModule {
public:
  LazyModule(const Case &C, const llvm::Module *Given) : C(C), Result(Given) {}

  /// Null if the LLVM that we link does not accept the IR.
  const llvm::Module *get() {
    if (!Result && !Context) {
      Context = std::make_unique<llvm::LLVMContext>();
      Owned = llvm::expectedToOptional(parseIR(C, *Context)).value_or(nullptr);
      Result = Owned.get();
    }
    return Result;
  }

private:
  const Case &C;
  const llvm::Module *Result;
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> Owned;
};

} // namespace

Oracle::Oracle(Toolchain TC, Limits Bounds, const StopFlag *Stop)
    : Stop(Stop), Tested(std::move(TC), Bounds, Stop),
      Checker(std::make_unique<CodeChecker>(Stop)) {}

Oracle::~Oracle() = default;

std::unique_ptr<Oracle> Oracle::with(Toolchain TC, const StopFlag *NewStop) const {
  return std::make_unique<Oracle>(std::move(TC), Tested.limits(), NewStop);
}

const std::string &Oracle::emulatorProblem() const {
  return Checker->executors().emulatorProblem();
}

/// If no executor can run the object only for features that vector code does not depend on, the
/// case is compiled again without them, and that code is run.
Expected<Outcome> Oracle::runCode(const Case &C, const llvm::Module &M, StringRef Object,
                                  const JudgeOptions &Options, CompileOptions How) {
  LF_TRY(Checked, checkObject(M, C, Object, Options));
  if (Checked.WhyNotRun != NotRun::NoExecutor)
    return std::move(Checked);
  std::vector<std::string> Off = architectureOf(C.Tgt, &M).featuresOffForRunning(C.Tgt);
  Case Plainer = C;
  llvm::append_range(Plainer.Tgt.Features, Off);
  if (Off.empty() || llvm::errorToBool(Checker->executors().choose({Plainer.Tgt, &M}).takeError()))
    return std::move(Checked);
  LF_TRY(Again, Tested.compile(Plainer, How));
  if (classifyCompile(Again).Result != Verdict::Ok)
    return std::move(Checked);
  LF_TRY(Result, checkObject(M, Plainer, Again.Out, Options));
  if (Result.ran())
    Result.Hint += (Result.Hint.empty() ? "" : "; ") +
                   ("the code that was run was compiled with -mattr=" + llvm::join(Off, ","));
  return std::move(Result);
}

Expected<Outcome> Oracle::judgeOnce(const Case &C, const JudgeOptions &Options,
                                    CompileOptions How) {
  How.Timeout = Options.Timeout;
  How.Output = Options.Output;
  if (usesOpt(C.Tgt) && toolchain().tool("opt").empty()) {
    Outcome Missing;
    setMessage(Missing, "no opt");
    markUnsupported(Missing, Lack::Tool, "the case needs this LLVM's opt, which is not installed");
    return Missing;
  }
  LF_TRY(Run, optimizeAndCompile(Tested, C, How, Stop));
  Outcome Seen = classifyCompile(Run);
  LazyModule M(C, Options.Parsed);
  unsigned Major = toolchain().Major;

  if (Seen.Result == Verdict::InvalidIR && M.get() &&
      (Major != LLVM_VERSION_MAJOR || !linkedParserAccepts(C.IR)))
    markUnsupported(Seen, Lack::Syntax,
                    "this is valid IR for another release, in a spelling that LLVM " +
                        Twine(Major) + " does not accept");
  if (Seen.Result == Verdict::Ok)
    checkOutput(Run.Out, Options.Output, C.Tgt, Seen);
  if ((Seen.Result == Verdict::Hang || Seen.Result == Verdict::OutOfMemory) && M.get())
    checkDataFitsLimits(*M.get(), Tested.limits(), Seen);

  if (Seen.Result == Verdict::Ok && Options.Execute && Options.Output == Emit::Object) {
    if (M.get()) {
      Stopwatch Running;
      LF_TRY(Checked, runCode(C, *M.get(), Run.Out, Options, How));
      Checked.RunSeconds = Running.seconds();
      Checked.Seconds = Seen.Seconds;
      Checked.FellBack = Seen.FellBack;
      Seen = std::move(Checked);
    } else {
      Seen.WhyNotRun = NotRun::NotModelled;
      Seen.Hint = "the interpreter cannot read this IR";
    }
  }

  if (isBug(Seen.Result) && M.get())
    if (std::optional<std::string> Rule = findBrokenRule(*M.get()))
      markNotABug(Seen, Verdict::InvalidIR, *Rule + ", which the verifier does not check");
  // An illegal immediate may compile in silence. screen() leaves that check to judge().
  bool Compiled = Seen.Result == Verdict::Ok;
  if ((isBug(Seen.Result) || (Compiled && How.Fresh)) && M.get())
    if (std::optional<Misuse> Mistake = findMisuse(*M.get(), C.Tgt, Major);
        Mistake && (!Compiled || Mistake->Cause == Misuse::BadImmediate))
      markNotABug(Seen, Verdict::Misuse, Mistake->Hint);
  if (Run.succeeded())
    Seen.Code = std::move(Run.Out);
  return Seen;
}

Expected<Outcome> Oracle::checkObject(const llvm::Module &M, const Case &C, StringRef Object,
                                      const JudgeOptions &Options) {
  auto Compile = [&](const Case &Companion) -> Expected<std::string> {
    LF_TRY(Made, optimizeAndCompile(Tested, Companion, {.Timeout = Options.Timeout}, Stop));
    return Made.succeeded() ? std::move(Made.Out) : "";
  };
  return Checker->check(M, C, Object, {Compile, Options.ExpectExit, Options.Inputs});
}

Expected<Outcome> Oracle::screen(const Case &C, const JudgeOptions &Options) {
  return judgeOnce(C, Options, {});
}

Expected<Outcome> Oracle::judge(const Case &C, const JudgeOptions &Options) {
  LF_TRY(First, judgeOnce(C, Options, {.Fresh = true}));
  // The time limit is on processor time, so a busy machine cannot fake a hang that needs repeating.
  if (!isBug(First.Result) || First.Result == Verdict::Hang || !Options.Repeat)
    return std::move(First);

  LF_TRY(Second, judgeOnce(C, Options, {.Fresh = true, .Symbolize = Options.Symbolize}));
  if (!isBug(Second.Result)) {
    First.Result = Verdict::Inconclusive;
    First.Flaky = true;
    First.Hint =
        "it fails only sometimes: a second run gave '" + verdictName(Second.Result).str() + "'";
    return std::move(First);
  }
  // Where memory is corrupted, the words can differ from run to run. It is a bug all the same.
  Outcome &Kept = Second.sameFailure(First) ? Second : First;
  if (Kept.Result == Verdict::Crash && !usesOpt(C.Tgt))
    LF_CHECK(checkForMissingFeature(Tested, C, LazyModule(C, Options.Parsed).get(), Kept));
  return std::move(Kept);
}

/// The passes that -opt-bisect-limit counts, in order, from its log.
static std::vector<StringRef> optionalPasses(StringRef Log) {
  std::vector<StringRef> Passes;
  for (StringRef Line : llvm::split(Log, '\n'))
    if (Line.consume_front("BISECT: running pass ("))
      Passes.push_back(Line.split(") ").second.rsplit(" on ").first);
  return Passes;
}

Error Oracle::blame(const Case &C, Outcome &Failure, const JudgeOptions &Options) {
  if (Failure.Result != Verdict::WrongCode || toolchain().Llc.empty() || usesOpt(C.Tgt))
    return Error::success();
  auto Limited = [&](int64_t Limit) {
    Case Result = C;
    Result.Input = Failure.Input;
    Result.Tgt.Flags.push_back("-opt-bisect-limit=" + std::to_string(Limit));
    return Result;
  };
  LF_TRY(Listing, Tested.compile(Limited(-1)));
  std::vector<StringRef> Passes = optionalPasses(Listing.Err);

  // The failing input comes first, so there is no need for thousands more at each step.
  JudgeOptions How = Options;
  How.Inputs = std::min(How.Inputs, Effort::Normal);
  // Good passes give right code and Bad passes wrong code. -1 stands for "not even none".
  int64_t Good = -1, Bad = Passes.size();
  while (Bad - Good > 1) {
    int64_t Middle = (Good + Bad) / 2;
    LF_TRY(Seen, judgeOnce(Limited(Middle), How, {}));
    if (!Seen.sameFailure(Failure) && Seen.resultFor(Verdict::WrongCode) != Verdict::Ok)
      return Error::success();
    (Seen.Result == Verdict::Ok ? Good : Bad) = Middle;
  }
  if (Bad == 0) {
    Failure.Log += "\nStill wrong with -opt-bisect-limit=0: no optional pass is to blame.\n";
    return Error::success();
  }
  Failure.Sig.Pass = Passes[Bad - 1];
  Failure.Log += ("\nRight with -opt-bisect-limit=" + Twine(Good) + " and wrong with " +
                  Twine(Bad) + ", which adds the pass '" + Failure.Sig.Pass + "'.\n")
                     .str();
  return Error::success();
}

} // namespace lanefuzz
