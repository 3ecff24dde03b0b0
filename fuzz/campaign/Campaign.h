// A fuzzing campaign. A supervisor owns the store and the clock; each job is a child process.
#pragma once

#include "fuzz/gate/GatePlan.h"
#include "fuzz/gen/Generator.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/store/Store.h"

#include <functional>

namespace lanefuzz {

struct CampaignOptions {
  Toolchain Tested;
  Limits Bounds;
  GeneratorOptions Programs;

  /// It ends at whichever comes first. Zero is no limit.
  double Seconds = 0;
  uint64_t Runs = 0;
  unsigned Jobs = 1;

  uint64_t Seed = 0;
  /// From 0 to Shards - 1.
  uint64_t Shard = 0;
  uint64_t Shards = 1;

  bool Execute = true;
  bool Reduce = true;
  bool Guided = true;
  /// Measure coverage, even if it is not used as a guide.
  bool Measure = true;
  /// Files of IR to mutate.
  std::vector<std::string> Seeds;
  /// Try only the seeds and what descends from them.
  bool SeedsOnly = false;
  /// If not empty, a folder that gets every program that is compiled.
  std::string SaveAll;
  /// If set, only regressions from its baseline are findings.
  std::optional<GatePlan> Gate;
};

struct CampaignProgress {
  const RunRecord &Run;
  uint64_t Blocks = 0, Opcodes = 0;
  size_t Findings = 0;
};

/// Called on the calling thread.
struct CampaignEvents {
  std::function<void(const CampaignProgress &)> Progress = [](const CampaignProgress &) {};
  /// The finding is on disk.
  std::function<void(const StoredFinding &)> Found = [](const StoredFinding &) {};
  /// A finding was hit under a title that it did not have.
  std::function<void(StringRef ID, StringRef Title)> FoundAgain = [](StringRef, StringRef) {};
  std::function<void(StringRef)> Note = [](StringRef) {};
};

struct CampaignResult {
  RunRecord Run;
  uint64_t Blocks = 0, Opcodes = 0;
  /// The IDs of the findings that this run added.
  std::vector<std::string> Added;
};

/// Refuses options that cannot work: an unknown CPU or family, a compiler that compiles nothing.
Error checkCampaign(const CampaignOptions &Options);

/// The architecture's main vector extension, if neither this CPU nor an emulator has it.
StringRef extensionThatCannotRun(const CampaignOptions &Options);

/// Fuzzes into Folder, which was opened as exclusive, until a limit is reached or Stop is set.
Expected<CampaignResult> runCampaign(Store &Folder, const CampaignOptions &Options,
                                     const CampaignEvents &Events, const StopFlag &Stop);

} // namespace lanefuzz
