#include "fuzz/campaign/Campaign.h"

#include "fuzz/campaign/JobProcess.h"
#include "fuzz/coverage/Coverage.h"
#include "harness/bugs/Bug.h"
#include "harness/support/Clock.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"

#include <poll.h>

namespace lanefuzz {
namespace {

/// Each job reserves this many program numbers in the store before it starts, so that no program is
/// repeated even after kill -9.
constexpr uint64_t NumbersPerJob = uint64_t(1) << 32;
/// After --time, a job may finish examining its current failure. It is then asked to stop, and
/// finally killed.
constexpr double FinishSeconds = 6, StopSeconds = 4;
constexpr size_t MaxCorpus = 50000;
constexpr double FlushSeconds = 3, SaveCoverageSeconds = 60;

class Supervisor {
public:
  Supervisor(Store &Folder, const CampaignOptions &Options, const CampaignEvents &Events,
             Coverage Reached)
      : Folder(Folder), Options(Options), Events(Events), Reached(std::move(Reached)) {}

  Expected<CampaignResult> run(const StopFlag &Stop) {
    LF_CHECK(prepare());
    Error Failure = supervise(Stop);
    Jobs.clear();
    Error Unsaved = save(/*CoverageToo=*/true);
    if (Failure) {
      llvm::consumeError(std::move(Unsaved));
      return Failure;
    }
    LF_CHECK(std::move(Unsaved));
    return CampaignResult{*Run, Blocks, Reached.opcodesReached(), std::move(Added)};
  }

private:
  Error prepare() {
    LF_TRY(Earlier, Folder.readRuns());
    for (const std::string &Warning : Folder.warnings())
      Events.Note(Warning);
    uint64_t Next = nextProgram(Earlier, Options.Seed, Options.Shard, Options.Shards);
    Run = &Folder.beginRun();
    Run->LLVM = Options.Tested.Version;
    Run->Seed = Options.Seed;
    Run->Shard = Options.Shard;
    Run->Shards = Options.Shards;
    Run->NextProgram = Next;

    if (Options.Measure)
      if (Error Failure = Reached.addBlocks(Options.Tested, Options.Programs.Triple))
        Events.Note("coverage is of emitted opcodes alone: " + llvm::toString(std::move(Failure)));
    if (Options.Guided) {
      Corpus = Folder.corpus();
      CorpusSize = Corpus.size();
      CorpusIsCovered =
          CorpusSize &&
          Reached.restore(
              llvm::expectedToOptional(readFile(coveragePath(Folder.folder()))).value_or(""));
      // The shipped seeds mix all families, and shards would all repeat them.
      if (Corpus.empty() && Options.Programs.Families.empty() && !Options.SeedsOnly &&
          Options.Shard == 0)
        Corpus = listFolder(installedPath("share/lanefuzz/corpus"));
    }
    Blocks = Reached.blocksReached();
    return Error::success();
  }

  /// The IDs of findings that later failures are never counted as hits of.
  ArrayRef<std::string> unrelated() const {
    return Options.Gate ? ArrayRef(Options.Gate->Unrelated) : ArrayRef<std::string>();
  }

  /// The programs that job Index has still to run, of its share of --runs.
  uint64_t runsLeft(size_t Index) const {
    return (Options.Runs + Jobs.size() - 1 - Index) / Jobs.size() - Done[Index];
  }

  Error startJob(size_t Index) {
    JobPlan Plan{
        .Options = Options, .FirstProgram = Run->NextProgram, .CorpusIsCovered = CorpusIsCovered};
    Plan.Folder = Folder.folder();
    Plan.Index = Index;
    Plan.Options.Jobs = Jobs.size();
    auto Share = [&](ArrayRef<std::string> All) {
      std::vector<std::string> Mine;
      for (size_t I = Index; I < All.size(); I += Jobs.size())
        Mine.push_back(All[I]);
      return Mine;
    };
    Plan.Corpus = Share(Corpus);
    if (Options.Seeds.size() >= Jobs.size()) // Otherwise some jobs would have none.
      Plan.Options.Seeds = Share(Options.Seeds);
    Plan.Options.Runs = Options.Runs ? runsLeft(Index) : 0;
    if (Options.Seconds > 0)
      Plan.Options.Seconds = std::max(Options.Seconds - Age.seconds(), 0.001);
    llvm::copy_if(Folder.findings(), std::back_inserter(Plan.Known),
                  [&](const Finding &F) { return !llvm::is_contained(unrelated(), F.ID); });
    std::vector<int> Shared = {Reached.recordDescriptor()};
    if (std::optional<PatchedCode> Code = Reached.patchedCode()) {
      Plan.CodeAddress = Code->Address;
      Shared.push_back(Code->FD);
    }
    Run->NextProgram += NumbersPerJob;
    LF_CHECK(Folder.flush());
    return JobProcess::start(std::move(Plan), Shared).moveInto(Jobs[Index]);
  }

