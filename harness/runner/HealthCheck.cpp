#include "harness/runner/HealthCheck.h"

#include "harness/runner/CompilerError.h"
#include "harness/support/Text.h"
#include "harness/toolchain/Fingerprint.h"
#include "harness/toolchain/Identify.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// A check that starts a process is repeated no more often than this, unless there is a new reason.
static constexpr double CheckSeconds = 1;

static Error changed(const Toolchain &TC, const Twine &Evidence) {
  return llvm::make_error<CompilerError>(CompilerError::Kind::Changed, TC.path(), Evidence.str());
}

static Error broken(const Toolchain &TC, const Twine &Evidence) {
  return llvm::make_error<CompilerError>(CompilerError::Kind::Broken, TC.path(), Evidence.str());
}

static bool compiled(const ProcessResult &Run) { return Run.succeeded() && !Run.Out.empty(); }

static std::string describeFailure(const ProcessResult &Run) {
  std::string Text = Run.succeeded()               ? "it wrote no output"
                     : Run.How == Ending::Exited   ? "exit code " + std::to_string(Run.Code)
                     : Run.How == Ending::Signaled ? "signal " + std::to_string(Run.Code)
                                                   : "it passed a limit";
  StringRef Said = StringRef(Run.Err).trim().split('\n').first;
  return Said.empty() ? Text : Text + ", " + oneLine(Said, 200);
}

Error HealthCheck::checkFiles() {
  std::string Now = stampOf(TC.Files);
  if (Now == Stamp)
    return Error::success();
  // A file that was only touched, or reinstalled, is still the same build.
  Expected<std::string> Build = fingerprintOf(TC.Version, TC.Files);
  if (!Build)
    return changed(TC, llvm::toString(Build.takeError()));
  if (*Build == TC.Build) {
    Stamp = Now;
    return Error::success();
  }
  std::vector<StringRef> Different;
  for (const std::string &File : TC.Files)
    if (!StringRef(Stamp).contains(stampOf(File)))
      Different.emplace_back(File);
  return changed(TC, "the contents of " + llvm::join(Different, " and ") + " are different");
}

Error HealthCheck::checkVersion() const {
  Expected<std::string> Version = currentVersion(TC);
  if (!Version)
    return broken(TC, llvm::toString(Version.takeError()));
  if (*Version != TC.Version)
    return changed(TC, "it was LLVM " + TC.Version + ", and is now LLVM " + *Version);
  return Error::success();
}

Error HealthCheck::checkKnownGoodCase(RunLlc Run) const {
  // A bug that corrupts memory can fail on a program that it once spared, however often that is
  // tried. It does not fail on an empty module. A working llc may refuse that one, as with MIR.
  LF_TRY(Empty, Run({"", KnownGood->Subject.Tgt}, KnownGood->Output));
  if (compiled(Empty))
    return Error::success();
  LF_TRY(Again, Run(KnownGood->Subject, KnownGood->Output));
  if (compiled(Again))
    return Error::success();
  return broken(TC, "it now fails on a program that it compiled before (" + describeFailure(Again) +
                        ")");
}

Error HealthCheck::checkLlc(const Case &C, Emit Output, const ProcessResult &Result, RunLlc Run) {
  // The shell and the dynamic loader exit with these when they cannot run a program. llc never
  // does.
  if (Result.How == Ending::Exited && (Result.Code == 126 || Result.Code == 127))
    return broken(TC, describeFailure(Result) +
                          (KnownGood ? "" : " (too low a --memory also does this)"));

  bool Failed = !compiled(Result), IsFirstFailure = Failed && !LastRunFailed;
  LastRunFailed = Failed;
  if (!Failed && (!KnownGood || Result.Seconds < KnownGood->Seconds))
    KnownGood = {C, Output, Result.Seconds};

  // checkFiles() cannot see what is behind a wrapper, nor the system libraries that llc loads.
  bool VersionIsDue = SinceVersionCheck.seconds() > CheckSeconds;
  if (TC.Wrapper ? VersionIsDue || IsFirstFailure : VersionIsDue && Failed) {
    LF_CHECK(checkVersion());
    SinceVersionCheck = {};
  }
  std::pair HowItEnded(Result.How, Result.Code);
  if (Failed && KnownGood &&
      (HowItEnded != LastCheckedEnding || SinceKnownGoodCheck.seconds() > CheckSeconds)) {
    LF_CHECK(checkKnownGoodCase(Run));
    LastCheckedEnding = HowItEnded;
    SinceKnownGoodCheck = {};
  }
  return Error::success();
}

} // namespace lanefuzz
