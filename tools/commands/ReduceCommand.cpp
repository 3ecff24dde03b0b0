#include "harness/intake/Input.h"
#include "harness/mlir/Lower.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "reducers/LitWriter.h"
#include "reports/IssueDraft.h"
#include "reports/OutcomeText.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <deque>
#include <future>
#include <map>

namespace lanefuzz {
namespace {

constexpr StringRef Sometimes =
    "the input fails only sometimes, so a smaller case could not be told from a lucky one";

/// Why a case with this outcome cannot be reduced.
std::string whyNot(const Outcome &Seen, const Case &C, const Toolchain &TC) {
  std::string Detail = Seen.Hint.empty() ? Seen.Sig.Title : hintOf(Seen);
  if (Seen.Flaky)
    return (Sometimes + ": " + Seen.Sig.Title).str();
  if (Seen.Result == Verdict::Ok)
    return "the input does not fail on LLVM " + TC.Version + " with '" + llcRunCommand(C.Tgt) +
           "'" + (Detail.empty() ? "" : " (" + Detail + ")") +
           "; give llc's flags after --, or try 'lanefuzz repro --llvm all'";
  return ("the input shows no bug in LLVM " + TC.Version + " to reduce (" +
          verdictName(Seen.Result) + "): " + Detail)
      .str();
}

class ReduceCommand : public Command {
public:
  CommandHelp help() const override {
    return {"reduce", "Shrink a failing input and write it as a lit test",
            "lanefuzz reduce crash.ll -o test.ll\n"
            "lanefuzz reduce big.bc -o test.ll --llvm 19 -- -mcpu=znver4 -O3\n"
            "lanefuzz reduce report.txt -o test.ll --json"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE", Path, "IR, bitcode, MLIR or a pasted report; - is standard input")
        .required();
    F.text("--output,-o", "TEST.ll", TestPath, "The lit test to write").required();
    F.llvm(Spec);
    F.jobs(Jobs);
    F.limits(Bounds);
    F.number("--expect-exit", ExpectExit,
             "What the input's main must return, where the interpreter cannot tell", 0, 255);
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_CHECK(checkOutput());
    LF_TRY(Loaded, loadInput(Path, LlcFlags));
    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    LF_CHECK(findToolchain(Spec).moveInto(TC));
    if (Loaded.IsMLIR)
      LF_CHECK(lower(Loaded.Cases, Stop));

    std::deque<Oracle> Oracles;
    std::vector<Oracle *> Testers;
    while (Testers.size() < Jobs)
      Testers.push_back(&Oracles.emplace_back(TC, Bounds, &Stop));
    LF_TRY(Reduced, reduceInput(Loaded.Cases, Testers, Stop));
    Outcome &Failure = Reduced.Best.Failure;
    if (!Loaded.Reported.empty() && !llvm::is_contained(Loaded.Reported, Failure.Sig))
      printNote("note: this is a different failure from the one in the text (" +
                Loaded.Reported.front().Title + ")");
    if (!Reduced.Note.empty())
      printNote("note: " + Reduced.Note);
    if (Stop)
      printNote("interrupted: writing the smallest case so far");

    LF_TRY(Test, testFor(Reduced.Best, Stop));
    if (!Stop)
      LF_CHECK(Oracles.front().blame(Reduced.Best.Subject, Failure, {.ExpectExit = rightExit()}));
    LF_CHECK(writeFiles(Reduced, Test));
    JSON ? printAsJSON(Reduced) : printSummary(Reduced, Test);
    return 0;
  }

private:
  std::optional<int> rightExit() const { return ExpectExit; }

  /// A file next to the test: "test.ll" and ".report.md" give "test.report.md".
  std::string beside(const Twine &Suffix) const {
    StringRef Stem = TestPath;
    Stem.consume_back(".ll");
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
                         Result.Failure.Sig.Title +
                         (Result.Failure.Hint.empty() ? "" : " (" + Result.Failure.Hint + ")"));
      C = std::move(*Result.Lowered);
    }
    return Error::success();
  }

  /// Its oracle does not heed Stop, so that an interrupted run still leaves a checked test.
  Expected<LitTest> makeTest(const FailingCase &Failing, const StopFlag &Stop) const {
    Oracle Bad(TC, Bounds);
    return writeLitTest(Failing, Bad, Stop ? std::vector<Toolchain>() : installedToolchains(),
                        {rightExit(), Jobs});
  }

  /// Starts on the test of a result while that result is being confirmed.
  void prepareTest(const FailingCase &Proposed, const StopFlag &Stop) {
    PreparedFor = Proposed.Subject.file();
    Prepared = std::async(std::launch::async, [this, Proposed, &Stop] {
      return llvm::expectedToOptional(makeTest(Proposed, Stop));
    });
  }

  Expected<LitTest> testFor(const FailingCase &Best, const StopFlag &Stop) {
    if (std::optional<LitTest> Test = Prepared.valid() ? Prepared.get() : std::nullopt;
        Test && PreparedFor == Best.Subject.file())
      return std::move(*Test);
    return makeTest(Best, Stop);
  }

  /// The first of the input's cases that fails.
  Expected<FailingCase> findFailure(ArrayRef<Case> Cases, Oracle &Judge) const {
    std::string Reason;
    for (const Case &C : Cases) {
      LF_TRY(Seen, Judge.judge(C, {.ExpectExit = rightExit()}));
      if (isBug(Seen.Result))
        return FailingCase{C, std::move(Seen)};
      // One quick pass does not show that it always passes.
      for (int Again = 0; Again < 4 && Seen.Result == Verdict::Ok && Seen.Seconds < 1; ++Again) {
        LF_CHECK(Judge.judge(C, {.ExpectExit = rightExit()}).moveInto(Seen));
        Seen.Flaky |= isBug(Seen.Result);
      }
      if (Reason.empty() || Seen.Flaky)
        Reason = whyNot(Seen, C, TC);
    }
    return makeError(Reason);
  }

