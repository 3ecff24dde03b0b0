#include "reducers/export/Export.h"

#include "harness/exec/Driver.h"
#include "harness/model/RunLine.h"
#include "harness/oracle/Adapt.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"
#include "reducers/export/Combine.h"
#include "reducers/export/Standalone.h"
#include "reducers/export/UpdateChecks.h"
#include "reducers/lit/Checks.h"
#include "reducers/regress/Judge.h"
#include "reports/OutcomeText.h"
#include "reports/TestComments.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {

/// Every function is checked for every target, so a test grows with the square of this.
constexpr size_t MostFunctions = 8;

/// A source that has become a function of the test.
struct Part {
  FailingCase Failing;
  /// What the fixed compiler does with it.
  Outcome After;
};

Expectation expectationFor(Verdict Bug) {
  if (Bug == Verdict::Hang || Bug == Verdict::OutOfMemory)
    return Expectation::Nothing;
  return Bug == Verdict::WrongCode ? Expectation::WrongCode : Expectation::Crash;
}

std::vector<Target> distinctTargets(ArrayRef<Part> Parts) {
  std::vector<Target> Targets;
  for (const Part &P : Parts)
    if (!llvm::is_contained(Targets, P.Failing.Subject.Tgt))
      Targets.push_back(P.Failing.Subject.Tgt);
  return Targets;
}

std::string whatHappens(const Oracle &On, const Outcome &Seen) {
  return ("LLVM " + On.toolchain().name() + " gives " + verdictName(Seen.Result) + ": " +
          summaryOf(Seen))
      .str();
}

/// C is rewritten first if the release cannot read it.
Expected<Outcome> judgeAdapted(Oracle &On, Case &C, const JudgeOptions &How) {
  LF_TRY(Seen, On.judge(C, How));
  LF_CHECK(adaptToRelease(On, C, Seen, How).takeError());
  return std::move(Seen);
}

/// The start of a fatal error, up to where it names nodes and registers.
std::string stableErrorIn(StringRef Log) {
  static const Pattern Message(
      R"((?m)(?:^LLVM ERROR: |^\*\*\* Bad machine code: |\berror: )[A-Za-z][A-Za-z '-]*[A-Za-z])");
  std::vector<Groups> Found = Message.findAll(Log);
  return Found.empty() ? "" : Found.front()[0].str();
}

class Exporter {
public:
  Exporter(const Oracle &Like, const ExportOptions &Options)
      : Like(Like), Options(Options),
        Fixed(Options.Fixed ? Like.with(*Options.Fixed, Like.stopFlag()) : nullptr) {}

  Expected<ExportedTest> run(ArrayRef<ExportSource> Sources) {
    std::string FirstReason;
    for (const ExportSource &Source : Sources) {
      if (Parts.size() == MostFunctions) {
        Notes.push_back("left out " + counted(Sources.end() - &Source, "more finding") +
                        ": a test takes " + std::to_string(MostFunctions) + " at most");
        break;
      }
      Error Problem = add(Source);
      if (!Problem)
        continue;
      if (stopRequested(Like.stopFlag()))
        return Problem;
      std::string Reason = llvm::toString(std::move(Problem));
      Notes.push_back("left out " + Source.Name + ": " + Reason);
      if (FirstReason.empty())
        FirstReason = "cannot export " + Source.Name + ": " + Reason;
    }
    if (Parts.empty())
      return makeError(FirstReason);
    llvm::append_range(Notes, Test.Summary.Notes);
    Test.Summary.Notes = std::move(Notes);
    return std::move(Test);
  }

private:
  /// Replaces Test with one that also has Source, or says why there is none.
  Error add(const ExportSource &Source) {
    if (usesOpt(Source.Subject.Tgt) || isMIR(Source.Subject.Tgt))
      return makeError(
          "export takes IR that llc fails on by itself; for MIR, or IR that needs opt, "
          "`lanefuzz reduce` writes the test");
    if (Parts.empty())
      Bad.reset();
    LF_TRY(Failing, findFailure(Source));
    LF_CHECK(judgeFixed(Failing, Failing.Subject.Tgt).takeError());
    LF_CHECK(makeStandalone(Failing, *Bad, Fixed.get()).moveInto(Failing));
    LF_TRY(After, judgeFixed(Failing, Failing.Subject.Tgt));
    if (!Fixed && !Parts.empty() && expectationFor(Failing.Failure.Result) != Test.Summary.Expects)
      return makeError("it fails in another way than the first; with --fixed, one test takes both");

    std::vector<Part> With = Parts;
    With.push_back({std::move(Failing), std::move(After)});
    // The new function meets the other targets, and the other functions meet the new target.
    const Target &New = With.back().Failing.Subject.Tgt;
    for (const Target &Tgt : distinctTargets(Parts))
      if (Tgt != New)
        LF_CHECK(judgeFixed(With.back().Failing, Tgt).takeError());
    if (!llvm::is_contained(distinctTargets(Parts), New))
      for (const Part &Old : Parts)
        LF_CHECK(judgeFixed(Old.Failing, New).takeError());
    LF_CHECK(write(With).moveInto(Test));
    Parts = std::move(With);
    return Error::success();
  }

