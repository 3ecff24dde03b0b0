#include "reports/Statistics.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace {

constexpr const char *BugVerdicts = "crash|hang|out-of-memory|bad-machine-code|wrong-code";

class ListCommand : public Command {
public:
  CommandHelp help() const override {
    return {"list", "Show the bugs of a campaign, or its statistics",
            "lanefuzz list out\n"
            "lanefuzz list out --status needs-a-look --ordinary\n"
            "lanefuzz list out --passes-on 21 --fails-on 22 --json\n"
            "lanefuzz list out --stats"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    auto SetVerdict = [this](StringRef Name) -> Error {
      Filter.Result = parseVerdict(Name);
      if (!Filter.Result || !isBug(*Filter.Result))
        return makeError("'" + Name + "' is not one of " + BugVerdicts);
      return Error::success();
    };
    auto SetStatus = [this](StringRef Name) -> Error {
      Filter.State = Name;
      if (!llvm::is_contained(BugFilter::statusWords(), Name))
        return makeError("'" + Name + "' is not one of " +
                         llvm::join(BugFilter::statusWords(), "|"));
      return Error::success();
    };
    F.custom("--verdict", BugVerdicts, SetVerdict, "Only findings with this verdict");
    F.custom("--status", llvm::join(BugFilter::statusWords(), "|"), SetStatus,
             "Only findings with this status");
    F.text("--mcpu", "CPU", Filter.CPU, "Only findings that were seen to fail for this CPU");
    F.toggle("--ordinary", Filter.Ordinary, "Only IR that C, C++ or Rust could compile to");
    F.text("--passes-on", "RELEASE", Filter.PassesOn,
           "Only findings that this release compiles right: 21, 21.1.8 or main");
    F.text("--fails-on", "RELEASE", Filter.FailsOn,
           "Only findings that this release fails in the same way");
    F.toggle("--stats", Statistics,
             "Show the runs, where their time went, and the yield of each family and operation");
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &) override {
    LF_TRY(Campaign, Store::open(Folder));
    if (!Statistics) {
      printFindings(Campaign, AsJSON, Filter);
      return 0;
    }
    LF_TRY(Runs, Campaign.readRuns());
    printWarnings(Campaign);
    if (AsJSON)
      printJSON(statisticsJSON(Runs));
    else
      print(statisticsText(Runs));
    return 0;
  }

private:
  std::string Folder;
  BugFilter Filter;
  bool Statistics = false;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeListCommand() { return std::make_unique<ListCommand>(); }

} // namespace lanefuzz
