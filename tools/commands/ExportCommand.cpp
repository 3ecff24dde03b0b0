#include "harness/bugs/Bug.h"
#include "harness/intake/Input.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "reducers/export/Export.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {

class ExportCommand : public Command {
public:
  CommandHelp help() const override {
    return {"export", "Write a bug as a test for llvm/test, ready for a pull request",
            "lanefuzz export out 3f9c -o llvm/test/CodeGen/X86/pr1234.ll --fixed ~/llvm/build\n"
            "lanefuzz export test.ll -o pr1234.ll --llvm 19 --fixed 20\n"
            "lanefuzz export test.ll -o before-the-fix.ll"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE|DIR", Path, "A failing test or IR file, or a campaign folder").required();
    F.text("ID", "ID", ID, "With a campaign folder: the id of a bug or of one of its findings");
    F.text("--output,-o", "TEST.ll", TestPath, "The test to write").required();
    F.text("--fixed", "LLVM", FixedSpec,
           "The compiler that the checks come from (default: none, and the test expects the bug)");
    F.text("--llvm", "LLVM", BadSpec,
           "The compiler that has the bug (default: the newest installed one that shows it)");
    F.limits(Bounds);
    F.emulator();
    F.json(JSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    if (TestPath.empty() || TestPath == "-" || llvm::sys::fs::is_directory(TestPath))
      return makeError("-o needs the name of a file to write, not '" + TestPath + "'");
    LF_CHECK(llvm::sys::fs::is_directory(Path) ? loadBug(Stop) : loadFile(Stop));
    ExportOptions Options{.Path = TestPath};
    if (!FixedSpec.empty())
      LF_CHECK(findToolchain(FixedSpec).moveInto(Options.Fixed));
    LF_CHECK(candidates(Options.Fixed).moveInto(Options.Candidates));

    LF_TRY(Test, exportTest(Sources, Oracle(Options.Candidates.front(), Bounds, &Stop), Options));
    if (StringRef Folder = llvm::sys::path::parent_path(TestPath); !Folder.empty())
      LF_CHECK(makeFolder(Folder));
    LF_CHECK(writeFile(TestPath, Test.Text));
    for (const std::string &Note : Test.Summary.Notes)
      printNote("note: " + Note);
    JSON ? printJSON(exportJSON(Test.Summary)) : print(exportText(Test.Summary));
    return 0;
  }

private:
  Error load(const std::string &File, const std::string &Name, const std::optional<Signature> &Sig,
             const StopFlag &Stop) {
    LF_CHECK(checkNotAnInput(TestPath, File));
    LF_TRY(Loaded, loadInput(File, LlcFlags, &Stop));
    if (Loaded.IsMLIR)
      return makeError(File + " is MLIR; `lanefuzz reduce` makes LLVM IR of it to export");
    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    for (Case &C : Loaded.Cases) {
      std::string With = Loaded.Cases.size() > 1 ? " with " + quoteWords(C.Tgt.args()) : "";
      Sources.push_back({Name + With, std::move(C), Sig});
    }
    return Error::success();
  }

  Error loadFile(const StopFlag &Stop) {
    if (!ID.empty())
      return makeError(Path + " is not a campaign folder, so it takes no id");
    return load(Path, Path, std::nullopt, Stop);
  }

  Error loadBug(const StopFlag &Stop) {
    if (ID.empty())
      return makeError("give the id of a bug as well; `lanefuzz list " + Path + "` shows them");
    LF_TRY(Campaign, Store::open(Path));
    printWarnings(Campaign);
    LF_TRY(Named, Campaign.find(ID));
    FoundOn = Named->LLVM;
    std::vector<const StoredFinding *> Findings = bugOf(Campaign.findings(), *Named).Findings;
    std::rotate(Findings.begin(), llvm::find(Findings, Named), llvm::find(Findings, Named) + 1);
    for (const StoredFinding *F : Findings)
      LF_CHECK(load(Campaign.testPath(F->ID), "finding " + F->ID, F->Sig, Stop));
    return Error::success();
  }

  /// The likeliest first: the release of the finding, those before the fix, and then the rest.
  Expected<std::vector<Toolchain>> candidates(const std::optional<Toolchain> &Fixed) const {
    std::vector<Toolchain> All = BadSpec.empty() ? installedToolchains() : std::vector<Toolchain>();
    if (All.empty())
      LF_CHECK(findToolchains(BadSpec).moveInto(All));
    llvm::erase_if(All, [&](const Toolchain &TC) { return Fixed && TC.Build == Fixed->Build; });
    if (All.empty())
      return makeError("the fixed compiler cannot also be the one that has the bug; give --llvm "
                       "another");
    auto Order = [&](const Toolchain &TC) {
      return std::tuple(TC.Version != FoundOn, Fixed && olderVersion(Fixed->Version, TC.Version),
                        TC.isSnapshot(), -int(TC.Major));
    };
    std::ranges::sort(All, {}, Order);
    return All;
  }

  std::string Path, ID, TestPath, FixedSpec, BadSpec;
  Limits Bounds;
  bool JSON = false;
  std::optional<std::vector<std::string>> LlcFlags;
  std::vector<ExportSource> Sources;
  /// The version of the LLVM that the bug was found on.
  std::string FoundOn;
};

} // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

} // namespace lanefuzz
