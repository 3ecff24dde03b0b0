#include "fuzz/explain/Findings.h"
#include "harness/exec/Driver.h"
#include "harness/intake/Input.h"
#include "harness/mlir/Lower.h"
#include "harness/oracle/Adapt.h"
#include "harness/support/Text.h"
#include "harness/triage/Culprit.h"
#include "reports/ExplanationReport.h"
#include "reports/OutcomeText.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

namespace lanefuzz {
namespace {

class ExplainCommand : public Command {
public:
  CommandHelp help() const override {
    return {"explain", "Name the functions and the pass of LLVM that a failure comes from",
            "lanefuzz explain crash.ll -- -mcpu=znver4\n"
            "lanefuzz explain out 3f9c2a71b0\n"
            "lanefuzz explain out"};
  }

  void declare(Flags &F) override {
    F.text("FILE", "FILE", Path, "Anything that repro takes, or a campaign folder").required();
    F.text("ID", "ID", ID,
           "A finding in that folder (default: every finding that has no explanation yet)");
    F.llvm(Spec);
    F.duration("--time", Options.Seconds, "The limit for one explanation (default: 60s)");
    F.number("--expect-exit", ExpectExit, "What the file's main returns when it is compiled right",
             0, 255);
    F.emulator();
    F.limits(Bounds);
    F.jobs(Jobs);
    F.json(AsJSON);
    F.llcFlags(LlcFlags);
  }

  Expected<int> run(const StopFlag &Stop) override {
    bool IsFolder = llvm::sys::fs::is_directory(Path);
    if (IsFolder && LlcFlags)
      return makeError("a finding is compiled with its own flags: leave out those after --");
    if (!IsFolder && !ID.empty())
      return makeError(Path + " is not a campaign folder, so it has no finding " + ID);
    Options.OnlyEvidence = IsFolder && ID.empty();
    if (!Options.OnlyEvidence)
      Options.Releases = installedToolchains();
    return IsFolder ? explainFolder(Stop) : explainFile(Stop);
  }

private:
  void show(const FullExplanation &Full) const {
    if (AsJSON)
      printJSON(explanationJSON(Full));
    else
      print(explanationText(Full));
  }

  Expected<Case> lowered(const Case &Program, const Oracle &Like) const {
    LF_TRY(Lowerer, MLIRLowerer::create(Like.toolchain(), Bounds, Like.stopFlag()));
    LF_TRY(Result, Lowerer.lower(Program));
    if (!Result.Lowered)
      return makeError("this MLIR does not reach the backend: " + summaryOf(Result.Failure));
    return std::move(*Result.Lowered);
  }

  Expected<int> explainFile(const StopFlag &Stop) {
    LF_TRY(TC, findToolchain(Spec));
    LF_TRY(Loaded, loadInput(Path, LlcFlags, {{TC}, Bounds, &Stop}));
    for (const std::string &Repair : Loaded.Repairs)
      printNote("note: " + Repair);
    Oracle Like(TC, Bounds, &Stop);
    Options.Judging = {.ExpectExit = ExpectExit, .Symbolize = TC.Library.empty()};
    LF_TRY(Culprits, findCulprits(Loaded, Like, TC, Options.Judging));
    Outcome Last;
    for (const auto &[Whole, AtFault] : llvm::zip(Loaded.Cases, Culprits)) {
      Case C = withoutDriver(Whole);
      if (Loaded.IsMLIR)
        LF_CHECK(lowered(C, Like).moveInto(C));
      LF_CHECK(Like.judge(C, Options.Judging).moveInto(Last));
      LF_TRY(Changes, adaptToRelease(Like, C, Last, Options.Judging));
      if (!isBug(Last.Result))
        continue;
      for (const std::string &Change : Changes)
        printNote("note: " + Change);
      if (!AtFault.Pass.empty())
        Last.Sig.Pass = AtFault.Pass;
      LF_TRY(Full, Explainer(Like).explain({C, Last}, Options));
      show(Full);
      return 0;
    }
    return makeError("there is no bug of LLVM " + TC.name() +
                     " to explain: " + verdictName(Last.Result) + ": " + summaryOf(Last));
  }

  /// The findings to explain, by the compiler to do it with: the one that --llvm names, or else the
  /// release on which each was found.
  Expected<std::map<std::string, std::vector<const StoredFinding *>>>
  chooseFindings(const Store &Campaign) const {
    std::vector<const StoredFinding *> Findings;
    if (!ID.empty())
      LF_CHECK(Campaign.find(ID).moveInto(Findings.emplace_back()));
    else
      llvm::append_range(Findings, llvm::make_pointer_range(Campaign.findings()));
    std::vector<Toolchain> Installed = installedToolchains();
    std::map<std::string, std::vector<const StoredFinding *>> ByCompiler;
    for (const StoredFinding *F : Findings) {
      auto Own = std::ranges::find(Installed, F->LLVM, &Toolchain::Version);
      ByCompiler[Spec.empty() && Own != Installed.end() ? Own->path() : Spec].push_back(F);
    }
    return ByCompiler;
  }

  Expected<int> explainFolder(const StopFlag &Stop) {
    LF_TRY(Campaign, Store::open(Path));
    printWarnings(Campaign);
    LF_TRY(ByCompiler, chooseFindings(Campaign));
    std::optional<FullExplanation> Chosen;
    for (auto &[Compiler, Findings] : ByCompiler) {
      LF_TRY(TC, findToolchain(Compiler));
      if (ID.empty())
        llvm::erase_if(Findings, [](const StoredFinding *F) { return hasSuspects(*F); });
      auto Done = [&](const Finding &F, const std::optional<FullExplanation> &Full) {
        if (!Full)
          printNote(F.ID + ": does not fail on LLVM " + TC.name() + " as it did on " + F.LLVM +
                    "; name its compiler with --llvm");
        else if (ID.empty())
          printNote(F.ID + ": " + explanationSummary(Full->Evidence));
        Chosen = Full;
      };
      LF_CHECK(explainFindings(Campaign, Findings, Oracle(TC, Bounds, &Stop), Jobs, Options, Done));
    }
    if (ID.empty()) {
      showAll(Campaign);
      return 0;
    }
    if (!Chosen)
      return 2;
    Chosen->Evidence.CuredBy = ByCompiler.begin()->second.front()->Explained->CuredBy;
    show(*Chosen);
    return 0;
  }

  void showAll(const Store &Campaign) const {
    llvm::json::Array Items;
    for (const StoredFinding &F : Campaign.findings())
      if (hasSuspects(F) || (F.Explained && !F.Explained->Pass.empty())) {
        llvm::json::Object Item = explanationJSON(*F.Explained, F.Result);
        Item["id"] = F.ID;
        Items.push_back(std::move(Item));
      }
    if (AsJSON)
      printJSON(llvm::json::Object{{"findings", std::move(Items)}});
    else
      print(Twine(Items.size()) + " of " + counted(Campaign.findings().size(), "finding") +
            " explained. For the bugs that they make: lanefuzz list " + quoteWords(Path));
  }

  std::string Path, ID, Spec;
  std::optional<std::vector<std::string>> LlcFlags;
  std::optional<uint64_t> ExpectExit;
  ExplainOptions Options;
  Limits Bounds;
  unsigned Jobs = 1;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeExplainCommand() { return std::make_unique<ExplainCommand>(); }

} // namespace lanefuzz