  /// Also chooses the bad compiler, if there is none yet.
  Expected<FailingCase> findFailure(const ExportSource &Source) {
    std::vector<Toolchain> Candidates = Bad ? std::vector{Bad->toolchain()} : Options.Candidates;
    std::string First;
    for (const Toolchain &TC : Candidates) {
      std::unique_ptr<Oracle> Judge = Like.with(TC, Like.stopFlag());
      Case Subject = withoutDriver(Source.Subject);
      LF_TRY(Seen, judgeAdapted(*Judge, Subject, {.Symbolize = false}));
      if (isBug(Seen.Result) && (!Source.Sig || *Source.Sig == Seen.Sig)) {
        Bad = std::move(Judge);
        return FailingCase{std::move(Subject), std::move(Seen)};
      }
      if (First.empty())
        First = whatHappens(*Judge, Seen);
    }
    if (Candidates.size() == 1)
      return makeError("the bug does not show: " + First);
    return makeError("no installed LLVM shows the bug, so name one with --llvm" +
                     (First.empty() ? "" : "; " + First));
  }

  /// An error unless the fixed compiler's code for Tgt is fit to become checks.
  Expected<Outcome> judgeFixed(const FailingCase &Failing, const Target &Tgt) const {
    if (!Fixed)
      return Outcome();
    Case Subject{Failing.Subject.IR, Tgt, Failing.Subject.Input};
    LF_TRY(Seen, judgeAdapted(*Fixed, Subject, {.Repeat = false}));
    bool OwnTarget = Tgt == Failing.Subject.Tgt;
    // A reduced crash may have undefined behaviour, and all releases share the known divergences.
    bool Compiles = Seen.Result == Verdict::Ok || Seen.WhyNotRun == NotRun::Undefined;
    bool Diverges = Seen.Sig.isDivergence(Seen.Result) && !Seen.sameFailure(Failing.Failure);
    bool MustRun = OwnTarget && Failing.Failure.Result == Verdict::WrongCode;
    if (Diverges || (Compiles && (!MustRun || Seen.ran())))
      return std::move(Seen);
    if (!OwnTarget)
      return makeError("with " + quoteWords(Tgt.args()) + ", " + whatHappens(*Fixed, Seen));
    return makeError((Compiles ? "the fix cannot be checked: " : "it is not fixed: ") +
                     whatHappens(*Fixed, Seen));
  }

