#include "reducers/csource/FindC.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Driver.h"
#include "harness/frontend/FrontEnd.h"
#include "harness/ir/Parse.h"
#include "harness/model/RunLine.h"
#include "harness/signature/LogScanner.h"
#include "harness/support/Text.h"
#include "reducers/csource/WriteC.h"
#include "reducers/export/Standalone.h"
#include "reducers/lit/Checks.h"
#include "reducers/regress/Judge.h"

namespace lanefuzz {
namespace {

using Words = std::vector<std::string>;

/// The most natural first, and no text twice.
std::vector<CProgram> versionsOf(const llvm::Module &M) {
  std::unique_ptr<llvm::Module> WithArguments = withArgumentsAndResults(M);
  std::vector<CProgram> Versions;
  const llvm::Module *Values = WithArguments ? WithArguments.get() : &M;
  std::pair<const llvm::Module *, CStyle> Ways[] = {
      {Values, {}},
      {Values, {.FullVectors = true}},
      {&M, {}},
      {Values, {.ThroughMemory = true}},
      {Values, {.ThroughMemory = true, .FullVectors = true}}};
  for (auto [Source, Style] : Ways)
    if (std::optional<CProgram> Program = writeC(*Source, Style))
      if (!llvm::is_contained(llvm::map_range(Versions, std::mem_fn(&CProgram::Text)),
                              Program->Text))
        Versions.push_back(std::move(*Program));
  return Versions;
}

/// The first of Spellings that this clang takes, or else Fallback. Asking keeps this right for
/// every architecture and release.
Words spelling(ArrayRef<std::string> Spellings, Words Fallback, const std::string &TargetFlag,
               const FrontEndOptions &Clang) {
  for (const std::string &Flag : Spellings)
    if (!llvm::errorToBool(askClangForTarget({TargetFlag, Flag}, Clang).takeError()))
      return {Flag};
  return Fallback;
}

Words targetFlags(const Target &Tgt, const llvm::Module &M, const FrontEndOptions &Clang) {
  std::string TargetFlag = "--target=" + tripleOf(Tgt, &M).str();
  Words Flags = {TargetFlag};
  if (!Tgt.CPU.empty())
    llvm::append_range(Flags,
                       spelling({"-march=" + Tgt.CPU}, {"-mcpu=" + Tgt.CPU}, TargetFlag, Clang));
  for (const std::string &Feature : Tgt.Features) {
    std::string Flag = (Feature.starts_with('-') ? "-mno-" : "-m") + Feature.substr(1);
    // A feature may have lost its vector width, as "-512", in a later release.
    std::string Shorter = Flag.substr(0, Flag.rfind("-512"));
    llvm::append_range(Flags,
                       spelling({Flag, Shorter}, {"-Xclang", "-target-feature", "-Xclang", Feature},
                                TargetFlag, Clang));
  }
  Words ForBackend = selectorFlags(Tgt.ISel);
  llvm::append_range(ForBackend, Tgt.Flags);
  for (const std::string &Flag : ForBackend)
    llvm::append_values(Flags, "-mllvm", Flag);
  return Flags;
}

FrontEndOptions clangOf(Oracle &Bad) {
  return {{Bad.toolchain()}, Bad.compiler().limits(), Bad.stopFlag()};
}

class ClangTrial {
public:
  ClangTrial(std::string Clang, const Outcome &Failure, Oracle &Bad)
      : Clang(std::move(Clang)), Failure(Failure), Bad(Bad) {}

  Expected<bool> failsAlike(const std::string &Text, const Words &Flags) const {
    Words Args = {Clang, "-fno-crash-diagnostics", "-w"};
    llvm::append_range(Args, Flags);
    llvm::append_values(Args, "-S", "-x", "c", "-", "-o", "-");
    Limits Bounds = Bad.compiler().limits();
    if (Failure.Result == Verdict::Hang)
      Bounds.Seconds = std::min(Bounds.Seconds, KnownHangSeconds);
    LF_TRY(Run, runSandboxed({.Args = Args,
                              .Input = Text,
                              .Environment = {"LLVM_DISABLE_SYMBOLIZATION=1"},
                              .Bounds = Bounds,
                              .Stop = Bad.stopFlag()}));
    bool Plausible = Run.succeeded();
    if (Failure.Result == Verdict::Hang)
      Plausible = Run.How == Ending::TimedOut;
    else if (Failure.Result != Verdict::WrongCode)
      Plausible = llvm::any_of(scanLog(Run.Err), [&](const lanefuzz::Failure &Logged) {
        return Logged.Result == Failure.Result;
      });
    return Plausible ? backendFailsAlike(Text, Flags, Run.Out) : false;
  }

private:
  /// The oracle is asked about the IR that clang hands to its backend, so that "the same way" means
  /// what it does everywhere else. Wrong code counts if clang's own instructions are the same.
  Expected<bool> backendFailsAlike(const std::string &Text, const Words &Flags,
                                   StringRef Assembly) const {
    LF_TRY(Front, FrontEnd::create({.Text = Text, .UserFlags = Flags}, clangOf(Bad)));
    LF_TRY(Lowered, Front->backendCase());
    bool IsRun = Failure.Result == Verdict::WrongCode;
    LF_TRY(Seen,
           Bad.judge(Lowered, {.Execute = IsRun,
                               .Timeout = Failure.Result == Verdict::Hang ? KnownHangSeconds : 0,
                               .Repeat = false}));
    if (!Seen.sameFailure(Failure) || !IsRun)
      return Seen.sameFailure(Failure);
    LF_TRY(Listing, Bad.judge(Lowered, {.Output = Emit::Assembly, .Repeat = false}));
    const Architecture &Arch = architectureOf(Lowered.Tgt);
    return functionAssembly(Arch, Listing.Code, "f") == functionAssembly(Arch, Assembly, "f");
  }

  std::string Clang;
  const Outcome &Failure;
  Oracle &Bad;
};

} // namespace

Expected<CSource> findC(const FailingCase &Failing, Oracle &Bad) {
  std::string Clang = Bad.toolchain().tool("clang");
  Case Subject = withoutDriver(Failing.Subject);
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M =
      llvm::expectedToOptional(parseIR(Subject, Context)).value_or(nullptr);
  if (Clang.empty() || !M || usesOpt(Subject.Tgt))
    return CSource();

  ClangTrial Trial(Clang, Failing.Failure, Bad);
  std::vector<CProgram> Versions = versionsOf(*M);
  if (Versions.empty())
    return CSource();
  Words ForTarget = targetFlags(Subject.Tgt, *M, clangOf(Bad));
  // The optimizer may fold away what a reducer has left, and -O0 keeps it.
  unsigned Own = Subject.Tgt.OptLevel.value_or(2);
  for (unsigned Level : {Own, Own == 0 ? 2U : 0U})
    for (const CProgram &Program : Versions) {
      Words Flags = {"-O" + std::to_string(Level)};
      llvm::append_range(Flags, ForTarget);
      llvm::append_range(Flags, Program.Flags);
      LF_TRY(Fails, Trial.failsAlike(Program.Text, Flags));
      if (Fails)
        return CSource{Program.Text, "clang " + quoteWords(Flags) + " -S test.c",
                       "clang " + Bad.toolchain().Version};
    }
  return CSource();
}

} // namespace lanefuzz
