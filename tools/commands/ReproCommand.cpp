#include "harness/exec/Driver.h"
#include "harness/exec/Entry.h"
#include "harness/intake/Input.h"
#include "harness/intake/Walk.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "reports/FilesReport.h"
#include "reports/InputText.h"
#include "reports/SweepReport.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/ThreadPool.h"

namespace lanefuzz {
namespace {

/// What became of one file.
struct JudgedFile {
  std::vector<JudgedCase> Cases;
  std::vector<std::string> Repairs;
  bool AnyBug = false, AnyOk = false;
  /// If not empty, why it could not be judged.
  std::string Problem;
};

class ReproCommand : public Command {
public:
  CommandHelp help() const override {
    return {"repro", "Compile files or a pasted report, run what can be run, and give a verdict",
            "lanefuzz repro crash.ll -- -mcpu=znver4\n"
            "lanefuzz repro issue.txt --llvm all\n"
            "lanefuzz repro wrong.c -- -O2 -march=znver4\n"
            "lanefuzz repro kernels.ll --function dot_q8\n"
            "lanefuzz repro llvm/test/CodeGen/X86\n"
            "git bisect run sh -c 'ninja -C build llc || exit 125; lanefuzz repro t.ll --llvm "
            "build --bisect'"};
  }

  void declare(Flags &F) override {
    F.texts("FILE", "FILE", Paths,
            "IR, MIR, MLIR, C, C++, Rust, clang's crash script, a report, or a folder of programs; "
            "- is standard input")
        .required();
    F.text("--function", "NAME", Function, "Run only this function (default: main, else all)");
    F.llvms(Specs);
    F.number("--expect-exit", ExpectExit, "What the file's main returns when it is compiled right",
             0, 255);
    F.toggle("--compile-only", CompileOnly, "Run no compiled code");
    F.toggle("--bisect", Bisect,
             "Exit with 125, which git bisect skips, where there is no verdict on LLVM");
    F.limits(Bounds);
    F.emulator();
    F.jobs(Jobs);
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_CHECK(findToolchains(Specs).moveInto(Releases));
    LF_TRY(Files, findPrograms(Paths));
    if (Files.size() > 1 || Files != Paths)
      return judgeSeveral(Files, Stop);
    LF_TRY(Judged, judge(Files.front(), Jobs, Stop));
    for (const std::string &Repair : Judged.Repairs)
      printNote("note: " + Repair);
    if (JSON)
      printJSON(asJSON(Judged));
    else
      for (const JudgedCase &Each : Judged.Cases)
        printAsText(Each, Judged.Cases.size() > 1);
    return exitCode(Judged.AnyBug, Judged.AnyOk);
  }

private:
  int exitCode(bool AnyBug, bool Ok) const { return AnyBug ? 1 : Ok ? 0 : Bisect ? 125 : 2; }

  Expected<JudgedFile> judge(const std::string &Path, unsigned Cores, const StopFlag &Stop) const {
    LF_TRY(Loaded, loadInput(Path, LlcFlags, {Releases, Bounds, &Stop}));
    LF_CHECK(selectFunctionInEach(Loaded.Cases, Function));
    Oracle Like(Releases.back(), Bounds, &Stop);
    Sweep Each(Like, Releases, Cores);
    JudgeOptions Options{
        .Execute = !CompileOnly, .ExpectExit = ExpectExit, .Inputs = Effort::Thorough};
    LF_TRY(Culprits, findCulprits(Loaded, Like, Releases, Options));

    JudgedFile Judged{.Repairs = Loaded.Repairs};
    for (const auto &[Whole, AtFault] : llvm::zip(Loaded.Cases, Culprits)) {
      Case C = withoutDriver(Whole);
      LF_TRY(Rows, Each.judge(C, Options, Loaded.IsMLIR));
      // git bisect must not take a wrong-code test that was only compiled for a good one.
      bool MustRun = Bisect && !CompileOnly && (C.Input || ExpectExit);
      for (SweepRow &Row : Rows) {
        annotate(Row.Seen, C.Tgt, Loaded.Reported);
        Row.Seen.Code = {};
        Judged.AnyBug |= isBug(Row.Seen.Result);
        Judged.AnyOk |= Row.Seen.Result == Verdict::Ok && (Row.Seen.ran() || !MustRun);
      }
      Judged.Cases.push_back({C.Tgt, std::move(Rows), AtFault});
    }
    return Judged;
  }

