#include "harness/store/Records.h"

#include "llvm/ADT/STLExtras.h"

#include <chrono>
#include <ctime>

#include <set>

namespace lanefuzz {

Timestamp currentTime() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

std::string formatTime(Timestamp Time) {
  time_t Seconds = Time / 1000;
  tm Parts{};
  gmtime_r(&Seconds, &Parts);
  char Text[64];
  return {Text, strftime(Text, sizeof(Text), "%Y-%m-%d %H:%M", &Parts)};
}

bool olderVersion(StringRef A, StringRef B) { return A.compare_numeric(B) < 0; }

StringRef statusName(Status S) {
  static constexpr StringRef Names[] = {"open",  "reported", "duplicate", "ignored",
                                        "fixed", "changed",  "back-again"};
  return Names[static_cast<int>(S)];
}

std::optional<Status> parseMark(StringRef Name) {
  for (Status S : {Status::Open, Status::Reported, Status::Duplicate, Status::Ignored})
    if (statusName(S) == Name)
      return S;
  return std::nullopt;
}

StringRef fateName(Fate F) {
  static constexpr StringRef Names[] = {"still failing", "fixed", "changed", "back again",
                                        "not judged"};
  return Names[static_cast<int>(F)];
}

static std::vector<const StoredFinding *> membersOf(const StoredFinding &F) {
  std::vector<const StoredFinding *> Members{&F};
  llvm::append_range(Members, llvm::make_pointer_range(F.Merged));
  return Members;
}

bool StoredFinding::addTitle(const std::string &Title) {
  constexpr ptrdiff_t MaxTitles = 8;
  auto Place = llvm::lower_bound(OtherTitles, Title);
  if (Title == Sig.Title || Place - OtherTitles.begin() >= MaxTitles ||
      (Place != OtherTitles.end() && *Place == Title))
    return false;
  OtherTitles.insert(Place, Title);
  OtherTitles.resize(std::min<size_t>(OtherTitles.size(), MaxTitles));
  return true;
}

std::vector<std::string> StoredFinding::otherTitles() const {
  std::set<std::string> Titles;
  for (const StoredFinding *Member : membersOf(*this)) {
    Titles.insert(Member->Sig.Title);
    Titles.insert(Member->OtherTitles.begin(), Member->OtherTitles.end());
  }
  Titles.erase(Sig.Title);
  return {Titles.begin(), Titles.end()};
}

uint64_t StoredFinding::count() const {
  uint64_t Total = 0;
  for (const StoredFinding *Member : membersOf(*this))
    for (const auto &[Run, Times] : Member->Hits)
      Total += Times;
  return Total;
}

Timestamp StoredFinding::firstSeen() const {
  Timestamp First = FirstSeen;
  for (const StoredFinding &Member : Merged)
    First = std::min(First, Member.FirstSeen);
  return First;
}

const Mark &StoredFinding::mark() const {
  const Mark *Latest = &Marked;
  for (const StoredFinding &Member : Merged)
    if (Member.Marked.Time > Latest->Time)
      Latest = &Member.Marked;
  return *Latest;
}

/// The newest release that gave an answer decides. Gone says that the bug was last seen to be
/// fixed.
static Fate fateOf(const Recheck &Check, StringRef FoundOn, bool Gone) {
  Fate Result = Fate::Unknown;
  for (const ReleaseResult &R : Check.Results) {
    bool Predates = olderVersion(R.Version, FoundOn);
    if (R.Same) {
      Result = Gone ? Fate::BackAgain : Fate::StillFailing;
    } else if (!Predates && isBug(R.Result)) {
      Result = Fate::Changed;
    } else if (!Predates && R.Result == Verdict::Ok) {
      Result = Fate::Fixed;
      Gone = true;
    }
  }
  return Result;
}

std::vector<std::pair<Recheck, Fate>> StoredFinding::history() const {
  std::vector<std::pair<Recheck, Fate>> Events;
  for (const StoredFinding *Member : membersOf(*this))
    for (const Recheck &Check : Member->Rechecks)
      Events.emplace_back(Check, Fate::Unknown);
  std::ranges::sort(Events, [](auto &A, auto &B) { return A.first.Time < B.first.Time; });
  StringRef FoundOn = LLVM;
  for (const StoredFinding &Member : Merged)
    FoundOn = std::max<StringRef>(FoundOn, Member.LLVM, olderVersion);
  bool Gone = false;
  for (auto &[Check, Meaning] : Events) {
    Meaning = fateOf(Check, FoundOn, Gone);
    if (Meaning != Fate::Unknown && Meaning != Fate::Changed)
      Gone = Meaning == Fate::Fixed;
  }
  return Events;
}

Status StoredFinding::status(const Mark &Last) const {
  Status Result = Last.State;
  if (Result == Status::Duplicate || Result == Status::Ignored)
    return Result;
  for (const auto &[Check, Meaning] : history()) {
    if (Check.Time < Last.Time)
      continue;
    if (Meaning == Fate::Fixed)
      Result = Status::Fixed;
    else if (Meaning == Fate::Changed)
      Result = Status::Changed;
    else if (Meaning == Fate::BackAgain)
      Result = Status::BackAgain;
    else if (Meaning == Fate::StillFailing && Result != Status::BackAgain)
      Result = Last.State;
  }
  return Result;
}

static bool isJudged(const ReleaseResult &R) { return R.Result == Verdict::Ok || isBug(R.Result); }

std::vector<ReleaseResult> StoredFinding::releases() const {
  std::vector<ReleaseResult> Latest;
  // A version that is judged again loses all its rows. Builds that were tried together keep theirs.
  auto Update = [&](ArrayRef<ReleaseResult> Newer) {
    llvm::erase_if(Latest, [&](const ReleaseResult &Old) {
      return llvm::any_of(Newer, [&](const ReleaseResult &R) {
        return R.Version == Old.Version && (isJudged(R) || !isJudged(Old));
      });
    });
    llvm::StringSet<> Kept;
    for (const ReleaseResult &Old : Latest)
      Kept.insert(Old.Version);
    for (const ReleaseResult &R : Newer)
      if (!Kept.contains(R.Version))
        insertByVersion(Latest, R, &ReleaseResult::Version);
  };
  for (const StoredFinding *Member : membersOf(*this))
    Update(ReleaseResult{Member->LLVM, Result, true, Sig.Title});
  Update(Releases);
  for (const auto &Event : history())
    Update(Event.first.Results);
  return Latest;
}

void RunRecord::sample(const TimelinePoint &Point) {
  // The last point is provisional until it is a full step past the one before it.
  size_t Size = Timeline.size();
  if (Size >= 2 && Timeline[Size - 1].Seconds - Timeline[Size - 2].Seconds <
                       Timeline[Size - 1].Seconds / MaxTimeline)
    Timeline.pop_back();
  if (Timeline.size() >= MaxTimeline) {
    double Step = 2 * Point.Seconds / MaxTimeline;
    std::vector<TimelinePoint> Kept;
    for (const TimelinePoint &Old : Timeline)
      if (Kept.empty() || Old.Seconds - Kept.back().Seconds > Step)
        Kept.push_back(Old);
    Timeline = std::move(Kept);
  }
  Timeline.push_back(Point);
}

uint64_t nextProgram(ArrayRef<RunRecord> Runs, uint64_t Seed, uint64_t Shard, uint64_t Shards) {
  uint64_t Next = 0;
  for (const RunRecord &Run : Runs)
    if (Run.Seed == Seed && Run.Shard == Shard && Run.Shards == Shards)
      Next = std::max(Next, Run.NextProgram);
  return Next;
}

} // namespace lanefuzz
