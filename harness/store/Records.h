// What a campaign folder holds, as values. docs/formats.md describes the files.
#pragma once

#include "harness/model/Finding.h"

#include <algorithm>
#include <functional>
#include <map>

namespace lanefuzz {

/// Milliseconds since 1970.
using Timestamp = int64_t;
Timestamp currentTime();
/// "2026-03-01 14:05", in UTC.
std::string formatTime(Timestamp Time);

/// Orders "9.0.1" before "15.0.6", and that before "23.0.0git".
bool olderVersion(StringRef A, StringRef B);

/// Adds Row to Rows, which are oldest first, after any others of its version.
template <typename T> void insertByVersion(std::vector<T> &Rows, T Row, auto VersionOf) {
  auto Place = std::ranges::upper_bound(Rows, std::invoke(VersionOf, Row), olderVersion, VersionOf);
  Rows.insert(Place, std::move(Row));
}

/// A person sets the first four. The others follow from rechecks.
enum class Status { Open, Reported, Duplicate, Ignored, Fixed, Changed, BackAgain };
StringRef statusName(Status S);
/// One of the four that a person sets.
std::optional<Status> parseMark(StringRef Name);

struct Mark {
  Status State = Status::Open;
  std::string Link;
  Timestamp Time = 0;
};

/// A person's word that two findings are one bug, or are not. It overrides all evidence.
struct Decision {
  Timestamp Time = 0;
  /// The id of the other finding.
  std::string Other;
  bool SameBug = false;

  auto operator<=>(const Decision &) const = default;
};

/// One look at a finding's test with one or more compilers.
struct Recheck {
  Timestamp Time = 0;
  /// Oldest release first.
  std::vector<ReleaseResult> Results;
};

/// What a recheck says of a finding, given those before it.
enum class Fate {
  StillFailing,
  Fixed,
  Changed,
  BackAgain,
  /// No compiler could judge the test, or only releases older than the bug passed it.
  Unknown,
};
StringRef fateName(Fate F);

struct StoredFinding : Finding {
  Timestamp FirstSeen = 0;
  /// How often its files were replaced.
  uint64_t Revision = 0;
  /// How often it was hit, by the id of the run.
  std::map<std::string, uint64_t> Hits;
  /// Other titles that its hits had, such as with other lane counts. Sorted.
  std::vector<std::string> OtherTitles;
  Mark Marked;
  /// Oldest first.
  std::vector<Recheck> Rechecks;
  /// Oldest first.
  std::vector<Decision> Decisions;
  /// Findings whose folders the first release's merge removed, as duplicates of this one. They have
  /// no Merged of their own.
  std::vector<StoredFinding> Merged;

  /// Returns whether it is new. Of too many, those that sort first stay, whatever their order.
  bool addTitle(const std::string &Title);

  // These take Merged into account.
  std::vector<std::string> otherTitles() const;
  uint64_t count() const;
  Timestamp firstSeen() const;
  const Mark &mark() const;
  /// A mark overrides earlier rechecks, and a later recheck can change the status again.
  Status status(const Mark &Last) const;
  Status status() const { return status(mark()); }
  /// Every recheck with its meaning, oldest first.
  std::vector<std::pair<Recheck, Fate>> history() const;
  /// The latest result of each release that was tried, oldest release first.
  std::vector<ReleaseResult> releases() const;
};

/// The yield of one generator family or operation.
struct YieldRow {
  uint64_t Programs = 0;
  /// Programs that reached something new.
  uint64_t NewCoverage = 0;
  uint64_t Findings = 0;
  double Seconds = 0;
};

/// A run's totals at one moment.
struct TimelinePoint {
  double Seconds = 0;
  uint64_t Programs = 0;
  uint64_t Findings = 0;
  uint64_t Blocks = 0;
  uint64_t Opcodes = 0;
};

/// One invocation of `lanefuzz fuzz`.
struct RunRecord {
  /// Unique among all machines. Set, like Started, by Store::beginRun.
  std::string ID;
  Timestamp Started = 0;
  std::string LLVM;
  uint64_t Seed = 0;
  uint64_t Shard = 0;
  uint64_t Shards = 1;
  /// No program from this number on was made with this Seed and shard.
  uint64_t NextProgram = 0;

  double Seconds = 0;
  uint64_t Programs = 0;
  uint64_t Executed = 0;
  uint64_t OnlyCompiled = 0;
  /// Seconds by activity, such as "compile" or "reduce".
  std::map<std::string, double> Activities;
  /// Any further totals, such as "misuse" or "flaky".
  std::map<std::string, uint64_t> Counters;
  std::map<std::string, YieldRow> Families;
  std::map<std::string, YieldRow> Operations;
  std::vector<TimelinePoint> Timeline;

  static constexpr size_t MaxTimeline = 240;
  /// Adds to Timeline, which stays evenly spread, within MaxTimeline, and ends with Point.
  void sample(const TimelinePoint &Point);
};

/// Where a run with this seed and shard goes on, so that it repeats no program of Runs.
uint64_t nextProgram(ArrayRef<RunRecord> Runs, uint64_t Seed, uint64_t Shard, uint64_t Shards);

} // namespace lanefuzz
