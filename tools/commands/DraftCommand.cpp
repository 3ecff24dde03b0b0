#include "reports/IssueDraft.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace {

class DraftCommand : public Command {
public:
  CommandHelp help() const override {
    return {"draft", "Print the issue for a bug of a campaign, for a person to check and file",
            "lanefuzz draft out\n"
            "lanefuzz draft out 3f9c > issue.md"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    F.text("ID", "ID", ID, "A bug or any of its findings (default: the bug to report first)");
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &) override {
    LF_TRY(Campaign, Store::open(Folder));
    printWarnings(Campaign);
    LF_TRY(Chosen, chooseBug(Campaign));
    LF_TRY(Text, bugDraft(Campaign, Chosen));
    if (AsJSON)
      printJSON(llvm::json::Object{{"bug", Chosen.ID},
                                   {"title", issueTitle(*Chosen.Findings.front())},
                                   {"body", StringRef(Text).split("\n\n").second.str()}});
    else
      print(Text);
    return 0;
  }

private:
  Expected<Bug> chooseBug(const Store &Campaign) const {
    if (Campaign.findings().empty())
      return makeError(Folder + " has no findings");
    if (ID.empty())
      return groupFindings(Campaign.findings()).front();
    LF_TRY(Found, Campaign.find(ID));
    return bugOf(Campaign.findings(), *Found);
  }

  std::string Folder, ID;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeDraftCommand() { return std::make_unique<DraftCommand>(); }

} // namespace lanefuzz