  Expected<ExportedTest> write(ArrayRef<Part> All) const {
    std::vector<Case> Programs;
    for (const Part &P : All)
      Programs.push_back(P.Failing.Subject);
    LF_TRY(IR, combinePrograms(Programs, std::min(Bad->toolchain().Major,
                                                  (Fixed ? Fixed : Bad)->toolchain().Major)));
    ExportedTest Result;
    ExportSummary &Summary = Result.Summary;
    Summary = {.Path = Options.Path,
               .Expects = Fixed ? Expectation::FixedCode
                                : expectationFor(All.front().Failing.Failure.Result),
               .Bad = Bad->toolchain().name(),
               .Fixed = Fixed ? Fixed->toolchain().name() : ""};
    for (auto [P, Name] : llvm::zip(All, IR.Entries))
      Summary.Functions.push_back({Name, P.Failing.Subject.Tgt, P.Failing.Failure, P.After});

    std::string Body = withComments(IR.Text, Summary);
    std::vector<Target> Targets = distinctTargets(All);
    if (Summary.Expects == Expectation::Crash)
      LF_CHECK(expectingCrash(Body, Targets).moveInto(Result.Text));
    else if (Summary.Expects == Expectation::Nothing)
      Result.Text = disabled(Body, Targets);
    else
      LF_CHECK(withChecks(Body, Targets, Summary).moveInto(Result.Text));
    return Result;
  }

  /// Says above each function how it failed.
  std::string withComments(StringRef IR, const ExportSummary &Summary) const {
    std::string Text;
    for (StringRef Line : llvm::split(IR.rtrim(), '\n')) {
      auto Begun = llvm::find_if(Summary.Functions, [&](const ExportedFunction &F) {
        return Line.starts_with("define ") && Line.contains('@' + F.Name + '(');
      });
      if (Begun != Summary.Functions.end()) {
        std::string Comment = failureComment(Begun->Before, Bad->toolchain().Version);
        Text += Fixed ? Comment : Comment.insert(2, "FIXME: ");
      }
      Text += Line.str() + '\n';
    }
    return withoutDirectives(Text);
  }

  static std::string disabled(const std::string &Body, ArrayRef<Target> Targets) {
    std::string Text;
    for (const Target &Tgt : Targets)
      Text += "; RUN: " + llcRunCommand(Tgt) + " < %s -o /dev/null\n";
    return Text + "; UNSUPPORTED: target={{.*}}\n\n" + Body;
  }

  /// What llc does with a RUN line. It writes assembly, unless only an object shows the failure.
  Expected<std::pair<ProcessResult, Emit>> compileUntilFailure(const Case &C) const {
    std::pair<ProcessResult, Emit> Last;
    for (Emit Output : {Emit::Assembly, Emit::Object}) {
      LF_TRY(Run,
             Bad->compiler().compile(
                 C, {.Output = Output, .Fresh = true, .Timeout = Fixed ? KnownHangSeconds : 0}));
      Last = {std::move(Run), Output};
      if (!Last.first.succeeded())
        break;
    }
    return Last;
  }

  static std::string silentCommand(const Target &Tgt, Emit Output) {
    return llcRunCommand(Tgt) + (Output == Emit::Object ? " -filetype=obj" : "") +
           " < %s -o /dev/null";
  }

  Expected<std::string> expectingCrash(const std::string &Body, ArrayRef<Target> Targets) const {
    std::vector<std::string> Commands, Messages;
    for (const Target &Tgt : Targets) {
      LF_TRY(Seen, compileUntilFailure({Body, Tgt}));
      const auto &[Run, Output] = Seen;
      if (Run.succeeded() || (Run.How != Ending::Exited && Run.How != Ending::Signaled))
        return makeError("it does not crash when it is written as a test");
      Commands.push_back((Run.How == Ending::Signaled ? "not --crash " : "not ") +
                         silentCommand(Tgt, Output));
      Messages.push_back(stableErrorIn(Run.Err));
    }
    bool HasMessage = llvm::all_equal(Messages) && !Messages.front().empty();
    std::string Text;
    for (const std::string &Command : Commands)
      Text += "; RUN: " + Command + (HasMessage ? " 2>&1 | FileCheck %s\n" : "\n");
    return Text + (HasMessage ? "\n; CHECK: " + Messages.front() + "\n\n" : "\n") + Body;
  }

