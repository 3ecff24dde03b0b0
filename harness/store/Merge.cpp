// A merge joins the records that have one ID, so its result depends on the set of records alone. It
// does not group findings into bugs, and removes none.
#include "harness/store/Merge.h"

#include "harness/store/Format.h"
#include "harness/support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace lanefuzz {
namespace {

struct Member {
  StoredFinding Record;
  /// The store that has the files of this very record, if any.
  Store *Holder = nullptr;
  /// For a record without files: the ID of the finding that keeps it.
  std::string Head;
};

/// Lower is better.
auto rank(const Member &M) {
  const StoredFinding &F = M.Record;
  return std::tuple(!M.Holder, !F.Reduced, F.FirstSeen, ~F.Revision, !F.Explained,
                    StringRef(F.LLVM), F.Tgt.args(), StringRef(M.Head));
}

/// Adds the counts, titles, mark, decisions and rechecks of another copy of the same finding.
void joinHistory(StoredFinding &Into, const StoredFinding &Copy) {
  for (const auto &[Run, Times] : Copy.Hits)
    Into.Hits[Run] = std::max(Into.Hits[Run], Times);
  for (const std::string &Title : Copy.OtherTitles)
    Into.addTitle(Title);

  auto MarkOrder = [](const Mark &M) { return std::tie(M.Time, M.State, M.Link); };
  if (MarkOrder(Into.Marked) < MarkOrder(Copy.Marked))
    Into.Marked = Copy.Marked;

  llvm::append_range(Into.Decisions, Copy.Decisions);
  llvm::sort(Into.Decisions);
  Into.Decisions.erase(llvm::unique(Into.Decisions), Into.Decisions.end());

  auto CheckOrder = [](const Recheck &Check) {
    std::vector<std::pair<StringRef, Verdict>> Results;
    Results.reserve(Check.Results.size());
    for (const ReleaseResult &R : Check.Results)
      Results.emplace_back(R.Version, R.Result);
    return std::pair(Check.Time, Results);
  };
  std::vector<Recheck> &Checks = Into.Rechecks;
  llvm::append_range(Checks, Copy.Rechecks);
  llvm::sort(Checks, [&](auto &A, auto &B) { return CheckOrder(A) < CheckOrder(B); });
  Checks.erase(
      llvm::unique(Checks, [&](auto &A, auto &B) { return CheckOrder(A) == CheckOrder(B); }),
      Checks.end());
}

/// Old and New are two copies of one finding.
void join(Member &Old, Member New) {
  if (rank(New) < rank(Old))
    std::swap(Old, New);
  joinHistory(Old.Record, New.Record);
}

} // namespace

class Merger {
public:
  explicit Merger(Store &Into) : Into(Into) {}

  Error run(llvm::MutableArrayRef<Store> Sources) {
    Expected<FileLock> Lock = Into.lockForEdit();
    LF_CHECK(Lock.takeError());
    LF_CHECK(Into.load());
    LF_CHECK(collect(Into));
    for (Store &Source : Sources)
      LF_CHECK(collect(Source));
    salvage(Into);
    for (const Store &Source : Sources)
      salvage(Source);
    LF_CHECK(writeFindings());
    for (const auto &[ID, Run] : Runs)
      LF_CHECK(Into.putRun(Run.first, *Run.second));
    for (Store &Source : Sources)
      LF_CHECK(copyCorpus(Source));
    LF_CHECK(copyFlaky(Sources));
    std::vector<std::string> Warnings = Into.Warnings;
    LF_CHECK(Into.load());
    Into.Warnings = Warnings;
    return Error::success();
  }

private:
  void addMember(Member New) {
    New.Record.Merged.clear();
    if (auto [It, Added] = ByID.try_emplace(New.Record.ID, New); !Added)
      join(It->second, std::move(New));
  }

