#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "reports/InputText.h"
#include "reports/SweepReport.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace {

class ReproCommand : public Command {
public:
  CommandHelp help() const override {
    return {"repro",
            "Compile a file or a pasted report, run it if it can be run, and give a verdict",
            "lanefuzz repro crash.ll -- -mcpu=znver4\n"
            "lanefuzz repro issue.txt --llvm all\n"
            "lanefuzz repro wrong.c -- -O2 -march=znver4\n"
            "git bisect run sh -c 'ninja -C build llc || exit 125; lanefuzz repro t.ll --llvm "
            "build --bisect'"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE", Path,
           "IR, MIR, MLIR, C, C++, Rust, clang's crash script, or a report; - is standard input")
        .required();
    F.llvms(Specs);
    F.number("--expect-exit", ExpectExit, "What the file's main returns when it is compiled right",
             0, 255);
    F.toggle("--compile-only", CompileOnly, "Run no compiled code");
    F.toggle("--bisect", Bisect,
             "Exit with 125, which git bisect skips, where there is no verdict on LLVM");
    F.limits(Bounds);
    F.emulator();
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_TRY(Releases, findToolchains(Specs));
    LF_TRY(Loaded, loadInput(Path, LlcFlags, {Releases, Bounds, &Stop}));
    Oracle Like(Releases.back(), Bounds, &Stop);
    Sweep Each(Like, Releases, availableCores());
    JudgeOptions Options{.Execute = !CompileOnly, .ExpectExit = ExpectExit};
    LF_TRY(Culprits, findCulprits(Loaded, Like, Releases, Options));

    std::vector<JudgedCase> All;
    bool AnyBug = false, AnyOk = false;
    for (const auto &[Whole, AtFault] : llvm::zip(Loaded.Cases, Culprits)) {
      Case C = withoutDriver(Whole);
      LF_TRY(Rows, Each.judge(C, Options, Loaded.IsMLIR));
      // git bisect must not take a wrong-code test that was only compiled for a good one.
      bool MustRun = Bisect && !CompileOnly && (C.Input || ExpectExit);
      for (SweepRow &Row : Rows) {
        annotate(Row.Seen, C.Tgt, Loaded.Reported);
        AnyBug |= isBug(Row.Seen.Result);
        AnyOk |= Row.Seen.Result == Verdict::Ok && (Row.Seen.ran() || !MustRun);
      }
      All.push_back({C.Tgt, std::move(Rows), AtFault});
    }

    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    if (JSON)
      printAsJSON(All, Loaded.Repairs);
    else
      for (const JudgedCase &Judged : All)
        printAsText(Judged, All.size() > 1);
    return AnyBug ? 1 : AnyOk ? 0 : Bisect ? 125 : 2;
  }

private:
  static void printAsText(const JudgedCase &Judged, bool OneOfSeveral) {
    Verdict Result = Judged.Rows.front().Seen.Result;
    if (Judged.Rows.size() > 1)
      print(sweepText(Judged));
    else if (Result == Verdict::InvalidIR || Result == Verdict::Unsupported)
      printError(verdictText(Judged));
    else
      print(verdictText(Judged, OneOfSeveral));
  }

  static void printAsJSON(ArrayRef<JudgedCase> All, ArrayRef<std::string> Repairs) {
    llvm::json::Object Whole = sweepJSON(All);
    Whole["repairs"] = llvm::json::Array(llvm::map_range(Repairs, printable));
    printJSON(std::move(Whole));
  }

  std::string Path;
  std::vector<std::string> Specs;
  std::optional<std::vector<std::string>> LlcFlags;
  std::optional<uint64_t> ExpectExit;
  Limits Bounds;
  bool CompileOnly = false, Bisect = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeReproCommand() { return std::make_unique<ReproCommand>(); }

} // namespace lanefuzz
