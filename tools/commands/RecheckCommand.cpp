#include "harness/support/Text.h"
#include "reducers/regress/Recheck.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {

/// "3f9c2a71b0: fixed (16.0.6 crash, 22.1.8 ok)"
void printLatestRecheck(const StoredFinding &F) {
  auto [Check, Meaning] = F.history().back();
  std::vector<std::string> Results;
  for (const ReleaseResult &R : Check.Results) {
    Results.push_back(R.Version + " " + verdictName(R.Result).str());
    if (!R.Same && R.Result != Verdict::Ok && &R == &Check.Results.back())
      Results.back() += ": " + oneLine(R.Title, 120);
  }
  printNote(F.ID + ": " + fateName(Meaning) + " (" + llvm::join(Results, ", ") + ")");
}

class RecheckCommand : public Command {
public:
  CommandHelp help() const override {
    return {"recheck",
            "Run a campaign's findings on other compilers, and record what became of them",
            "lanefuzz recheck out --llvm ~/llvm-project/build\n"
            "lanefuzz recheck out --llvm all"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    F.llvms(Specs);
    F.limits(Options.Bounds);
    F.jobs(Options.Jobs);
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_TRY(Campaign, Store::open(Folder));
    LF_TRY(Compilers, findToolchains(Specs));
    Options.Stop = &Stop;
    Options.Done = printLatestRecheck;
    LF_CHECK(recheckFindings(Campaign, Compilers, Options));
    printFindings(Campaign, AsJSON);
    return 0;
  }

private:
  std::string Folder;
  std::vector<std::string> Specs;
  RecheckOptions Options;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeRecheckCommand() { return std::make_unique<RecheckCommand>(); }

} // namespace lanefuzz
