#include "tools/Regroup.h"

#include "tools/CampaignFolder.h"

namespace lanefuzz {

void RegroupCommand::declare(Flags &F) {
  F.text("DIR", "DIR", Folder, "The campaign folder").required();
  F.texts("ID", "ID", IDs, "The ids of findings or bugs, or the start of each").required();
  F.json(AsJSON);
}

Expected<int> RegroupCommand::run(const StopFlag &) {
  LF_TRY(Campaign, Store::open(Folder));
  std::vector<const StoredFinding *> Findings;
  for (const std::string &ID : IDs)
    LF_CHECK(Campaign.find(ID).moveInto(Findings.emplace_back()));
  LF_CHECK(regroup(Campaign, Findings));
  printFindings(Campaign, AsJSON);
  return 0;
}

} // namespace lanefuzz
