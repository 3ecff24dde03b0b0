#include "harness/bugs/Overrides.h"
#include "tools/Regroup.h"

namespace lanefuzz {
namespace {

class JoinCommand : public RegroupCommand {
  CommandHelp help() const override {
    return {"join", "Record that two or more bugs of a campaign are one",
            "lanefuzz join out 3f9c2a71b0 77d01c"};
  }

  Error regroup(Store &Campaign, ArrayRef<const StoredFinding *> Findings) const override {
    return Findings.size() < 2 ? makeError("join needs two ids or more")
                               : joinBugs(Campaign, Findings);
  }
};

} // namespace

std::unique_ptr<Command> makeJoinCommand() { return std::make_unique<JoinCommand>(); }

} // namespace lanefuzz
