#include "harness/bugs/Overrides.h"
#include "tools/Regroup.h"

namespace lanefuzz {
namespace {

class SplitCommand : public RegroupCommand {
  CommandHelp help() const override {
    return {"split", "Take findings out of their bug, as a bug of their own",
            "lanefuzz split out 77d01c"};
  }

  Error regroup(Store &Campaign, ArrayRef<const StoredFinding *> Findings) const override {
    return splitBug(Campaign, Findings);
  }
};

} // namespace

std::unique_ptr<Command> makeSplitCommand() { return std::make_unique<SplitCommand>(); }

} // namespace lanefuzz
