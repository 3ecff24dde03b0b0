// What `join` and `split` share.
#pragma once

#include "harness/store/Store.h"
#include "tools/Command.h"

namespace lanefuzz {

/// A command that takes a campaign folder and ids, corrects the grouping, and prints the list.
class RegroupCommand : public Command {
public:
  void declare(Flags &F) override;
  Expected<int> run(const StopFlag &Stop) override;

private:
  virtual Error regroup(Store &Campaign, ArrayRef<const StoredFinding *> Findings) const = 0;

  std::string Folder;
  std::vector<std::string> IDs;
  bool AsJSON = false;
};

} // namespace lanefuzz
