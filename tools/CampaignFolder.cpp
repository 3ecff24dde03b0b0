#include "tools/CampaignFolder.h"

#include "reports/FindingsTable.h"
#include "tools/Console.h"

namespace lanefuzz {

void printWarnings(const Store &Campaign) {
  for (const std::string &Warning : Campaign.warnings())
    printNote("lanefuzz: warning: " + Warning);
}

void printFindings(const Store &Campaign, bool AsJSON, const BugFilter &Filter) {
  printWarnings(Campaign);
  if (AsJSON)
    printJSON(findingsJSON(Campaign, Filter));
  else
    print(findingsTable(Campaign, terminalWidth(), Filter));
}

} // namespace lanefuzz
