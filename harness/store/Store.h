// A campaign folder: plain files, each written by rename. After kill -9 or a failed write it opens
// with every finding for which add() returned. Not for several threads at once.
#pragma once

#include "harness/store/FileLock.h"
#include "harness/store/Records.h"

#include <list>

namespace lanefuzz {

class Store {
public:
  /// Reads an existing folder. Never waits, writes nothing, and works beside a running campaign. A
  /// newer format is an error; a damaged file is left out and named in warnings().
  static Expected<Store> open(StringRef Folder);
  /// Opens the folder, or makes it, as its one campaign or merge. Refuses if it already has one.
  static Expected<Store> openExclusive(StringRef Folder);

  const std::string &folder() const { return Root; }
  /// A line for each file that was skipped so far.
  const std::vector<std::string> &warnings() const { return Warnings; }

  /// Oldest first. References stay valid as findings are added.
  const std::list<StoredFinding> &findings() const { return Findings; }
  /// The finding with this ID, an ID that was merged into it, or the unique start of one.
  Expected<const StoredFinding *> find(StringRef ID) const;
  std::string testPath(StringRef ID) const;
  Expected<FindingFiles> files(StringRef ID) const;

  /// Stores a new finding, hit once, and returns its ID. F.ID is ignored.
  Expected<std::string> add(const Finding &F, const FindingFiles &Files);
  /// Gives the finding F.ID a better reduction. Its counts, mark and rechecks stay.
  Error replace(const Finding &F, const FindingFiles &Files);
  /// Counts further hits, in memory until flush(). A hit on a fixed finding makes it back again.
  void hit(StringRef ID, uint64_t Times = 1);
  /// Records that a hit had this title. Returns whether that is news.
  Expected<bool> addTitle(StringRef ID, const std::string &Title);

  /// These four need no exclusive store, and a running campaign does not undo them. An unset Link
  /// keeps the one there is.
  Error mark(StringRef ID, Status State, const std::optional<std::string> &Link);
  Error addRecheck(StringRef ID, std::vector<ReleaseResult> Results);
  /// Records that the finding ID and each of Others are one bug, or are not.
  Error decide(StringRef ID, ArrayRef<std::string> Others, bool SameBug);
  /// Lets Change add evidence to a finding, such as its explanation.
  Error update(StringRef ID, llvm::function_ref<void(Finding &)> Change);

  /// Reads the records of all runs, oldest first.
  Expected<std::vector<RunRecord>> readRuns();
  /// Starts this store's run, which add() and hit() count for. The caller fills the record in.
  RunRecord &beginRun();
  /// Writes the run's record and the counts that changed. Call it every few seconds and at the end.
  /// After an error (a full disk) it can be called again, and nothing is lost.
  Error flush();

  /// Keeps a case (Case::file()) under the hash of its text, and returns its path.
  Expected<std::string> addToCorpus(StringRef CaseFile);
  /// The paths of the corpus, sorted. An entry may be removed as any file is.
  std::vector<std::string> corpus() const;

  static constexpr size_t MaxFlaky = 100;
  /// Keeps a failure that did not repeat: one for each signature, and MaxFlaky at most.
  Error addFlaky(const Signature &Sig, StringRef CaseFile, StringRef Log);
  /// The paths of the flaky cases, sorted.
  std::vector<std::string> flaky() const;

private:
  friend class Merger;
  explicit Store(StringRef Folder) : Root(Folder) {}

  std::string findingPath(StringRef ID, const Twine &Name = "") const;
  /// Where a finding's file is now, which a replacement that was cut short can change.
  std::string currentFile(StringRef ID, StringRef Name) const;
  Error readFinding(StringRef ID, StoredFinding &Into) const;
  Error checkTest(StringRef ID) const;
  Error refresh(StoredFinding &F) const;
  Error putRecord(const StoredFinding &F) const;
  std::string flakyStem(StringRef Name) const;
  Error putFlaky(StringRef Name, StringRef CaseFile, StringRef Log) const;
  Error putRun(const RunRecord &Record, const Store &From) const;
  Error load();
  Error sweep();
  StoredFinding *byID(StringRef ID);
  Expected<FileLock> lockForEdit() const;
  /// Writes a finding's whole folder, new or not. From is the store that F was read from. The
  /// caller holds lockForEdit().
  Error put(const StoredFinding &F, const FindingFiles &Files, const Store &From);
  /// Moves the files of a replacement that was cut short into their places.
  Error settle(StringRef ID) const;
  Timestamp nextEventTime(const StoredFinding &F) const;
  /// Changes a finding as it is on disk now, and writes it, with Files if they are given.
  Error edit(StringRef ID, llvm::function_ref<Error(StoredFinding &)> Change,
             const FindingFiles *Files = nullptr);

  std::string Root;
  FileLock Exclusive;
  std::list<StoredFinding> Findings;
  /// Sound records whose test.ll is damaged. A merge with a sound copy keeps their marks and
  /// counts.
  std::list<StoredFinding> WithoutTest;
  std::vector<std::string> Warnings;
  RunRecord Run;
  /// Hits that are not on disk yet, by finding.
  std::map<std::string, uint64_t> Unflushed;
};

} // namespace lanefuzz
