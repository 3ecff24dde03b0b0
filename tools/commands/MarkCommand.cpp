#include "harness/support/Text.h"
#include "reports/FindingsTable.h"
#include "reports/Markdown.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

namespace lanefuzz {
namespace {

class MarkCommand : public Command {
public:
  CommandHelp help() const override {
    return {"mark", "Record that a bug is open, reported, a duplicate or ignored",
            "lanefuzz mark out 3f9c2a71b0 reported --link https://example.org/issues/1\n"
            "lanefuzz mark out 3f9c ignored"};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    F.text("ID", "ID", ID, "The id of the bug or of one of its findings, or the start of it")
        .required();
    F.text("STATUS", "open|reported|duplicate|ignored", StateName,
           "open, reported, duplicate or ignored")
        .required();
    auto SetLink = [this](StringRef Text) -> Error {
      if (!Text.empty() && !isWebAddress(Text))
        return makeError("'" + Text + "' is not an http or https address");
      Link = Text;
      return Error::success();
    };
    F.custom("--link", "URL", SetLink, "The issue that tracks it; an empty one removes the link");
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &) override {
    std::optional<Status> State = parseMark(StateName);
    if (!State)
      return makeError("'" + StateName + "' is not one of open, reported, duplicate and ignored");
    LF_TRY(Campaign, Store::open(Folder));
    printWarnings(Campaign);
    LF_TRY(Found, Campaign.find(ID));
    LF_CHECK(Campaign.mark(Found->ID, *State,
                           Link.value_or(bugOf(Campaign.findings(), *Found).Marked.Link)));
    if (AsJSON)
      printJSON(findingJSON(Campaign, bugOf(Campaign.findings(), *Found), *Found));
    else
      print(Found->ID + " is " + StateName + ": " + oneLine(Found->Sig.Title));
    return 0;
  }

private:
  std::string Folder;
  std::string ID;
  std::string StateName;
  std::optional<std::string> Link;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeMarkCommand() { return std::make_unique<MarkCommand>(); }

} // namespace lanefuzz
