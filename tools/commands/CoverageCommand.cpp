#include "fuzz/coverage/Coverage.h"
#include "harness/store/Store.h"
#include "tools/Command.h"
#include "tools/Console.h"

namespace lanefuzz {
namespace {

class CoverageCommand : public Command {
public:
  CommandHelp help() const override {
    return {"coverage", "Show which of LLVM's combines and lowerings a campaign has reached",
            "lanefuzz coverage lanefuzz-out\n"
            "lanefuzz coverage nightly --llvm build/ --all"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    F.text("--llvm", "LLVM", LLVM,
           "The compiler that was fuzzed (default: the installed release that the last run used)");
    F.toggle("--all", All, "List every function, and not only the 40 with the most blocks left");
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &) override {
    LF_TRY(Campaign, Store::open(Folder));
    LF_TRY(Runs, Campaign.readRuns());
    LF_TRY(TC, findToolchain(LLVM.empty() && !Runs.empty() ? Runs.back().LLVM : LLVM));
    LF_TRY(Functions, readFunctionCoverage(Campaign.folder(), TC));
    JSON ? printJSON(coverageJSON(Functions)) : print(coverageText(Functions, All ? 0 : 40));
    return 0;
  }

private:
  std::string Folder, LLVM;
  bool All = false, JSON = false;
};

} // namespace

std::unique_ptr<Command> makeCoverageCommand() { return std::make_unique<CoverageCommand>(); }

} // namespace lanefuzz
