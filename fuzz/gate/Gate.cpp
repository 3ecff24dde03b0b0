#include "fuzz/gate/Gate.h"

#include "fuzz/gate/CodeDiff.h"
#include "harness/bugs/Bug.h"
#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/support/Files.h"
#include "harness/symbols/FunctionMap.h"
#include "reducers/regress/Judge.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

Gate::Gate(CampaignOptions &Options)
    : Options(Options), Plan(*Options.Gate),
      Summary{.Tested = Options.Tested.name(), .Baseline = Plan.Baseline.name()} {}

Error Gate::findChangedCode() {
  const Toolchain &Tested = Options.Tested, &Baseline = Plan.Baseline;
  if (Tested.Build == Baseline.Build)
    return makeError("the baseline is the very same build");
  if (Tested.Major != Baseline.Major)
    return makeError("the builds are of different releases");
  if (!Options.Guided)
    return makeError("--blind was given");
  for (const Toolchain *Each : {&Tested, &Baseline})
    if (Each->Library.empty())
      return makeError("the code of " + Each->path() + " cannot be read, since " +
                       Each->NoFastPath);
  LF_TRY(Code, LibraryCode::load(Tested.Library));
  LF_TRY(Diff, diffCode(Tested.Library, Code, Baseline.Library));
  if (Diff.Functions.empty())
    return makeError("the builds have the same functions, and differ at most in data");
  LF_TRY(Names, FunctionMap::load(Tested));
  for (uint64_t Address : Diff.Functions) {
    const LibraryFunction &F = *Names.at(Address);
    std::string Name = F.Symbol.empty() ? llvm::formatv("libLLVM+{0:x}", Address).str() : F.name();
    if (!llvm::is_contained(Summary.ChangedFunctions, Name))
      Summary.ChangedFunctions.push_back(Name);
  }
  Plan.ChangedBlocks = std::move(Diff.ChangedBlocks);
  Plan.NearbyBlocks = std::move(Diff.NearbyBlocks);
  return Error::success();
}

Error Gate::prepare(const Store &Folder, const StopFlag &Stop) {
  Summary.WhyNotAimed = llvm::toString(findChangedCode());
  BaselineOracle Judge(Options.Tested, Plan.Baseline, Options.Bounds, &Stop);
  for (const StoredFinding &F : Folder.findings()) {
    std::string Path = Folder.testPath(F.ID);
    LF_TRY(Text, readFile(Path));
    LF_TRY(Test, SuiteTest::parse(Path, Text));
    LF_TRY(Judged, judgeTest(Test, Judge, F.Result == Verdict::Hang ? KnownHangSeconds : 0));
    if (!isBug(Judged.Seen.Result))
      Plan.Unrelated.push_back(F.ID);
  }
  return Error::success();
}

static Expected<std::string> assemblyFrom(Oracle &Build, const Case &C) {
  LF_TRY(Run, Build.compiler().compile(C, {.Output = Emit::Assembly, .Timeout = KnownHangSeconds}));
  return Run.succeeded() ? Run.Out : "";
}

Expected<Regression> Gate::describe(const Store &Folder, const StoredFinding &F,
                                    BaselineOracle &Judge) const {
  Regression Bug{F.ID, F.Sig.Title, Folder.testPath(F.ID), F.Result};
  LF_TRY(Test, loadInput(Bug.TestPath));
  Case Subject = withoutDriver(Test.Cases.front());
  llvm::LLVMContext Context;
  if (auto M = llvm::expectedToOptional(parseIR(Subject, Context))) // Drops the test's comments.
    Subject.IR = printIR(**M, Options.Tested.Major);
  Bug.Reduced = Subject.file();
  LF_CHECK(assemblyFrom(Judge.baseline(), Judge.forBaseline(Subject)).moveInto(Bug.Before));
  LF_CHECK(assemblyFrom(Judge, Subject).moveInto(Bug.After));
  return Bug;
}

Error Gate::finish(const Store &Folder, const RunRecord &Run, const KnownFindings &Known) {
  std::map<std::string, uint64_t> Counts = Run.Counters;
  Summary.Programs = Run.Programs;
  Summary.Executed = Run.Executed;
  Summary.Compared = Counts[gate_counters::Compared];
  Summary.Differed = Counts[gate_counters::Differed];
  Summary.OldFailures = Counts[gate_counters::OldFailures];
  if (Counts[gate_counters::Watched])
    Summary.Reached = Counts[gate_counters::Reached];

  BaselineOracle Judge(Options.Tested, Plan.Baseline, Options.Bounds);
  for (const StoredFinding &F : Folder.findings()) {
    if (llvm::is_contained(Plan.Unrelated, F.ID) ||
        bugOf(Folder.findings(), F).State == Status::Ignored || Known.contains(F))
      continue;
    LF_TRY(Bug, describe(Folder, F, Judge));
    // The smallest test comes first.
    auto Place = std::ranges::upper_bound(Summary.Regressions, Bug.Reduced.size(), {},
                                          [](const Regression &R) { return R.Reduced.size(); });
    Summary.Regressions.insert(Place, std::move(Bug));
  }
  return writeFile(joinPath(Folder.folder(), "gate.md"), gateMarkdown(Summary));
}

} // namespace lanefuzz
