// Reports in, groups of diagnosed failures and runnable modules out.
#pragma once

#include "harness/intake/Report.h"
#include "harness/model/Outcome.h"
#include "harness/support/Stop.h"
#include "harness/triage/Diagnosis.h"

#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

struct FailureGroup {
  /// The one that shows the most.
  Failure Example;
  uint64_t Count = 0;
  /// Where the first one is.
  std::string File;
  uint64_t Line = 0;
  Diagnosis Why;
};

struct TriagedModule : PastedModule {
  std::string File;
  /// Set by whoever writes it out or compiles it.
  std::string Path;
  std::optional<Outcome> Compiled;
};

/// Memory grows with the number of different failures and modules, both bounded, and not with the
/// length of a report.
class Triage {
public:
  static constexpr size_t MostGroups = 500;

  /// Path may be "-". Failures with one signature are one group, across files.
  Error read(StringRef Path, const FrontEndOptions &Tools = {});

  /// In the order in which they first appear.
  std::vector<FailureGroup> Groups;
  std::vector<TriagedModule> Modules;
  /// What was passed over, a line each.
  std::vector<std::string> Skipped;
  /// Why the source in a file gave no IR, a line each.
  std::vector<std::string> Uncompiled;

private:
  void add(Failure &&F, StringRef File);

  llvm::StringMap<size_t> GroupOfSignature;
  /// The groups whose example is from the file being read.
  std::vector<bool> Undiagnosed;
  uint64_t Ungrouped = 0;
};

} // namespace lanefuzz
