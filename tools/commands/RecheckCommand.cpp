#include "reducers/regress/Recheck.h"
#include "reports/FindingsTable.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

namespace lanefuzz {
namespace {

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
    F.limits(Bounds);
    F.emulator();
    F.jobs(Jobs);
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_TRY(Campaign, Store::open(Folder));
    LF_TRY(Compilers, findToolchains(Specs));
    Oracle Like(Compilers.back(), Bounds, &Stop);
    LF_CHECK(recheckFindings(Campaign, Sweep(Like, Compilers, Jobs),
                             [](const StoredFinding &F) { printNote(latestRecheckText(F)); }));
    printFindings(Campaign, AsJSON);
    return 0;
  }

private:
  std::string Folder;
  std::vector<std::string> Specs;
  Limits Bounds;
  unsigned Jobs = 1;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeRecheckCommand() { return std::make_unique<RecheckCommand>(); }

} // namespace lanefuzz
