// `lanefuzz export` on every bug of the suite that an installed release has fixed. Plain lit is the
// judge: the test must pass on the release with the fix and fail on the last one without it.
#include "bench/Support.h"
#include "harness/store/Suite.h"
#include "harness/support/Paths.h"
#include "reducers/lit/Checks.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace lanefuzz::bench {
namespace {

/// Runs the one test in Folder, with nothing but substitutions for the tools.
bool passesLit(const ScratchFolder &Folder, const Toolchain &TC, const std::string &FileCheck) {
  need(writeFile(Folder.path("lit.cfg.py"),
                 llvm::formatv("import lit.formats\nconfig.name = 'export'\n"
                               "config.suffixes = ['.ll']\n"
                               "config.test_format = lit.formats.ShTest()\n"
                               "config.substitutions = [('llc ', '/usr/bin/timeout 10 {0} '),"
                               " ('FileCheck ', '{1} ')]\n",
                               TC.Llc, FileCheck)
                     .str()));
  std::string Lit = need(llvm::errorOrToExpected(llvm::sys::findProgramByName("lit-22")));
  return runTimed({Lit, Folder.path()}).Exit == 0;
}

void fixedBugs(benchmark::State &State) {
  std::vector<Toolchain> Releases = installedToolchains();
  std::string FileCheck = findFileCheck(Releases);
  for ([[maybe_unused]] auto Iteration : State)
    for (const SuiteTest &Test : need(readSuite(installedSuite())))
      for (auto [Bad, Fixed] : llvm::zip(Releases, llvm::drop_begin(Releases))) {
        if (!Test.failureOn(Bad.Version) || Test.failureOn(Fixed.Version) ||
            llvm::is_contained(Test.Unsupported, Fixed.Major))
          continue;
        ScratchFolder Folder = need(ScratchFolder::create());
        bool Written = runTimed({installedPath("bin/lanefuzz"), "export", Test.Path, "-o",
                                 Folder.path("test.ll"), "--llvm", Bad.path(), "--fixed",
                                 Fixed.path(), "--timeout", "3"})
                           .Exit == 0;
        bool Right =
            Written && passesLit(Folder, Fixed, FileCheck) && !passesLit(Folder, Bad, FileCheck);
        State.counters["fixes"] += 1;
        State.counters["written"] += Written;
        State.counters["right_under_lit"] += Right;
        if (!Right)
          llvm::errs() << llvm::formatv("{0}, {1} to {2}: {3}\n",
                                        llvm::sys::path::filename(Test.Path), Bad.Major,
                                        Fixed.Major, Written ? "lit disagrees" : "refused");
      }
}

BENCHMARK(fixedBugs)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