  Error collect(Store &Source) {
    for (const StoredFinding &F : Source.findings()) {
      addMember({F, &Source, F.ID});
      for (const StoredFinding &Part : F.Merged)
        addMember({Part, nullptr, F.ID});
    }
    LF_TRY(Records, Source.readRuns());
    auto Progress = [](const RunRecord &R) {
      return std::tie(R.Seconds, R.Programs, R.NextProgram);
    };
    for (const RunRecord &Run : Records)
      if (auto [It, Added] = Runs.try_emplace(Run.ID, Run, &Source);
          Progress(It->second.first) < Progress(Run))
        It->second = {Run, &Source};
    return Error::success();
  }

  /// A copy with a damaged test never supplies the files or the record, only its history.
  void salvage(const Store &Source) {
    for (const StoredFinding &F : Source.WithoutTest) {
      auto Sound = ByID.find(F.ID);
      if (Sound == ByID.end() || !Sound->second.Holder)
        continue;
      joinHistory(Sound->second.Record, F);
      for (const StoredFinding &Part : F.Merged)
        addMember({Part, nullptr, F.ID});
    }
  }

  Error writeFindings() {
    for (const Member &M : llvm::make_second_range(ByID))
      if (!M.Holder)
        ByID.at(M.Head).Record.Merged.push_back(M.Record);
    for (const Member &M : llvm::make_second_range(ByID)) {
      if (M.Holder == &Into) {
        LF_CHECK(Into.putRecord(M.Record));
      } else if (M.Holder) {
        LF_TRY(Files, M.Holder->files(M.Record.ID));
        LF_CHECK(Into.put(M.Record, Files, *M.Holder));
      }
    }
    return Error::success();
  }

  static std::optional<std::string> readOrWarn(Store &Source, const std::string &Path) {
    Expected<std::string> Text = readFile(Path);
    if (Text)
      return std::move(*Text);
    Source.Warnings.push_back(llvm::toString(Text.takeError()) + "; skipped");
    return std::nullopt;
  }

  Error copyCorpus(Store &Source) {
    std::set<std::string> Present;
    for (const std::string &Path : Into.corpus())
      Present.insert(llvm::sys::path::filename(Path).str());
    for (const std::string &Path : Source.corpus())
      if (!Present.contains(llvm::sys::path::filename(Path).str()))
        if (std::optional<std::string> Text = readOrWarn(Source, Path))
          LF_CHECK(Into.addToCorpus(*Text).takeError());
    return Error::success();
  }

  /// Keeps the first MaxFlaky names, and of two cases with one name the one that sorts first.
  Error copyFlaky(llvm::MutableArrayRef<Store> Sources) {
    std::map<std::string, std::pair<std::string, std::string>> Cases;
    auto Gather = [&](Store &Source) {
      for (StringRef Path : Source.flaky()) {
        std::optional<std::string> Text = readOrWarn(Source, Path.str());
        std::optional<std::string> Log = readOrWarn(Source, Path.drop_back(2).str() + "log");
        if (!Text || !Log)
          continue;
        std::pair Entry(*Text, *Log);
        auto It = Cases.try_emplace(llvm::sys::path::stem(Path).str(), Entry).first;
        It->second = std::min(It->second, Entry);
      }
    };
    Gather(Into);
    llvm::for_each(Sources, Gather);
    for (auto [I, Entry] : llvm::enumerate(Cases)) {
      if (I < Store::MaxFlaky) {
        LF_CHECK(Into.putFlaky(Entry.first, Entry.second.first, Entry.second.second));
        continue;
      }
      for (StringRef Suffix : {".ll", ".log"})
        std::ignore = llvm::sys::fs::remove(Into.flakyStem(Entry.first) + Suffix);
    }
    return Error::success();
  }

  Store &Into;
  std::map<std::string, Member> ByID;
  std::map<std::string, std::pair<RunRecord, const Store *>> Runs;
};

Error mergeStores(Store &Into, llvm::MutableArrayRef<Store> Sources) {
  return Merger(Into).run(Sources);
}

} // namespace lanefuzz