  Expected<std::string> withChecks(const std::string &Body, ArrayRef<Target> Targets,
                                   ExportSummary &Summary) const {
    Oracle &Source = Fixed ? *Fixed : *Bad;
    std::vector<CheckedRun> Runs;
    for (const Target &Tgt : Targets) {
      LF_TRY(Seen, Source.judge({Body, Tgt}, {.Output = Emit::Assembly, .Repeat = false}));
      if (Seen.Result != Verdict::Ok)
        return makeError("with " + quoteWords(Tgt.args()) + ", " + whatHappens(Source, Seen));
      Runs.push_back({Tgt, std::move(Seen.Code)});
    }
    choosePrefixes(Runs, Body);

    // A failure of the assembler or the encoder needs a RUN line of its own.
    std::string Header, ObjectLines;
    std::vector<ProcessResult> OnBad;
    for (const CheckedRun &Run : Runs) {
      Header += Run.runLine();
      if (!Fixed)
        continue;
      LF_TRY(Seen, compileUntilFailure({Body, Run.Tgt}));
      if (Seen.second == Emit::Object && !Seen.first.succeeded())
        ObjectLines += "; RUN: " + silentCommand(Run.Tgt, Emit::Object) + '\n';
      else if (Seen.second == Emit::Object)
        LF_CHECK(Bad->compiler()
                     .compile({Body, Run.Tgt}, {.Output = Emit::Assembly, .Fresh = true})
                     .moveInto(Seen.first));
      OnBad.push_back(std::move(Seen.first));
    }
    std::string Text = generateChecks(Header + ObjectLines + '\n' + Body, Runs, Source, Summary);
    LF_CHECK(verify(Text, Runs, OnBad));
    return Text;
  }

  std::string generateChecks(const std::string &Test, ArrayRef<CheckedRun> Runs,
                             const Oracle &Source, ExportSummary &Summary) const {
    std::string Script = findUpdateScript(Source.toolchain(), Options.Path);
    if (!Script.empty()) {
      Expected<std::string> Text =
          runUpdateScript(Script, Test, Source.toolchain(), Like.stopFlag());
      if (Text) {
        Summary.Script = Script;
        return std::move(*Text);
      }
      Summary.Notes.push_back("wrote the checks without " + Script + ": " +
                              llvm::toString(Text.takeError()));
    }
    return withGeneratedChecks(Test, Runs);
  }

  /// Asks FileCheck, as lit would. OnBad is empty if the checks came from the bad compiler.
  Error verify(StringRef Text, ArrayRef<CheckedRun> Runs, ArrayRef<ProcessResult> OnBad) const {
    std::vector<Toolchain> Tools = installedToolchains();
    Tools.push_back((Fixed ? Fixed : Bad)->toolchain());
    std::string FileCheck = findFileCheck(Tools);
    if (FileCheck.empty())
      return makeError("the test cannot be tried, because no LLVM here has FileCheck");
    bool FailsOnBad = false;
    for (auto [Index, Run] : llvm::enumerate(Runs)) {
      LF_TRY(Passes, passesFileCheck(FileCheck, Text, Run.Assembly, Run.fileCheckFlags()));
      if (!Passes)
        return makeError("FileCheck rejects the assembly that the checks were made from");
      if (OnBad.empty())
        continue;
      LF_TRY(BadPasses, passesFileCheck(FileCheck, Text, OnBad[Index].Out, Run.fileCheckFlags()));
      FailsOnBad |= !OnBad[Index].succeeded() || !BadPasses;
    }
    if (!OnBad.empty() && !FailsOnBad)
      return makeError("the test would pass on LLVM " + Bad->toolchain().name() +
                       " too: the bug does not show in the instructions of the function");
    return Error::success();
  }

  const Oracle &Like;
  const ExportOptions &Options;
  std::unique_ptr<Oracle> Fixed, Bad;
  std::vector<Part> Parts;
  /// The test of Parts.
  ExportedTest Test;
  std::vector<std::string> Notes;
};

} // namespace

Expected<ExportedTest> exportTest(ArrayRef<ExportSource> Sources, const Oracle &Like,
                                  const ExportOptions &Options) {
  return Exporter(Like, Options).run(Sources);
}

} // namespace lanefuzz