  /// A reduction confirms its own result, so a quick look at the input is enough to start one. The
  /// slower truth about the input is needed only when that comes to nothing.
  Expected<Reduction> reduceInput(ArrayRef<Case> Cases, ArrayRef<Oracle *> Testers,
                                  const StopFlag &Stop) {
    constexpr size_t SmallInput = 50000;
    double Glance = Cases.front().IR.size() < SmallInput ? std::min(1.0, Bounds.Seconds) : 0;
    LF_TRY(Seen,
           Testers.front()->screen(Cases.front(), {.ExpectExit = rightExit(), .Timeout = Glance}));
    if (isBug(Seen.Result)) {
      LF_TRY(Quick, reduce({Cases.front(), std::move(Seen)}, Testers, Stop));
      if (!Quick.Flaky)
        return std::move(Quick);
    }
    LF_TRY(Start, findFailure(Cases, *Testers.front()));
    LF_TRY(Reduced, reduce(Start, Testers, Stop));
    if (Reduced.Flaky)
      return makeError(Sometimes + ": " + Start.Failure.Sig.Title);
    return std::move(Reduced);
  }

  Expected<Reduction> reduce(const FailingCase &Start, ArrayRef<Oracle *> Testers,
                             const StopFlag &Stop) {
    printNote("reducing: " + verdictName(Start.Failure.Result) + ": " + Start.Failure.Sig.Title);
    ProgressLine Line;
    auto Show = [&](const ReduceProgress &Now) {
      Line.update(llvm::formatv("{0:f0} s, {1}, {2} left, trying {3}", Clock.seconds(),
                                counted(Now.Runs, "run"), counted(Now.Instructions, "instruction"),
                                Now.Pass));
    };
    return reduceCase(Start, Testers,
                      {.Stop = &Stop,
                       .ExpectExit = rightExit(),
                       .Progress = Show,
                       .Proposed = [&](const FailingCase &Found) { prepareTest(Found, Stop); }});
  }

  Error writeFiles(const Reduction &Reduced, const LitTest &Test) const {
    const Outcome &Failure = Reduced.Best.Failure;
    Finding F{.Result = Failure.Result,
              .Sig = Failure.Sig,
              .LLVM = TC.Version,
              .Tgt = Reduced.Best.Subject.Tgt,
              .Hint = Failure.Hint,
              .Reduced = true,
              .Releases = Test.Releases};
    LF_CHECK(writeFile(TestPath, Test.Text));
    LF_CHECK(writeFile(reportPath(), issueDraft(F, Test.Text, Failure.Log, false)));
    for (auto [Index, Other] : llvm::enumerate(Reduced.Others)) {
      LF_CHECK(refuseInput(otherPath(Index)));
      LF_CHECK(writeFile(otherPath(Index), Other.Subject.file()));
    }
    return Error::success();
  }

  void printAsJSON(const Reduction &Reduced) const {
    const Outcome &Failure = Reduced.Best.Failure;
    llvm::json::Array Others;
    for (auto [Index, Other] : llvm::enumerate(Reduced.Others))
      Others.push_back(llvm::json::Object{{"title", printable(Other.Failure.Sig.Title)},
                                          {"path", printable(otherPath(Index))}});
    printJSON(llvm::json::Object{{"verdict", verdictName(Failure.Result)},
                                 {"title", printable(Failure.Sig.Title)},
                                 {"signature", printable(Failure.Sig.Text)},
                                 {"llvm", TC.Version},
                                 {"llc_args", Reduced.Best.Subject.Tgt.args()},
                                 {"test", printable(TestPath)},
                                 {"report", printable(reportPath())},
                                 {"others", std::move(Others)},
                                 {"complete", Reduced.Complete},
                                 {"runs", Reduced.Runs},
                                 {"seconds", Clock.seconds()}});
  }

  void printSummary(const Reduction &Reduced, const LitTest &Test) const {
    const Outcome &Failure = Reduced.Best.Failure;
    print(verdictName(Failure.Result) + ": " + Failure.Sig.Title);
    print("  command   llc " + quoteWords(Reduced.Best.Subject.Tgt.args()));
    std::map<std::string, std::string> ByResult;
    for (const ReleaseResult &R : Test.Releases)
      ByResult[R.Same            ? "fails"
               : isBug(R.Result) ? "fails differently"
                                 : verdictName(R.Result).str()] += " " + R.Version;
    for (const auto &[Result, Versions] : ByResult)
      print("  releases  " + Result + ":" + Versions);
    print("  test      " + TestPath);
    print("  report    " + reportPath());
    for (auto [Index, Other] : llvm::enumerate(Reduced.Others))
      print("  also met  " + otherPath(Index) + " (not confirmed): " + Other.Failure.Sig.Title);
    print(llvm::formatv("{0} in {1:f1} s", counted(Reduced.Runs, "run"), Clock.seconds()));
  }

  std::string Path, TestPath, Spec;
  unsigned Jobs = 1;
  Limits Bounds;
  std::optional<uint64_t> ExpectExit;
  bool JSON = false;
  std::optional<std::vector<std::string>> LlcFlags;
  Toolchain TC;
  Stopwatch Clock;
  std::string PreparedFor;
  std::future<std::optional<LitTest>> Prepared;
};

} // namespace

std::unique_ptr<Command> makeReduceCommand() { return std::make_unique<ReduceCommand>(); }

} // namespace lanefuzz
