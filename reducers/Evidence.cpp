#include "reducers/Evidence.h"

#include "harness/exec/Driver.h"
#include "harness/model/Ranges.h"
#include "harness/model/RunLine.h"
#include "harness/oracle/Adapt.h"
#include "harness/toolchain/Launch.h"
#include "harness/toolchain/Vendor.h"
#include "reducers/csource/FindC.h"
#include "reports/WrongAssembly.h"

#include "llvm/Support/Program.h"

namespace lanefuzz {

/// LLVM prints its stack when it gets SIGXCPU, which a soft limit on processor time raises.
static Expected<std::string> stackOfHang(const Case &Subject, Oracle &Bad) {
  llvm::ErrorOr<std::string> Limiter = llvm::sys::findProgramByName("prlimit");
  if (!Limiter || Bad.toolchain().Llc.empty() || usesOpt(Subject.Tgt))
    return "";
  SandboxedCommand Command =
      llcCommand(Bad.toolchain(), Bad.compiler().limits(), /*Symbolize=*/true);
  Command.Args.insert(Command.Args.begin(), {*Limiter, "--cpu=1:"});
  llvm::append_range(Command.Args, Subject.Tgt.args());
  Command.Input = Subject.IR;
  Command.Bounds.Seconds = 4;
  LF_TRY(Run, runSandboxed(Command));
  return Run.Err;
}

/// The release that fixed F, or else the last one before it began.
static const Toolchain *nearestGood(const Finding &F, ArrayRef<Toolchain> Others) {
  for (const BadRange &Range : badRanges(F.Releases)) {
    std::optional<size_t> Good = Range.FirstFixed ? Range.FirstFixed : Range.LastGood;
    ArrayRef<ReleaseResult> Failing =
        ArrayRef(F.Releases).slice(Range.FirstBad, Range.LastBad + 1 - Range.FirstBad);
    if (!Good || llvm::none_of(Failing, [&](auto &R) { return R.Version == F.LLVM; }))
      continue;
    for (const Toolchain &TC : Others)
      if (TC.name() == F.Releases[*Good].name())
        return &TC;
  }
  return nullptr;
}

static Expected<std::string> assemblyOf(const Case &Subject, Oracle &Bad, const Toolchain *Good) {
  JudgeOptions Listing{.Output = Emit::Assembly, .Repeat = false};
  LF_TRY(Wrong, Bad.judge(Subject, Listing));
  if (!Good)
    return wrongAssemblyText(Wrong.Code, "", "");
  std::unique_ptr<Oracle> Other = Bad.with(*Good, nullptr);
  Case Readable = Subject;
  LF_TRY(Right, Other->judge(Readable, Listing));
  LF_CHECK(adaptToRelease(*Other, Readable, Right, Listing).takeError());
  return wrongAssemblyText(Wrong.Code, Right.Result == Verdict::Ok ? Right.Code : "", Good->name());
}

void gatherEvidence(Finding &F, FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
                    bool LookForC) {
  Case Subject = withoutDriver(Failing.Subject);
  F.Vendor = describeVendor(Bad.toolchain());
  if (LookForC)
    F.InC = llvm::expectedToOptional(findC(Failing, Bad)).value_or(CSource());
  std::string &Log = Failing.Failure.Log;
  if (F.Result == Verdict::Hang) {
    F.TimeLimit = Bad.compiler().limits().Seconds;
    Log += llvm::expectedToOptional(stackOfHang(Subject, Bad)).value_or("");
  } else if (F.Result == Verdict::WrongCode) {
    Log += llvm::expectedToOptional(assemblyOf(Subject, Bad, nearestGood(F, Others))).value_or("");
  }
}

} // namespace lanefuzz
