#include "fuzz/campaign/Job.h"

#include "fuzz/mlir/VectorPrograms.h"
#include "harness/ir/Key.h"
#include "harness/ir/Print.h"
#include "harness/support/Files.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

/// A case that is larger or slower is not kept.
static constexpr size_t MaxCorpusBytes = 32 << 10;
static constexpr double MaxCorpusSeconds = 0.05;
/// Nor is one mutated that is longer than most new programs, or mutants would grow ever slower.
static constexpr unsigned MaxParentInstructions = 36;
/// Mutants of one parent mostly share its target, which LLVM then sets up once.
static constexpr unsigned MutantsPerParent = 4;
static constexpr double MaxReduceSeconds = 30;

static bool suitsAsParent(const Program &P) {
  return P.IR->getInstructionCount() <= MaxParentInstructions;
}

Job::Job(const JobPlan &Plan, Channel &Supervisor, const StopFlag &Stop)
    : Plan(Plan), Options(Plan.Options), Supervisor(Supervisor), Stop(Stop),
      Screen(Options.Tested, Options.Bounds, &Stop), Examine(Options, Stop),
      Failures(Options.Reduce) {}

Expected<std::unique_ptr<Job>> Job::create(const JobPlan &Plan, Channel &Supervisor,
                                           const StopFlag &Stop) {
  std::unique_ptr<Job> Self(new Job(Plan, Supervisor, Stop));
  LF_CHECK(ProgramSource::create(Plan, Stop).moveInto(Self->Source));
  LF_CHECK(SharedBytes::adopt(Descriptor(JobOpcodesFD), OpcodeLimit).moveInto(Self->OpcodesSeen));
  if (Plan.CodeAddress)
    LF_CHECK(Self->Screen.compiler().trace({JobCodeFD, Plan.CodeAddress}));
  for (const Finding &Known : Plan.Known)
    Self->Failures.learn(Known);
  Self->ByOperation.resize(Self->Source->generator().operations().size());
  if (Plan.Options.Guided)
    Self->Guide.emplace(Self->ByOperation.size());
  return Self;
}

bool Job::done() const {
  return Stop || Supervisor.closed() || (Options.Runs && Runs >= Options.Runs) ||
         (Options.Seconds > 0 && Age.seconds() >= Options.Seconds);
}

/// Unset where a new program is due.
std::optional<Program> Job::mutate(StringRef Parent, StringRef Donor) {
  Random &R = Source->random();
  // A user's seeds are there to be mutated, whatever that yields.
  double Share = std::max(Guide ? Guide->mutationShare() : 0, Options.Seeds.empty() ? 0 : 0.4);
  if (MutantsLeft == 0) {
    if (Parent.empty() || R.fraction() >= Share / (Share + MutantsPerParent * (1 - Share)))
      return std::nullopt;
    Mutating = Parent;
    MutantsLeft = MutantsPerParent;
  }
  --MutantsLeft;
  // libFuzzer asks for a crossover every other time, which is more than pays.
  return Source->mutate(Mutating, R.oneIn(3) ? Donor : "");
}

/// A compile that takes longer is put aside as a suspect, and given the full limit only then.
double Job::firstLook(Origin From) const {
  double Least = From == Origin::Generated || From == Origin::Mutated ? 0.2 : 1;
  return std::min(std::max(Least, 40 * Steer.usualSeconds()), Options.Bounds.Seconds);
}

std::optional<Job::Candidate> Job::prepare(std::optional<Program> P, Origin From) const {
  if (!P)
    return std::nullopt;
  Case Printed{printIR(*P->IR, Options.Tested.Major), P->Tgt};
  Steering::Traits Traits = Steering::traitsOf(*P->IR, P->Tgt);
  return Candidate{std::move(*P), From, std::move(Printed), std::move(Traits)};
}

Job::Candidate Job::nextGenerated() {
  auto Admission = [&](const Target &Tgt) { return Guide ? Guide->admission(Tgt) : 1; };
  if (Generated.empty())
    for (Program &P : Source->generate(Admission))
      Generated.push_back(*prepare(std::move(P), Origin::Generated));
  Candidate Next = std::move(Generated.back());
  Generated.pop_back();
  return Next;
}

