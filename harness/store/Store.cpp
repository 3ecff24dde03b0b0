#include "harness/store/Store.h"

#include "harness/store/Format.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <random>

namespace lanefuzz {
namespace fs = llvm::sys::fs;
using llvm::sys::path::filename;

static constexpr StringRef MarkerName = "campaign.json";
static constexpr StringRef RecordName = "finding.json";
static constexpr StringRef TestName = "test.ll";
/// Where a finding's folder is built before it is renamed into place.
static constexpr StringRef StagingName = ".staging";
/// Inside a finding's folder: a whole replacement, not all of which is moved into place yet.
static constexpr StringRef PendingName = ".next";
static constexpr std::pair<StringRef, std::string FindingFiles::*> FileNames[] = {
    {"original.ll", &FindingFiles::Original},
    {TestName, &FindingFiles::Test},
    {"log.txt", &FindingFiles::Log},
    {"report.md", &FindingFiles::Report}};

static Error moveTo(const Twine &From, const Twine &To) {
  std::error_code Code = fs::rename(From, To);
  return Code ? makeError("cannot write " + To + ": " + Code.message()) : Error::success();
}

static std::vector<std::string> filesEndingIn(const Twine &Folder, StringRef Suffix) {
  std::vector<std::string> Paths = listFolder(Folder);
  llvm::erase_if(Paths, [&](StringRef Path) { return !Path.ends_with(Suffix); });
  return Paths;
}

/// Whether the read worked. Damage becomes a warning; a newer format stays an error.
static Expected<bool> tolerate(Error Read, std::vector<std::string> &Warnings) {
  if (!Read)
    return true;
  if (Read.isA<NewerFormat>())
    return Read;
  Warnings.push_back(llvm::toString(std::move(Read)) + "; skipped");
  return false;
}

Expected<Store> Store::open(StringRef Folder) {
  if (!fs::is_directory(Folder))
    return makeError(fs::exists(Folder) ? Folder + " is a file, not a campaign folder"
                                        : "there is no campaign folder " + Folder);
  std::error_code Code;
  bool Empty = fs::directory_iterator(Folder, Code) == fs::directory_iterator();
  if (Code)
    return makeError("cannot read " + Folder + ": " + Code.message());
  if (!Empty && !fs::exists(joinPath(Folder, MarkerName)) &&
      !fs::is_directory(joinPath(Folder, "findings")))
    return makeError(Folder + " is not a campaign folder: it has no findings/");
  Store Opened(Folder);
  LF_CHECK(Opened.load());
  return Opened;
}

Expected<Store> Store::openExclusive(StringRef Folder) {
  if (Folder.empty())
    return makeError("the name of the campaign folder is empty");
  Store Opened(Folder);
  LF_CHECK(makeFolder(Folder));
  LF_CHECK(makeFolder(joinPath(Folder, "findings")));
  LF_CHECK(FileLock::take(joinPath(Folder, ".campaign.lock"),
                          Folder + " is in use by another campaign or merge")
               .moveInto(Opened.Exclusive));
  Expected<FileLock> Lock = Opened.lockForEdit();
  LF_CHECK(Lock.takeError());
  LF_CHECK(Opened.load()); // Refuses a newer format before anything is tidied.
  LF_CHECK(Opened.sweep());
  LF_CHECK(makeFolder(joinPath(Folder, "corpus")));
  LF_CHECK(makeFolder(joinPath(Folder, "runs")));
  if (FolderMarker Marker; llvm::errorToBool(readRecord(joinPath(Folder, MarkerName), Marker)))
    LF_CHECK(writeFile(joinPath(Folder, MarkerName), serialize(Marker)));
  return Opened;
}

std::string Store::findingPath(StringRef ID, const Twine &Name) const {
  std::string Folder = joinPath(Root, "findings/" + ID);
  return Name.str().empty() ? Folder : joinPath(Folder, Name);
}

std::string Store::currentFile(StringRef ID, StringRef Name) const {
  std::string Pending = findingPath(ID, PendingName + "/" + Name);
  return fs::exists(Pending) ? Pending : findingPath(ID, Name);
}

std::string Store::testPath(StringRef ID) const { return currentFile(ID, TestName); }

Error Store::readFinding(StringRef ID, StoredFinding &Into) const {
  LF_CHECK(readRecord(currentFile(ID, RecordName), Into));
  Into.ID = ID;
  return Error::success();
}

Error Store::checkTest(StringRef ID) const {
  std::string Path = testPath(ID);
  if (!fs::is_regular_file(Path))
    return makeError(Path + " is missing");
  LF_TRY(Text, readFile(Path));
  // A power cut leaves a file that was never written out empty, or full of NULs.
  if (llvm::all_of(Text, [](char C) { return !C || llvm::isSpace(C); }))
    return makeError(Path + " is damaged: it is empty");
  return Error::success();
}

Error Store::load() {
  Findings.clear();
  WithoutTest.clear();
  Warnings.clear();
  if (FolderMarker Marker; fs::exists(joinPath(Root, MarkerName)))
    LF_CHECK(tolerate(readRecord(joinPath(Root, MarkerName), Marker), Warnings).takeError());
  for (const std::string &Path : listFolder(joinPath(Root, "findings"))) {
    if (filename(Path).starts_with("."))
      continue;
    StoredFinding F;
    LF_TRY(Sound, tolerate(readFinding(filename(Path), F), Warnings));
    if (!Sound)
      continue;
    LF_TRY(HasTest, tolerate(checkTest(F.ID), Warnings));
    (HasTest ? Findings : WithoutTest).push_back(std::move(F));
  }
  Findings.sort([](auto &A, auto &B) { return A.firstSeen() < B.firstSeen(); });
  return Error::success();
}

/// Finishes or removes what a killed process left half done.
Error Store::sweep() {
  std::ignore = fs::remove_directories(joinPath(Root, StagingName));
  std::vector<std::string> Folders = {joinPath(Root, "corpus"), joinPath(Root, "runs"),
                                      joinPath(Root, "flaky")};
  for (const StoredFinding &F : Findings) {
    LF_CHECK(settle(F.ID));
    Folders.push_back(findingPath(F.ID));
  }
  for (const std::string &Folder : Folders)
    for (const std::string &Partial : filesEndingIn(Folder, ".part"))
      std::ignore = fs::remove(Partial);
  return Error::success();
}

static bool anyMember(const StoredFinding &F, llvm::function_ref<bool(const Finding &)> Test) {
  return Test(F) || llvm::any_of(F.Merged, Test);
}

StoredFinding *Store::byID(StringRef ID) {
  for (StoredFinding &F : Findings)
    if (anyMember(F, [&](const Finding &Member) { return Member.ID == ID; }))
      return &F;
  return nullptr;
}

Expected<const StoredFinding *> Store::find(StringRef ID) const {
  std::vector<const StoredFinding *> Matches;
  for (const StoredFinding &F : Findings) {
    if (F.ID == ID)
      return &F;
    if (!ID.empty() && anyMember(F, [&](const Finding &M) { return M.ID.starts_with(ID); }))
      Matches.push_back(&F);
  }
  if (Matches.size() > 1)
    return makeError("'" + ID + "' starts the ids of " + counted(Matches.size(), "finding"));
  if (Matches.empty())
    return makeError(Root + " has no finding '" + ID + "'");
  return Matches.front();
}

Expected<FindingFiles> Store::files(StringRef ID) const {
  FindingFiles Files;
  for (auto [Name, Member] : FileNames)
    if (std::string Path = currentFile(ID, Name); Name == TestName || fs::exists(Path))
      LF_CHECK(readFile(Path).moveInto(Files.*Member));
  return Files;
}

Expected<FileLock> Store::lockForEdit() const {
  return FileLock::wait(joinPath(Root, ".edit.lock"));
}

Error Store::put(const StoredFinding &F, const FindingFiles &Files, const Store &From) {
  std::string Staged = joinPath(Root, StagingName);
  llvm::scope_exit Tidy([&] { std::ignore = fs::remove_directories(Staged); });
  LF_CHECK(makeFolder(Staged));
  for (auto [Name, Member] : FileNames)
    LF_CHECK(writeFile(joinPath(Staged, Name), Files.*Member));
  LF_CHECK(
      writeFile(joinPath(Staged, RecordName), serialize(F, From.currentFile(F.ID, RecordName))));
  if (!fs::exists(findingPath(F.ID)))
    return moveTo(Staged, findingPath(F.ID));
  LF_CHECK(settle(F.ID));
  LF_CHECK(moveTo(Staged, findingPath(F.ID, PendingName)));
  return settle(F.ID);
}

Error Store::putRecord(const StoredFinding &F) const {
  return writeFile(findingPath(F.ID, RecordName), serialize(F, findingPath(F.ID, RecordName)));
}

Error Store::settle(StringRef ID) const {
  for (const std::string &Path : listFolder(findingPath(ID, PendingName)))
    LF_CHECK(moveTo(Path, findingPath(ID, filename(Path))));
  std::ignore = fs::remove(findingPath(ID, PendingName));
  return Error::success();
}

Error Store::refresh(StoredFinding &F) const {
  LF_CHECK(settle(F.ID));
  if (!fs::exists(testPath(F.ID)))
    return makeError(testPath(F.ID) + " is missing");
  StoredFinding Fresh;
  Error Read = readFinding(F.ID, Fresh);
  if (!Read)
    F = std::move(Fresh);
  else if (!Read.isA<NewerFormat>())
    llvm::consumeError(std::move(Read)); // What we remember repairs a damaged record.
  else
    return Read;
  return Error::success();
}

Error Store::edit(StringRef ID, llvm::function_ref<Error(StoredFinding &)> Change,
                  const FindingFiles *Files) {
  StoredFinding *Known = byID(ID);
  if (!Known)
    return makeError(Root + " has no finding '" + ID + "'");
  Expected<FileLock> Lock = lockForEdit();
  LF_CHECK(Lock.takeError());
  StoredFinding F = *Known;
  LF_CHECK(refresh(F));
  LF_CHECK(Change(F));
  LF_CHECK(Files ? put(F, *Files, *this) : putRecord(F));
  *Known = std::move(F);
  return Error::success();
}

Expected<std::string> Store::add(const Finding &F, const FindingFiles &Files) {
  if (Run.ID.empty())
    beginRun();
  StoredFinding New{F};
  // The oldest finding names its bug, so no two may be equally old.
  New.FirstSeen = std::max(currentTime(), Findings.empty() ? 0 : Findings.back().firstSeen() + 1);
  New.Hits[Run.ID] = 1;
  // Without a key, only the case itself keeps apart two bugs that share a signature.
  std::string Identity = F.Sig.Text + '\n' + (F.Reduced ? joinKey(F.Key, " ") : Files.Original);
  do {
    New.ID = stableHash(Identity).substr(0, 10);
    Identity += '\n';
  } while (byID(New.ID) || fs::exists(findingPath(New.ID)));
  Expected<FileLock> Lock = lockForEdit();
  LF_CHECK(Lock.takeError());
  LF_CHECK(put(New, Files, *this));
  return Findings.emplace_back(std::move(New)).ID;
}

Error Store::replace(const Finding &F, const FindingFiles &Files) {
  auto Change = [&](StoredFinding &Old) {
    std::string ID = Old.ID;
    static_cast<Finding &>(Old) = F;
    Old.ID = ID;
    ++Old.Revision;
    return Error::success();
  };
  return edit(F.ID, Change, &Files);
}

void Store::hit(StringRef ID, uint64_t Times) { Unflushed[ID.str()] += Times; }

Expected<bool> Store::addTitle(StringRef ID, const std::string &Title) {
  StoredFinding *Known = byID(ID);
  if (!Known || !fs::exists(testPath(Known->ID)) || !Known->addTitle(Title))
    return false;
  LF_CHECK(edit(ID, [&](StoredFinding &F) {
    F.addTitle(Title);
    return Error::success();
  }));
  return true;
}

/// Now, but after F's rechecks and after all that a person has recorded in the folder, so that
/// events keep their order even if the clock does not.
Timestamp Store::nextEventTime(const StoredFinding &F) const {
  Timestamp Time = std::max(currentTime(), F.mark().Time + 1);
  for (const auto &Event : F.history())
    Time = std::max(Time, Event.first.Time + 1);
  for (const StoredFinding &Other : Findings)
    Time = std::max({Time, Other.mark().Time + 1,
                     Other.Decisions.empty() ? 0 : Other.Decisions.back().Time + 1});
  return Time;
}

Error Store::mark(StringRef ID, Status State, const std::optional<std::string> &Link) {
  return edit(ID, [&](StoredFinding &F) {
    F.Marked = {State, Link.value_or(F.mark().Link), nextEventTime(F)};
    return Error::success();
  });
}

Error Store::addRecheck(StringRef ID, std::vector<ReleaseResult> Results) {
  return edit(ID, [&](StoredFinding &F) {
    F.Rechecks.push_back({nextEventTime(F), std::move(Results)});
    return Error::success();
  });
}

Error Store::decide(StringRef ID, ArrayRef<std::string> Others, bool SameBug) {
  return edit(ID, [&](StoredFinding &F) {
    Timestamp Time = nextEventTime(F);
    for (const std::string &Other : Others)
      if (Other != F.ID)
        F.Decisions.push_back({Time, Other, SameBug});
    llvm::sort(F.Decisions);
    return Error::success();
  });
}

Error Store::update(StringRef ID, llvm::function_ref<void(Finding &)> Change) {
  return edit(ID, [&](StoredFinding &F) {
    Change(F);
    return Error::success();
  });
}

Expected<std::vector<RunRecord>> Store::readRuns() {
  std::vector<RunRecord> Runs;
  for (const std::string &Path : filesEndingIn(joinPath(Root, "runs"), ".json")) {
    RunRecord Record;
    LF_TRY(Sound, tolerate(readRecord(Path, Record), Warnings));
    Record.ID = llvm::sys::path::stem(Path);
    if (Sound)
      Runs.push_back(std::move(Record));
  }
  llvm::sort(
      Runs, [](auto &A, auto &B) { return std::tie(A.Started, A.ID) < std::tie(B.Started, B.ID); });
  return Runs;
}

RunRecord &Store::beginRun() {
  Run = {};
  Run.Started = currentTime();
  std::random_device Entropy;
  Run.ID = stableHash((Twine(Run.Started) + " " + Twine(Entropy()) + " " + Twine(Entropy())).str());
  return Run;
}

Error Store::putRun(const RunRecord &Record, const Store &From) const {
  std::string Name = "runs/" + Record.ID + ".json";
  return writeFile(joinPath(Root, Name), serialize(Record, joinPath(From.Root, Name)));
}

/// Whether F is held to be fixed in Version or before it.
static bool fixedBy(const StoredFinding &F, StringRef Version) {
  return F.status() == Status::Fixed && llvm::any_of(F.releases(), [&](const ReleaseResult &R) {
           return R.Result == Verdict::Ok && !olderVersion(R.Version, F.LLVM) &&
                  !olderVersion(Version, R.Version);
         });
}

Error Store::flush() {
  if (Run.ID.empty())
    beginRun();
  LF_CHECK(putRun(Run, *this));
  for (auto It = Unflushed.begin(); It != Unflushed.end(); It = Unflushed.erase(It)) {
    const StoredFinding *Known = byID(It->first);
    if (!Known || !fs::exists(testPath(Known->ID)))
      continue; // Somebody removed it.
    LF_CHECK(edit(It->first, [&](StoredFinding &F) {
      F.Hits[Run.ID] += It->second;
      if (fixedBy(F, Run.LLVM))
        F.Rechecks.push_back({nextEventTime(F), {{Run.LLVM, F.Result, true, F.Sig.Title}}});
      return Error::success();
    }));
  }
  return Error::success();
}

Expected<std::string> Store::addToCorpus(StringRef CaseFile) {
  std::string Path = joinPath(Root, "corpus/" + stableHash(CaseFile) + ".ll");
  if (!fs::exists(Path))
    LF_CHECK(writeFile(Path, CaseFile));
  return Path;
}

std::vector<std::string> Store::corpus() const {
  return filesEndingIn(joinPath(Root, "corpus"), ".ll");
}

std::string Store::flakyStem(StringRef Name) const { return joinPath(Root, "flaky/" + Name); }

Error Store::putFlaky(StringRef Name, StringRef CaseFile, StringRef Log) const {
  LF_CHECK(makeFolder(joinPath(Root, "flaky")));
  LF_CHECK(writeFile(flakyStem(Name) + ".log", Log));
  return writeFile(flakyStem(Name) + ".ll", CaseFile);
}

Error Store::addFlaky(const Signature &Sig, StringRef CaseFile, StringRef Log) {
  std::string Name = stableHash(Sig.id());
  if (fs::exists(flakyStem(Name) + ".ll") || flaky().size() >= MaxFlaky)
    return Error::success();
  return putFlaky(Name, CaseFile, Log);
}

std::vector<std::string> Store::flaky() const {
  return filesEndingIn(joinPath(Root, "flaky"), ".ll");
}

} // namespace lanefuzz
