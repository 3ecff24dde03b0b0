#include "harness/signature/Classify.h"

#include "harness/signature/LogScanner.h"
#include "harness/signature/Pattern.h"

#include "llvm/ADT/STLExtras.h"

#include <csignal>
#include <cstring>

namespace lanefuzz {

/// The signal that ended the run, or 0. A wrapper script passes one on as 128 plus its number.
static int signalOf(const ProcessResult &Run) {
  if (Run.How == Ending::Signaled)
    return Run.Code;
  return Run.How == Ending::Exited && Run.Code > 128 && Run.Code < 160 ? Run.Code - 128 : 0;
}

/// Whether the program caused this signal itself. Any other signal was sent to it.
static bool isFault(int Signal) {
  return llvm::is_contained({SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGTRAP}, Signal);
}

static std::string signalName(int Signal) {
  const char *Name = sigabbrev_np(Signal);
  return Name ? std::string("SIG") + Name : "signal " + std::to_string(Signal);
}

static Failure hang(const ProcessResult &Run) {
  Failure F{.Result = Verdict::Hang};
  F.Sig = Run.How == Ending::TooMuchOutput
              ? Signature{"hang: endless output", "The compiler writes without end"}
              : Signature{"hang", "The compiler does not finish"};
  F.Sig.Kind = "hang";
  F.Sig.Broad = true;
  return F;
}

/// The first "error:" line, for diagnostics that are too many to list as formats.
static std::optional<Failure> diagnostic(StringRef Log) {
  static const Pattern Line(
      R"((?m)^(?:\S+: )?error: (?:<unknown>:[\d:]* )?(?:in function .*?\): )?(.+))");
  StringRef Message = Line.group(Log);
  if (Message.empty())
    return std::nullopt;
  return Failure{.Shape = Form::Refusal, .Message = Message.str()};
}

/// The failure of a run that did not succeed, not yet signed.
static Failure explain(const ProcessResult &Run, std::vector<Failure> &Logged) {
  int Signal = signalOf(Run);
  if (Signal && !isFault(Signal))
    return {.Shape = Form::Environment,
            .Message = "The compiler was ended by " + signalName(Signal)};
  // What goes wrong after LLVM has refused its input is no bug.
  std::optional<Failure> Refused = diagnostic(Run.Err);
  if (Refused && (Logged.empty() || Logged.front().Shape == Form::Signal))
    return *Refused;
  if (Logged.empty() && !Signal) {
    StringRef Said = StringRef(Run.Err).trim().split('\n').first;
    return {.Shape = Form::Environment,
            .Message = ("The compiler exited with code " + Twine(Run.Code) +
                        (Said.empty() ? "" : ": ") + Said)
                           .str()};
  }
  Failure F = Logged.empty() ? Failure{.Shape = Form::Signal} : std::move(Logged.front());
  if (Signal)
    F.SignalName = signalName(Signal);
  // A fatal error that asks for no crash report is LLVM's way to refuse a request.
  else if (F.Shape == Form::Fatal && Run.Code == 1 && F.Command.empty() && F.Pass.empty() &&
           StringRef(F.Context).contains("LLVM ERROR"))
    F.Shape = Form::Refusal;
  return F;
}

static Failure judge(const ProcessResult &Run) {
  std::vector<Failure> Logged = scanLog(Run.Err);
  // llc ignores a CPU or feature that it does not know, so its result is for another target.
  for (Failure &F : Logged)
    if (F.Shape == Form::Unrecognized)
      return std::move(F);
  if (Run.succeeded())
    return {.Result = Verdict::Ok};
  if (Run.How == Ending::TimedOut || Run.How == Ending::TooMuchOutput || signalOf(Run) == SIGXCPU)
    return hang(Run);
  Failure F = explain(Run, Logged);
  sign(F);
  return F;
}

Outcome classifyCompile(const ProcessResult &Run) {
  Outcome Result;
  Result.Seconds = Run.Seconds;
  if (Run.succeeded() && Run.Err.empty())
    return Result;
  // Where GlobalISel may not fall back, it aborts with a message that ends in the function's name.
  static const Pattern GaveUp(
      R"(Instruction selection used fallback path|LLVM ERROR: .*\(in function: )");
  Result.FellBack = GaveUp.occursIn(Run.Err);
  Failure F = judge(Run);
  Result.Result = F.Result;
  if (F.Result == Verdict::Unsupported)
    Result.Lacks =
        StringRef(F.Message).contains("not a recognized") ? Lack::Processor : Lack::Option;
  Result.Sig = std::move(F.Sig);
  Result.Log = Run.Err;
  return Result;
}

} // namespace lanefuzz
