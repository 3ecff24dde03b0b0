#include "harness/exec/Driver.h"
#include "harness/exec/Entry.h"
#include "harness/intake/Input.h"
#include "harness/mlir/Lower.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "harness/triage/Comparison.h"
#include "reducers/Pipeline.h"
#include "reports/InputText.h"
#include "reports/OutcomeText.h"
#include "reports/ReductionReport.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {

class ReduceCommand : public Command {
public:
  CommandHelp help() const override {
    return {"reduce", "Shrink a failing input and write it as a lit test",
            "lanefuzz reduce crash.ll -o test.ll\n"
            "lanefuzz reduce big.bc -o test.ll --llvm 19 -- -mcpu=znver4 -O3\n"
            "lanefuzz reduce /tmp/main-3f9c2a.sh -o test.ll\n"
            "lanefuzz reduce report.txt -o test.ll --json"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE", Path,
           "IR, MIR, MLIR, C, C++, Rust, clang's crash script, or a report; - is standard input")
        .required();
    F.text("--output,-o", "TEST.ll", TestPath, "The lit test to write").required();
    F.text("--function", "NAME", Function, "Run only this function (default: main, else all)");
    F.llvm(Spec);
    F.jobs(Jobs);
    F.limits(Bounds);
    F.emulator();
    F.number("--expect-exit", ExpectExit,
             "What the input's main must return, where the interpreter cannot tell", 0, 255);
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_CHECK(checkOutput());
    LF_CHECK(findToolchain(Spec).moveInto(TC));
    LF_TRY(Loaded, loadInput(Path, LlcFlags, {{TC}, Bounds, &Stop}));
    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    if (Loaded.IsMLIR)
      LF_CHECK(lower(Loaded.Cases, Stop));
    LF_CHECK(selectFunctionInEach(Loaded.Cases, Function));
    LF_TRY(Culprits,
           findCulprits(Loaded, Oracle(TC, Bounds, &Stop), TC, {.ExpectExit = ExpectExit}));

    ProgressLine Line;
    auto Show = [&](const ReduceProgress &Now) {
      Line.update(llvm::formatv("{0:f0} s, {1}, {2} left, trying {3}", Clock.seconds(),
                                counted(Now.Runs, "run"), counted(Now.Instructions, "instruction"),
                                Now.Pass));
    };
    auto Announce = [](const Outcome &Seen) {
      printNote("reducing: " + verdictName(Seen.Result) + ": " + headlineOf(Seen));
    };
    std::vector<Toolchain> Releases = installedToolchains();
    Pipeline Steps(Oracle(TC, Bounds), {.Reducing = {.Stop = &Stop,
                                                     .ExpectExit = ExpectExit,
                                                     .Controls = Releases,
                                                     .Progress = Show},
                                        .Releases = Releases,
                                        .Jobs = Jobs,
                                        .FoundByFuzzer = false,
                                        .Confirmed = Announce});
    for (Case &C : Loaded.Cases)
      C = withoutDriver(std::move(C));
    LF_TRY(Examined, Steps.examineFirstFailing(Loaded.Cases));
    Line.clear();
    const Culprit &AtFault = Culprits[Examined.CaseIndex];
    if (!Examined.Found)
      return makeError(whyNotReduced(Examined.Start, TC.Version) +
                       (AtFault.Who == Culprit::Program ? ". " + culpritText(AtFault) : ""));
    for (const std::string &Change : Examined.Changes)
      printNote("note: for LLVM " + TC.name() + ": " + Change);
    if (compareWithReported(Examined.Start.Failure, Loaded.Reported) == Likeness::Different)
      printNote("note: " + comparisonText(Examined.Start.Failure, Loaded.Reported));
    if (!AtFault.Pass.empty())
      Examined.Reduced.Best.Failure.Sig.Pass = AtFault.Pass;
    if (!Examined.Reduced.Note.empty())
      printNote("note: " + Examined.Reduced.Note);
    if (Stop)
      printNote("interrupted: writing the smallest case so far");

    LF_TRY(Files, Steps.writeUp(Examined));
    LF_TRY(Summary, save(Examined, Files));
    Summary.AtFault = AtFault;
    JSON ? printJSON(reductionJSON(Summary)) : print(reductionText(Summary));
    return 0;
  }

private:
  /// A file next to the test: "test.ll" and ".report.md" give "test.report.md".
  std::string beside(const Twine &Suffix) const {
    StringRef Stem = TestPath;
    if (!Stem.consume_back(".ll"))
      Stem.consume_back(".mir");
    return (Stem + Suffix).str();
  }
  std::string reportPath() const { return beside(".report.md"); }
  // Not .ll, which lit would take for a test.
  std::string otherPath(size_t Index) const {
    return beside(".other-" + Twine(Index + 1) + ".txt");
  }

  Error refuseInput(const std::string &Output) const {
    if (llvm::sys::fs::equivalent(Path == "-" ? "/dev/stdin" : Path, Output))
      return makeError(Output + " is the input, which is never changed; give -o another name");
    return Error::success();
  }

  /// Fails before the work is done, not after it.
  Error checkOutput() const {
    if (TestPath.empty() || TestPath == "-" ||
        (llvm::sys::fs::exists(TestPath) && !llvm::sys::fs::is_regular_file(TestPath)))
      return makeError("-o needs the name of a file to write, not '" + TestPath + "'");
    LF_CHECK(refuseInput(TestPath));
    LF_CHECK(refuseInput(reportPath()));
    StringRef Folder = llvm::sys::path::parent_path(TestPath);
    return makeFolder(Folder.empty() ? "." : Folder);
  }

  Error lower(std::vector<Case> &Cases, const StopFlag &Stop) const {
    LF_TRY(Lowerer, MLIRLowerer::create(TC, Bounds, &Stop));
    for (Case &C : Cases) {
      LF_TRY(Result, Lowerer.lower(C));
      if (!Result.Lowered)
        return makeError("MLIR did not reach LLVM IR, so there is nothing to reduce: " +
                         summaryOf(Result.Failure));
      C = std::move(*Result.Lowered);
    }
    return Error::success();
  }

  Expected<ReductionSummary> save(const Examination &Examined, const FindingFiles &Files) const {
    LF_CHECK(writeFile(TestPath, Files.Test));
    LF_CHECK(writeFile(reportPath(), Files.Report));
    ReductionSummary Summary{*Examined.Found, TestPath, reportPath(), Examined.Reduced.Runs,
                             Clock.seconds()};
    for (auto [Index, Other] : llvm::enumerate(Examined.Reduced.Others)) {
      LF_CHECK(refuseInput(otherPath(Index)));
      LF_CHECK(writeFile(otherPath(Index), Other.Subject.file()));
      Summary.Others.emplace_back(otherPath(Index), Other.Failure.Sig);
    }
    return Summary;
  }

  std::string Path, TestPath, Spec, Function;
  unsigned Jobs = 1;
  Limits Bounds;
  std::optional<uint64_t> ExpectExit;
  bool JSON = false;
  std::optional<std::vector<std::string>> LlcFlags;
  Toolchain TC;
  Stopwatch Clock;
};

} // namespace

std::unique_ptr<Command> makeReduceCommand() { return std::make_unique<ReduceCommand>(); }

} // namespace lanefuzz
