// The bugs that `fuzz --known` names: the findings of other campaigns, and the tests of suites.
#pragma once

#include "harness/store/Store.h"
#include "harness/store/Suite.h"

namespace lanefuzz {

class KnownFindings {
public:
  /// Each path is a campaign folder, a suite, or one test.
  static Expected<KnownFindings> load(ArrayRef<std::string> Paths);

  /// Whether F is the same bug, as the store tells bugs apart, as one that is known and not fixed.
  bool contains(const Finding &F) const;

private:
  std::vector<Store> Campaigns;
  std::vector<SuiteTest> Tests;
};

} // namespace lanefuzz