  Error supervise(const StopFlag &Stop) {
    Jobs.resize(Options.Runs ? std::min<uint64_t>(Options.Jobs, Options.Runs) : Options.Jobs);
    Done.resize(Jobs.size());
    for (size_t I = 0; I < Jobs.size(); ++I)
      LF_CHECK(startJob(I));

    // A gate waits for its last suspect to be confirmed and reduced, even if that is a hang.
    double Overtime = FinishSeconds + (Options.Gate ? 30 + 6 * Options.Bounds.Seconds : 0);
    Stopwatch SinceFlush, SinceCoverage;
    while (llvm::any_of(Jobs, [](const auto &Job) { return Job != nullptr; })) {
      if (!Stopping &&
          (Stop || (Options.Seconds > 0 && Age.seconds() > Options.Seconds + Overtime))) {
        Stopping.emplace();
        for (const auto &Job : Jobs)
          if (Job)
            Job->interrupt();
      }
      if (Stopping && Stopping->seconds() > StopSeconds)
        break;
      waitForJobs();
      for (size_t I = 0; I < Jobs.size(); ++I)
        if (Jobs[I])
          LF_CHECK(listenTo(I));
      Run->Seconds = Age.seconds();
      Events.Progress({*Run, Blocks, Reached.opcodesReached(), Folder.findings().size()});
      if (SinceFlush.seconds() > FlushSeconds) {
        SinceFlush = {};
        bool CoverageToo = SinceCoverage.seconds() > SaveCoverageSeconds;
        SinceCoverage = CoverageToo ? Stopwatch() : SinceCoverage;
        LF_CHECK(save(CoverageToo));
      }
    }
    return Error::success();
  }

  void waitForJobs() {
    std::vector<pollfd> Sockets;
    for (const auto &Job : Jobs)
      if (Job) {
        Job->Talk.flush(/*Wait=*/false);
        Sockets.push_back({Job->Talk.descriptor(), POLLIN, 0});
      }
    poll(Sockets.data(), Sockets.size(), 200);
  }

  Error listenTo(size_t Index) {
    JobProcess &Job = *Jobs[Index];
    while (std::optional<Message> In = Job.Talk.receive()) {
      if (auto *Counts = std::get_if<Tally>(&*In)) {
        Job.Programs += Counts->Programs;
        Done[Index] += Counts->Programs;
        LF_CHECK(take(*Counts));
      } else if (auto *Bug = std::get_if<Discovery>(&*In)) {
        LF_CHECK(take(*Bug));
      } else if (auto *Evidence = std::get_if<NewEvidence>(&*In)) {
        LF_CHECK(take(*Evidence));
      } else if (auto *Flaky = std::get_if<FlakyCase>(&*In)) {
        ++Run->Counters["flaky"];
        LF_CHECK(Folder.addFlaky(Flaky->Sig, Flaky->CaseFile, Flaky->Log));
      } else if (std::holds_alternative<Claim>(*In)) {
        for (const auto &Other : Jobs)
          if (Other && Other.get() != &Job)
            Other->Talk.post(*In);
      }
    }
    if (!Job.Talk.closed())
      return Error::success();

    Error Failure = Job.collect();
    if (Job.LostCompiler)
      return Failure;
    bool MadeProgress = Job.Programs > 0;
    Jobs[Index].reset();
    if (!Failure || Stopping) {
      llvm::consumeError(std::move(Failure));
      return Error::success();
    }
    // A job that was killed is replaced. One that failed to start would only fail again.
    FalseStarts = MadeProgress ? 0 : FalseStarts + 1;
    if (FalseStarts > 2 * Jobs.size() + 8)
      return Failure;
    Events.Note("restarting a job: " + llvm::toString(std::move(Failure)));
    ++Run->Counters["job-restarts"];
    return Options.Runs && runsLeft(Index) == 0 ? Error::success() : startJob(Index);
  }