  /// The files are judged side by side, and shown in order. One that cannot be judged spoils only
  /// itself.
  Expected<int> judgeSeveral(ArrayRef<std::string> Files, const StopFlag &Stop) const {
    llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
    std::vector<std::shared_future<JudgedFile>> Pending;
    for (const std::string &Path : Files)
      Pending.push_back(Pool.async([&] {
        Expected<JudgedFile> Judged = Stop ? makeError("stopped") : judge(Path, 1, Stop);
        return Judged ? std::move(*Judged) : JudgedFile{.Problem = toString(Judged.takeError())};
      }));

    FileTotals Totals;
    llvm::json::Object Whole;
    for (const char *Name : {"results", "failures", "repairs", "errors"})
      Whole[Name] = llvm::json::Array();
    for (auto [Path, Future] : llvm::zip(Files, Pending)) {
      const JudgedFile &Judged = Future.get();
      if (Stop)
        return makeError("stopped");
      Totals.add(Judged.Cases, Judged.AnyBug, Judged.AnyOk);
      if (JSON)
        addToJSON(Whole, Path, Judged);
      else if (Judged.Problem.empty())
        print(fileText(Path, Judged.Cases));
      if (!Judged.Problem.empty())
        printError(StringRef(Judged.Problem).contains(Path) ? Judged.Problem
                                                            : Path + ": " + Judged.Problem);
    }
    JSON ? printJSON(std::move(Whole)) : print("\n" + Totals.text());
    return exitCode(Totals.Failing > 0, Totals.NotJudged == 0);
  }

  static void printAsText(const JudgedCase &Judged, bool OneOfSeveral) {
    Verdict Result = Judged.Rows.front().Seen.Result;
    if (Judged.Rows.size() > 1)
      print(sweepText(Judged));
    else if (Result == Verdict::InvalidIR || Result == Verdict::Unsupported)
      printError(verdictText(Judged));
    else
      print(verdictText(Judged, OneOfSeveral));
  }

  static llvm::json::Object asJSON(const JudgedFile &Judged) {
    llvm::json::Object Whole = sweepJSON(Judged.Cases);
    Whole["repairs"] = llvm::json::Array(llvm::map_range(Judged.Repairs, printable));
    return Whole;
  }

  static void addToJSON(llvm::json::Object &Whole, const std::string &Path,
                        const JudgedFile &Judged) {
    llvm::json::Object Own = sweepJSON(Judged.Cases);
    for (const char *Name : {"results", "failures"})
      for (llvm::json::Value &Row : *Own.getArray(Name)) {
        (*Row.getAsObject())["file"] = printable(Path);
        Whole.getArray(Name)->push_back(std::move(Row));
      }
    for (const std::string &Repair : Judged.Repairs)
      Whole.getArray("repairs")->push_back(printable(Path + ": " + Repair));
    if (!Judged.Problem.empty())
      Whole.getArray("errors")->push_back(
          llvm::json::Object{{"file", printable(Path)}, {"error", printable(Judged.Problem)}});
  }

  std::vector<std::string> Paths, Specs;
  std::string Function;
  std::vector<Toolchain> Releases;
  unsigned Jobs = 1;
  std::optional<std::vector<std::string>> LlcFlags;
  std::optional<uint64_t> ExpectExit;
  Limits Bounds;
  bool CompileOnly = false, Bisect = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeReproCommand() { return std::make_unique<ReproCommand>(); }

} // namespace lanefuzz
