#include "harness/oracle/Sweep.h"
#include "harness/support/Files.h"
#include "reducers/regress/Regress.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"

namespace lanefuzz {
namespace {

/// Every installed release, with those of Chosen in place of the ones that have their major
/// version.
std::vector<Toolchain> oneOfEachRelease(ArrayRef<Toolchain> Chosen) {
  std::vector<Toolchain> All = installedToolchains();
  llvm::append_range(All, Chosen);
  std::map<unsigned, Toolchain> ByMajor;
  for (const Toolchain &TC : All)
    ByMajor[TC.Major] = TC;
  All.clear();
  llvm::append_range(All, llvm::make_second_range(ByMajor));
  return All;
}

class RegressCommand : public Command {
public:
  CommandHelp help() const override {
    return {"regress", "Run the regression suite, or add a test to it",
            "lanefuzz regress --llvm 16 --llvm 22\n"
            "lanefuzz regress my-suite --llvm ~/llvm-project/build --junit results.xml\n"
            "lanefuzz regress my-suite --add out/findings/3f9c2a71b0/test.ll\n"
            "lanefuzz regress my-suite --add dot.c --function dot_q8 -- -O2 -march=znver4"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder,
           "The suite, or one test (default: ./regress, else the suite that comes with lanefuzz)");
    F.texts("--add", "FILE", Additions,
            "Add a test, a finding's folder, or code that passes, and record what each installed "
            "release does with it. For a test of the suite, update its records. May be repeated");
    F.text("--function", "NAME", Adding.Function, "With --add: keep only this function");
    F.toggle("--allow-fixed", AllowFixed,
             "Fail only on what got worse, and not on a recorded bug that is fixed or fails "
             "differently");
    F.text("--junit", "FILE", JUnit, "Also write the results as JUnit XML");
    F.toggle("--markdown", AsMarkdown, "Run nothing, and print a table of the suite's bugs");
    F.llvms(Specs);
    F.limits(Bounds);
    F.emulator();
    F.jobs(Jobs);
    F.json(AsJSON);
    F.llcFlags(Adding.Flags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    if (Folder.empty())
      Folder = llvm::sys::fs::exists("regress/lit.cfg.py") ? "regress" : installedSuite();
    if (Additions.empty() && (Adding.Flags || !Adding.Function.empty()))
      return makeError("--function and flags after -- go with --add; a test has its own RUN lines");
    if (AsMarkdown)
      return describe();
    LF_TRY(Compilers, findToolchains(Specs));
    Oracle Like(Compilers.back(), Bounds, &Stop);
    LF_CHECK(checkJUnitPath(Additions));
    LF_TRY(Tests, Additions.empty() ? readTests() : add(Like, Compilers));
    LF_CHECK(checkJUnitPath(llvm::map_to_vector(Tests, [](auto &Test) { return Test.Path; })));

    std::vector<TestResult> Results(Tests.size() * Compilers.size());
    LF_CHECK(
        Sweep(Like, Compilers, Jobs)
            .forEach(Tests.size(), [&](size_t I, size_t Release, Oracle &Judge) {
              return runSuiteTest(Tests[I], Judge).moveInto(Results[Release * Tests.size() + I]);
            }));
    for (TestResult &R : Results)
      R.Allowed = AllowFixed && R.isNoWorseThanRecorded();
    if (AsJSON)
      printJSON(resultsJSON(Results));
    else
      print(resultsText(Results, Folder, terminalWidth()));
    if (!JUnit.empty())
      LF_CHECK(writeFile(JUnit, resultsJUnit(Results, Folder)));
    return llvm::any_of(Results, [](auto &R) { return R.isUnexpected(); }) ? 1 : 0;
  }

private:
  Error checkJUnitPath(ArrayRef<std::string> Inputs) const {
    if (JUnit.empty())
      return Error::success();
    for (const std::string &Input : Inputs)
      LF_CHECK(checkNotAnInput(JUnit, {Input, joinPath(Input, "test.ll")}));
    return Error::success();
  }

  Expected<std::vector<SuiteTest>> readTests() const {
    LF_TRY(Tests, readSuite(Folder));
    if (Tests.empty())
      return makeError(Folder + " has no .ll tests");
    return Tests;
  }

  Expected<int> describe() const {
    if (AsJSON || !JUnit.empty() || !Additions.empty())
      return makeError("--markdown runs nothing, so it cannot go with --add, --json or --junit");
    LF_TRY(Tests, readTests());
    print(suiteMarkdown(Tests, Folder));
    return 0;
  }

  Expected<std::vector<SuiteTest>> add(const Oracle &Like, ArrayRef<Toolchain> Chosen) const {
    std::vector<Toolchain> Releases = oneOfEachRelease(Chosen);
    std::vector<SuiteTest> Added;
    for (std::string Path : Additions) {
      if (llvm::sys::fs::is_directory(Path))
        Path = joinPath(Path, "test.ll");
      LF_TRY(Test, addToSuite(Folder, Path, Like, Releases, Adding));
      printNote("Wrote " + Test.Path + (Test.Failures.empty() ? ", which records no failure" : ""));
      for (const KnownFailure &F : Test.Failures)
        printNote("  fails on " + F.Releases.text() + ": " + F.Signature);
      Added.push_back(std::move(Test));
    }
    return Added;
  }

  std::string Folder;
  std::vector<std::string> Additions;
  AddOptions Adding;
  std::string JUnit;
  std::vector<std::string> Specs;
  Limits Bounds;
  unsigned Jobs = 1;
  bool AllowFixed = false;
  bool AsMarkdown = false;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeRegressCommand() { return std::make_unique<RegressCommand>(); }

} // namespace lanefuzz