Expected<std::optional<Job::Candidate>> Job::choose(StringRef Parent, StringRef Donor) {
  Random &R = Source->random();
  if (Runs == 0 || R.oneIn(2))
    if (auto Seed = prepare(Source->nextSeed(Unsent.Notes), Origin::Seed))
      return Seed;
  if (Options.Guided && R.oneIn(2))
    if (std::optional<std::string> Text = Source->nextInCorpus())
      if (auto Kept = prepare(Source->parse(*Text), Origin::Corpus))
        return Kept;
  if (Source->wantsMLIR()) {
    std::vector<Discovery> Bugs;
    LF_TRY(Lowered, Source->lowerNext(Unsent, Bugs));
    for (Discovery &Bug : Bugs)
      Supervisor.post(std::move(Bug));
    return prepare(std::move(Lowered), Origin::MLIR);
  }
  if (auto Mutant = prepare(mutate(Parent, Donor), Origin::Mutated))
    return Mutant;
  return nextGenerated();
}

Expected<Step> Job::step(StringRef Parent, StringRef Donor) {
  examineSuspects();
  if (SinceTalk.seconds() > 0.25)
    talk();
  if (done())
    return Step();
  if (Options.Guided && Plan.CorpusIsCovered)
    if (std::optional<std::string> Text = Source->nextInCorpus()) {
      Source->tidy();
      std::optional<Program> P = Source->parse(*Text);
      return P && suitsAsParent(*P) ? Step{.CaseFile = std::move(*Text), .IsGiven = true} : Step();
    }

  Expected<Step> Result = tryPrograms(Parent, Donor);
  if (Result || !Stop)
    return Result;
  llvm::consumeError(Result.takeError()); // The stop cut a compile short.
  return Step();
}

Expected<Step> Job::tryPrograms(StringRef Parent, StringRef Donor) {
  for (Stopwatch Making; !done();) {
    if (Generated.empty())
      Source->tidy();
    LF_TRY(Next, choose(Parent, Donor));
    if (!Next) {
      ++Runs;
      break;
    }
    if (Next->From < Origin::Seed && Source->random().fraction() >= Steer.admission(Next->Traits)) {
      ++Unsent.Counters["steered-away"];
      continue;
    }
    Unsent.Activities["generate"] += Making.seconds();
    return run(std::move(*Next));
  }
  return Step();
}

Step Job::measure(StringRef Object) {
  Step Reached;
  if (!Options.Measure)
    return Reached;
  Reached.NewBlocks = Screen.compiler().takeBlocks().size();
  Unsent.Blocks += Reached.NewBlocks;
  Reached.Opcodes = Reader.read(Object);
  for (uint16_t Opcode : Reached.Opcodes)
    if (uint8_t &Seen = OpcodesSeen.bytes()[Opcode]; !Seen) {
      Seen = 1;
      ++Reached.NewOpcodes;
    }
  return Reached;
}

Expected<Step> Job::run(Candidate Next) {
  auto &[P, From, C, Traits] = Next;
  if (!Options.SaveAll.empty())
    LF_CHECK(
        writeFile(joinPath(Options.SaveAll, llvm::formatv("{0:x-16}.ll", Plan.FirstProgram + Runs)),
                  C.file()));
  Stopwatch Whole;
  LF_TRY(Seen,
         Screen.screen(
             C, {.Execute = Options.Execute, .Timeout = firstLook(From), .Parsed = P.IR.get()}));
  double Judging = Whole.seconds();
  Step Result = measure(Seen.Code);
  ++Runs;
  ++Unsent.Programs;
  Unsent.Executed += Seen.ran();
  Unsent.Counters["instructions"] += P.IR->getInstructionCount();
  Unsent.Activities["compile"] += Judging - Seen.RunSeconds;
  Unsent.Activities["run"] += Seen.RunSeconds;
  Unsent.Activities["coverage"] += Whole.seconds() - Judging;
  if (From == Origin::Mutated)
    ++Unsent.Counters["mutated"];
  if (Seen.Result != Verdict::Ok)
    ++Unsent.Counters[verdictName(Seen.Result).str()];

  bool Usable =
      Seen.Result == Verdict::Ok && Seen.Seconds < MaxCorpusSeconds && C.IR.size() < MaxCorpusBytes;
  if (Usable && (Options.Guided || From == Origin::Seed)) {
    Result.CaseFile = C.file();
    if (Options.Guided && Result.isNovel() && From != Origin::Corpus)
      Unsent.Corpus.push_back(Result.CaseFile);
    if (From != Origin::Seed && !suitsAsParent(P))
      Result.CaseFile.clear();
    Result.IsGiven = From >= Origin::Seed;
  }
  YieldRow Gain{.Programs = 1, .NewCoverage = Result.isNovel(), .Seconds = Whole.seconds()};
  credit(P.Operations, Gain);
  if (From == Origin::MLIR)
    addYield(Unsent.Families[MLIRFamily], Gain);

  uint64_t MetBefore = isBug(Seen.Result) ? Failures.timesMet(Seen.Sig) : 0;
  Steer.record(Traits, Judging, MetBefore > 0);
  if (Guide && From <= Origin::Mutated &&
      Guide->record({P.Operations, P.Tgt, From == Origin::Mutated, Result.NewBlocks,
                     Result.NewOpcodes, MetBefore + isBug(Seen.Result), Whole.seconds()}))
    Source->generator().emphasize(Guide->emphasis());
  if (isBug(Seen.Result))
    Failures.add({{std::move(C), std::move(Seen)}, findingKey(*P.IR, P.Tgt), P.Operations});
  return Result;
}

