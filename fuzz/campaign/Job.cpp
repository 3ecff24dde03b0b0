#include "fuzz/campaign/Job.h"

#include "fuzz/mlir/VectorPrograms.h"
#include "harness/exec/Executors.h"
#include "harness/support/Files.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

/// A case that is larger or slower is not kept.
static constexpr size_t MaxCorpusBytes = 32 << 10;
static constexpr double MaxCorpusSeconds = 0.05;
/// The share of a resumed job's time in which it reloads the corpus, until that is done.
static constexpr double ReloadShare = 0.04;

Job::Job(const JobPlan &Plan, Channel &Supervisor, const StopFlag &Stop,
         std::unique_ptr<ProgramSource> Given)
    : Plan(Plan), Options(Plan.Options), Stop(Stop), Source(std::move(Given)),
      Link(Supervisor, Source->generator()),
      Gate(Options.Gate ? std::make_unique<GateScreen>(Options, Plan.CodeAddress != 0,
                                                       Source->random().bits(), Stop)
                        : nullptr),
      Plain(Gate ? nullptr : std::make_unique<Oracle>(Options.Tested, Options.Bounds, &Stop)),
      Screen(Gate ? Gate->oracle() : *Plain),
      Programs(Plan, *Source, Link, Gate.get(),
               [this](const Case &C, uint32_t Block) {
                 return Meter.reaches(Screen.compiler(), C, Block);
               }),
      Failures(Plan, Screen, Link, Age) {}

Expected<std::unique_ptr<Job>> Job::create(const JobPlan &Plan, Channel &Supervisor,
                                           const StopFlag &Stop) {
  LF_TRY(Source, ProgramSource::create(Plan, Stop));
  std::unique_ptr<Job> Self(new Job(Plan, Supervisor, Stop, std::move(Source)));
  LF_CHECK(Self->Meter.attach(Self->Screen.compiler(), Plan.CodeAddress,
                              Self->Gate ? Self->Gate->watchedBlocks() : std::vector<uint32_t>()));
  return Self;
}

bool Job::done() const {
  return Stop || Link.closed() || Programs.isExhausted() ||
         (Options.Runs && Runs >= Options.Runs) ||
         (Options.Seconds > 0 && Age.seconds() >= Options.Seconds);
}

/// A corpus whose coverage is counted already is not compiled again, only handed to the engine.
std::optional<Step> Job::reloadFromCorpus() {
  if (!Plan.CorpusIsCovered || ReloadSeconds > ReloadShare * Age.seconds())
    return std::nullopt;
  Stopwatch Started;
  std::optional<std::string> Text = Source->nextInCorpus();
  if (!Text)
    return std::nullopt;
  Reloading = Started;
  return suitsAsParent(*Text) ? Step{.CaseFile = std::move(*Text), .IsGiven = true} : Step();
}

Expected<Step> Job::step(StringRef Parent, StringRef Donor) {
  // The engine's own work on an entry, which grows with its corpus, counts as reloading too.
  if (Reloading)
    ReloadSeconds += std::exchange(Reloading, std::nullopt)->seconds();
  LF_CHECK(Failures.examineDue());
  if (Link.exchangeIsDue())
    Link.exchange(Failures.suspects(), Age.seconds());
  if (done())
    return Step();
  if (std::optional<Step> Reloaded = reloadFromCorpus())
    return std::move(*Reloaded);

  Expected<Step> Result = runNext(Parent, Donor);
  if (Result || !Stop)
    return Result;
  llvm::consumeError(Result.takeError()); // The stop cut a compile short.
  return Step();
}