  Error take(const Tally &Counts) {
    Run->Programs += Counts.Programs;
    Run->Executed += Counts.Executed;
    Run->OnlyCompiled += Counts.Programs - Counts.Executed;
    Blocks += Counts.Blocks;
    for (const auto &[Name, Seconds] : Counts.Activities)
      Run->Activities[Name] += Seconds;
    for (const auto &[Name, Count] : Counts.Counters)
      Run->Counters[Name] += Count;
    for (const auto &[Name, Row] : Counts.Families)
      addYield(Run->Families[Name], Row);
    for (const auto &[Name, Row] : Counts.Operations)
      addYield(Run->Operations[Name], Row);
    for (const auto &[ID, ByTitle] : Counts.Hits)
      for (const auto &[Title, Count] : ByTitle) {
        Folder.hit(ID, Count);
        LF_CHECK(addTitle(ID, Title));
      }
    for (const std::string &Note : Counts.Notes)
      if (NotesShown.insert(Note).second) // Every job meets the same trouble.
        Events.Note(Note);
    for (const std::string &CaseFile : Counts.Corpus)
      if (CorpusSize++ < MaxCorpus)
        LF_CHECK(Folder.addToCorpus(CaseFile).takeError());
    return Error::success();
  }

  Error addTitle(StringRef ID, const std::string &Title) {
    if (Title.empty())
      return Error::success();
    LF_TRY(IsNews, Folder.addTitle(ID, Title));
    if (IsNews)
      Events.FoundAgain(ID, Title);
    return Error::success();
  }

  Error take(Discovery &Bug) {
    const StoredFinding *Stored = findDuplicate(Folder.findings(), Bug.Found, unrelated());
    bool HasFiles = !Bug.Files.Test.empty();
    if (Stored) {
      Bug.Found.ID = Stored->ID;
      Folder.hit(Stored->ID);
      if (HasFiles && Bug.Found.Reduced && !Stored->Reduced)
        LF_CHECK(Folder.replace(Bug.Found, Bug.Files));
    } else if (HasFiles) {
      LF_TRY(ID, Folder.add(Bug.Found, Bug.Files));
      LF_CHECK(Folder.find(ID).moveInto(Stored));
      Added.push_back(ID);
      Events.Found(*Stored);
    }
    if (Stored)
      LF_CHECK(addTitle(Stored->ID, Bug.FirstTitle));
    if (HasFiles)
      announce(*Stored);
    return Error::success();
  }

  Error take(const NewEvidence &Evidence) {
    // An update starts from the record that is on disk, so this reads what the job wrote.
    return Folder.update(Evidence.ID, [&](const Finding &F) { announce(F); });
  }

  void announce(const Finding &F) {
    for (const auto &Job : Jobs)
      if (Job)
        Job->Talk.post(F);
  }

  Error save(bool CoverageToo) {
    Run->Seconds = Age.seconds();
    Run->sample({Run->Seconds, Run->Programs, Added.size(), Blocks, Reached.opcodesReached()});
    LF_CHECK(Folder.flush());
    if (CoverageToo && Options.Guided && Reached.patchedCode())
      if (Error Failure = writeFile(coveragePath(Folder.folder()), Reached.save()))
        Events.Note("coverage was not saved, so the next run will compile the corpus again: " +
                    llvm::toString(std::move(Failure)));
    return Error::success();
  }

  Store &Folder;
  const CampaignOptions &Options;
  const CampaignEvents &Events;
  Coverage Reached;
  Stopwatch Age;
  std::optional<Stopwatch> Stopping;
  RunRecord *Run = nullptr;

  /// Null where a job has ended.
  std::vector<std::unique_ptr<JobProcess>> Jobs;
  std::vector<uint64_t> Done;
  size_t FalseStarts = 0;
  std::set<std::string> NotesShown;

  std::vector<std::string> Corpus, Added;
  size_t CorpusSize = 0;
  bool CorpusIsCovered = false;
  uint64_t Blocks = 0;
};

} // namespace

Expected<CampaignResult> runCampaign(Store &Folder, const CampaignOptions &Options,
                                     const CampaignEvents &Events, const StopFlag &Stop) {
  LF_TRY(Reached, Coverage::create());
  return Supervisor(Folder, Options, Events, std::move(Reached)).run(Stop);
}

} // namespace lanefuzz