void Job::credit(ArrayRef<unsigned> Operations, const YieldRow &Gain) {
  llvm::SmallVector<StringRef> Families;
  for (auto [Place, Index] : llvm::enumerate(Operations)) {
    if (llvm::is_contained(Operations.take_front(Place), Index))
      continue;
    addYield(ByOperation[Index], Gain);
    if (StringRef Family = Source->generator().operations()[Index].Family;
        !llvm::is_contained(Families, Family))
      Families.push_back(Family);
  }
  for (StringRef Family : Families)
    addYield(Unsent.Families[Family.str()], Gain);
}

void Job::examineSuspects() {
  while (!Stop) {
    double Left = Options.Seconds > 0 ? Options.Seconds - Age.seconds() : 1e9;
    // To confirm a hang takes the whole limit on a compile, and nothing can cut that short.
    std::optional<Suspect> Next = Failures.next(Age.seconds(), Left > 2 * Options.Bounds.Seconds);
    if (!Next || Left < -1)
      break;
    Stopwatch Cost;
    Claim Mine{Next->Failing.Failure.Sig.id(), MaxReduceSeconds + 2 * Options.Bounds.Seconds};
    Supervisor.post(Mine);
    Supervisor.flush(/*Wait=*/true);
    double Budget = std::clamp(Left + 3, 1.0, MaxReduceSeconds);
    Expected<Examiner::Result> Answer =
        Examine.examine(Next->Failing, Failures, Budget, Unsent.Activities);
    ++Unsent.Counters[("examined-" + verdictName(Next->Failing.Failure.Result)).str()];
    Failures.examined(Cost.seconds(), Answer && Answer->IsNew);
    // The others hear of the finding first, or they would take it for new.
    if (Answer && Answer->Bug)
      Supervisor.post(*Answer->Bug);
    Supervisor.post(Claim{Mine.Signature});
    if (!Answer) { // One case that cannot be written up is no reason to end a night's campaign.
      Unsent.Notes.push_back("could not write up '" + Next->Failing.Failure.Sig.Title +
                             "': " + llvm::toString(Answer.takeError()));
      Supervisor.post(FlakyCase{Next->Failing.Failure.Sig, Next->Failing.Subject.file(),
                                Next->Failing.Failure.Log});
      continue;
    }
    if (Answer->IsNew)
      credit(Next->Operations, {.Findings = 1});
    else if (Answer->Bug)
      Failures.learnAlias(Answer->Bug->Found);
    if (Answer->Flaky)
      Supervisor.post(std::move(*Answer->Flaky));
    talk();
    // The supervisor answers at once, and the next suspect may be a case of this very finding.
    if (Answer->IsNew && !Failures.isKnown(Answer->Bug->Found) && Supervisor.waitForMessage(1000))
      talk();
    for (FailingCase &Other : Answer->Others)
      if (Failures.timesMet(Other.Failure.Sig) == 0 && Other.Failure.Result != Verdict::Hang)
        Failures.add({.Failing = Other, .Key = findingKey(Other.Subject)});
  }
}

void Job::talk() {
  for (auto [Name, Row] : llvm::zip(Source->generator().operations(), ByOperation))
    if (Row.Programs || Row.Findings)
      addYield(Unsent.Operations[(Name.Family + "/" + Name.Name).str()], std::exchange(Row, {}));
  Unsent.Hits = Failures.takeHits();
  Supervisor.post(std::exchange(Unsent, {}));
  Supervisor.flush(/*Wait=*/true);
  while (std::optional<Message> In = Supervisor.receive())
    if (auto *Known = std::get_if<Finding>(&*In))
      Failures.learn(*Known);
    else if (auto *Theirs = std::get_if<Claim>(&*In))
      Failures.leaveAlone(Theirs->Signature, Age.seconds() + Theirs->Seconds);
  SinceTalk = {};
}

void Job::finish() {
  examineSuspects();
  Failures.dismissAll();
  talk();
}

} // namespace lanefuzz
