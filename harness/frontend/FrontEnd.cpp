#include "harness/frontend/Drivers.h"
#include "harness/model/RunLine.h"
#include "harness/signature/LogScanner.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace lanefuzz {

/// A front end also parses headers and optimizes, so it gets this many times the limit on llc.
static constexpr double TimeFactor = 4;

std::vector<std::string> prerequisites(StringRef Rules) {
  std::string Joined = llvm::join(llvm::split(Rules, "\\\n"), " ");
  return splitWords(StringRef(Joined).split('\n').first.split(": ").second);
}

std::string firstError(StringRef Log) {
  static const Pattern Line(R"((?m)^(.*\berror(?:\[\w+\])?: .*))");
  StringRef Found = Line.group(Log);
  return oneLine(Found.empty() ? Log.trim().split('\n').first : Found, 300);
}

FrontEnd::FrontEnd(Source Program, const FrontEndOptions &Options)
    : Program(std::move(Program)), Options(Options) {
  this->Options.Bounds.Seconds *= TimeFactor;
}

Expected<std::unique_ptr<FrontEnd>> FrontEnd::create(Source Program,
                                                     const FrontEndOptions &Options) {
  if (llvm::SmallString<256> Absolute(Program.Path);
      !Absolute.empty() && !llvm::sys::fs::make_absolute(Absolute))
    Program.Path = Absolute.str();
  auto *Make = Program.Lang == Language::Rust ? makeRustc : makeClang;
  std::unique_ptr<FrontEnd> Self = Make(std::move(Program), Options);
  LF_CHECK(Self->prepare());
  return Self;
}

/// Whether the front end died or ran on, as opposed to refusing the program.
static bool brokeDown(const ProcessResult &Run) {
  return Run.How != Ending::Exited ||
         llvm::any_of(scanLog(Run.Err), [](const Failure &F) { return isBug(F.Result); });
}

Error FrontEnd::refusal(const ProcessResult &Run) const {
  if (Run.How == Ending::TimedOut)
    return makeError(Name + " passes the limit of " + Twine(unsigned(Options.Bounds.Seconds)) +
                     " s before it has any IR; raise --timeout");
  if (brokeDown(Run))
    return makeError(Name + " itself crashes before it has any IR, so neither the optimizer nor "
                            "the backend is at fault; reduce the source with cvise or creduce");
  return makeError(Name + " does not compile it: " + firstError(Run.Err));
}

Expected<Case> FrontEnd::backendCase() {
  LF_TRY(Run, emitIR(/*Optimize=*/true));
  if (Run.succeeded()) {
    LF_TRY(Tgt, targetOf(Run.Out));
    return Case{std::move(Run.Out), std::move(Tgt)};
  }
  if (!brokeDown(Run))
    return refusal(Run);
  LF_TRY(Early, optimizerCase(Options.Tested.empty() ? 0 : Options.Tested.back().Major));
  Notes.push_back(Name + (Run.How == Ending::TimedOut ? " hangs" : " crashes") +
                  " in its optimizer, so the case is its unoptimized IR, for opt");
  return std::move(Early);
}

Expected<Case> FrontEnd::optimizerCase(unsigned OptMajor) {
  if (Unoptimized.empty()) {
    LF_TRY(Run, emitIR(/*Optimize=*/false));
    if (!Run.succeeded())
      return refusal(Run);
    Unoptimized = std::move(Run.Out);
  }
  LF_TRY(Tgt, targetOf(Unoptimized));
  LF_TRY(Passes, pipeline(OptMajor));
  Tgt.OptFlags = {"-passes=" + Passes};
  return Case{Unoptimized, std::move(Tgt)};
}

} // namespace lanefuzz