void Job::count(const Candidate &Tried, const Outcome &Seen, const Reach &Reached, double Seconds) {
  Tally &Counts = Link.tally();
  ++Counts.Programs;
  Counts.Executed += Seen.ran();
  if (isEmulator(Seen.RanOn))
    ++Counts.Counters["emulated"];
  if (!Screen.emulatorProblem().empty() && !std::exchange(ReportedEmulator, true))
    Counts.Notes.push_back("code that this CPU cannot run is only compiled, since " +
                           Screen.emulatorProblem());
  Counts.Blocks += Reached.NewBlocks;
  Counts.Counters["instructions"] += Tried.Made.IR->getInstructionCount();
  if (Tried.From == Origin::Mutated || Tried.From == Origin::Neighbor)
    ++Counts.Counters[Tried.From == Origin::Mutated ? "mutated" : "neighbors"];
  Counts.Counters[Tried.Ordinary ? "ordinary-microseconds" : "unusual-microseconds"] +=
      Seconds * 1e6;
  if (Seen.FellBack)
    ++Counts.Counters["fell-back"];
  std::string Prefix = describeOrigin(Tried.From, {});
  Counts.Counters[Prefix + "-microseconds"] += Seconds * 1e6;
  Counts.Counters[Prefix + "-combine-blocks"] += Reached.NewlyRun.size();
  if (Seen.Result != Verdict::Ok)
    ++Counts.Counters[verdictName(Seen.Result).str()];
  YieldRow Gain{.Programs = 1, .NewCoverage = Reached.isNovel(), .Seconds = Seconds};
  Link.credit(Tried.Made.Operations, Gain);
  if (Tried.From == Origin::MLIR)
    addYield(Counts.Families[MLIRFamily], Gain);
}

Expected<Step> Job::runNext(StringRef Parent, StringRef Donor) {
  LF_TRY(Next, Programs.next(Parent, Donor));
  uint64_t Number = Plan.FirstProgram + Runs;
  Runs += Next || !Options.SeedsOnly;
  if (!Next)
    return Step();
  auto &[P, From, C, Traits, Ordinary, Rare] = *Next;
  if (!Options.SaveAll.empty())
    LF_CHECK(writeFile(joinPath(Options.SaveAll, llvm::formatv("{0:x-16}.ll", Number)), C.file()));

  Stopwatch Whole;
  JudgeOptions How{.Execute = Options.Execute,
                   .Timeout = Programs.timeLimit(*Next),
                   .Parsed = P.IR.get(),
                   .Inputs = Rare ? Effort::Normal : Effort::Quick};
  LF_TRY(Seen, Gate ? Gate->screen(C, How, Link.tally().Counters) : Screen.screen(C, How));
  if (Seen.FellBack) // Whatever happened next says nothing about the selector under test.
    Seen = {.FellBack = true};
  double Judging = Whole.seconds();
  Step Result{.IsGiven = From >= Origin::Seed};
  if (Options.Measure)
    Result.Reached = Meter.measure(Screen.compiler(), Seen.Code, Seen.ran());
  Tally &Counts = Link.tally();
  Counts.Activities["compile"] += Judging - Seen.RunSeconds;
  Counts.Activities["run"] += Seen.RunSeconds;
  Counts.Activities["coverage"] += Whole.seconds() - Judging;
  count(*Next, Seen, Result.Reached, Whole.seconds());

  bool Usable = Seen.Result == Verdict::Ok && !Seen.FellBack && Seen.Seconds < MaxCorpusSeconds &&
                C.IR.size() < MaxCorpusBytes;
  if (Usable && (Options.Guided || From == Origin::Seed)) {
    Result.CaseFile = corpusFile(C, P);
    if (Options.Guided && Result.Reached.isNovel() && From != Origin::Corpus)
      Counts.Corpus.push_back(Result.CaseFile);
    if (From != Origin::Seed && !suitsAsParent(Result.CaseFile))
      Result.CaseFile.clear();
  }
  Result.IsGiven &= Usable;

  bool Failed = isBug(Seen.Result);
  Scheduler::Feedback Lesson{Judging, Whole.seconds(), Result.Reached.NewBlocks,
                             Result.Reached.NewOpcodes,
                             Failed ? Failures.suspects().timesMet(Seen.Sig) + 1 : 0};
  Lesson.Irrelevant = Seen.FellBack || (Gate && isOldFailure(Seen));
  // The last block is the deepest, which is most often the one where the combine fires.
  if (Usable && !Result.Reached.NewlyRun.empty())
    Lesson.NewCombineBlock = Result.Reached.NewlyRun.back();
  Programs.record(*Next, Lesson);
  if (Failed)
    LF_CHECK(Failures.add(
        {{std::move(C), std::move(Seen)}, {}, P.Operations, describeOrigin(From, P)}, *P.IR));
  return Result;
}

Error Job::finish() {
  Error Failure = Failures.examineDue();
  Failures.suspects().dismissAll();
  Link.exchange(Failures.suspects(), Age.seconds());
  return Failure;
}

} // namespace lanefuzz
