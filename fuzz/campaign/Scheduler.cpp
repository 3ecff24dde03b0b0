#include "fuzz/campaign/Scheduler.h"

#include "fuzz/gen/Filter.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

/// A parent that is longer than most new programs would give ever slower mutants.
static constexpr unsigned MaxParentInstructions = 36;
/// Mutants of one parent mostly share its target, which LLVM then sets up once.
static constexpr unsigned MutantsPerParent = 4;
/// Shares of a job's time: the most that the walk gets, and the least that ordinary programs do.
static constexpr double WalkShare = 0.15, OrdinaryShare = 0.55;

bool suitsAsParent(StringRef CaseFile) {
  // LLVM indents instructions and nothing else. To count those lines saves a parse.
  return CaseFile.count("\n  ") <= MaxParentInstructions;
}

Scheduler::Scheduler(const JobPlan &Plan, ProgramSource &Source, SupervisorLink &Link,
                     GateScreen *Gate, NeighborWalk::BlockTest Reaches)
    : Plan(Plan), Options(Plan.Options), Source(Source), Link(Link), Gate(Gate),
      Walk(Options.Tested.Major, std::move(Reaches)) {
  if (Options.Guided)
    Guide.emplace(Source.generator().operations().size());
}

/// Unset where a new program is due.
std::optional<Program> Scheduler::mutate(StringRef Parent, StringRef Donor) {
  Random &R = Source.random();
  // A user's seeds are there to be mutated, whatever that yields.
  double Share = std::max(Guide ? Guide->mutationShare() : 0, Options.Seeds.empty() ? 0 : 0.4);
  if (Options.SeedsOnly) {
    Share = 1;
    Parent = Parent.trim().empty() ? LastSeed : Parent;
  }
  if (MutantsLeft == 0) {
    if (Parent.empty() || R.fraction() >= Share / (Share + MutantsPerParent * (1 - Share)))
      return std::nullopt;
    Mutating = Parent;
    MutantsLeft = MutantsPerParent;
  }
  --MutantsLeft;
  // libFuzzer asks for a crossover every other time, which is more than pays.
  return Source.mutate(Mutating, R.oneIn(3) ? Donor : "");
}

double Scheduler::timeLimit(const Candidate &C) const {
  double Least = C.From < Origin::MLIR ? 0.2 : 1;
  // A job's first compiles hit most of the breakpoints, and on some machines a trap takes 20 µs.
  double Starting = 5.0 / (1 + Recorded);
  return std::min(std::max({Least, Starting, 40 * Steer.usualSeconds()}), Options.Bounds.Seconds);
}

std::optional<Candidate> Scheduler::prepare(std::optional<Program> P, Origin From) const {
  // New programs and mutants have been made to obey --profile and --exclude already.
  if (!P || (From > Origin::Mutated && !Source.generator().admits(*P)))
    return std::nullopt;
  bool Ordinary = isOrdinary(P->Tgt) && isOrdinaryIR(*P->IR);
  Case Printed{printIR(*P->IR, Options.Tested.Major), P->Tgt};
  Steering::Traits Traits = Steering::traitsOf(*P->IR, P->Tgt);
  return Candidate{std::move(*P),     From,     std::move(Printed),
                   std::move(Traits), Ordinary, /*Rare=*/From == Origin::Seed};
}

/// Only a campaign that is free to choose its programs and targets can keep to the share.
bool Scheduler::lacksOrdinary() const {
  constexpr double SettlingSeconds = 2;
  const GeneratorOptions &Asked = Options.Programs;
  return Asked.Families.empty() && Asked.Features.empty() && Options.Seeds.empty() &&
         Seconds > SettlingSeconds && OrdinarySeconds < OrdinaryShare * Seconds;
}

Expected<std::optional<Candidate>> Scheduler::nextGenerated() {
  auto Admission = [&](const Target &Tgt) { return Guide ? Guide->admission(Tgt) : 1; };
  if (Generated.empty()) {
    LF_TRY(Batch, Source.generate(Admission, lacksOrdinary() ? std::optional(true) : std::nullopt,
                                  Link.tally()));
    for (Program &P : Batch)
      Generated.push_back(*prepare(std::move(P), Origin::Generated));
  }
  Candidate Next = std::move(Generated.back());
  Generated.pop_back();
  return Next;
}

/// Unset where the walk is not due.
Expected<std::optional<Candidate>> Scheduler::nextNeighbor() {
  if (NeighborsLeft == 0 && Generated.empty() && WalkSeconds < WalkShare * Seconds)
    NeighborsLeft = 2 * ProgramsPerTarget;
  if (NeighborsLeft == 0 || Walk.empty()) {
    NeighborsLeft = 0;
    return std::nullopt;
  }
  --NeighborsLeft;
  Stopwatch Shrinking;
  LF_TRY(Neighbor, Walk.next());
  WalkSeconds += Shrinking.seconds();
  Seconds += Shrinking.seconds();
  std::optional<Candidate> Next = prepare(std::move(Neighbor), Origin::Neighbor);
  if (Next) {
    Next->Rare = Walk.atCenter();
    OrdinarySeconds += Next->Ordinary ? Shrinking.seconds() : 0;
  }
  return Next;
}

Expected<std::optional<Candidate>> Scheduler::choose(StringRef Parent, StringRef Donor) {
  Random &R = Source.random();
  if (std::exchange(IsFirst, false) || R.oneIn(2))
    if (auto Seed = prepare(Source.nextSeed(Link.tally().Notes), Origin::Seed))
      return Seed;
  if (Options.Guided && !Plan.CorpusIsCovered && R.oneIn(2))
    if (std::optional<std::string> Text = Source.nextInCorpus())
      if (auto Kept = prepare(Source.parse(*Text), Origin::Corpus))
        return Kept;
  if (Gate)
    if (auto NearPatch = prepare(Gate->nextNearPatch(Source), Origin::Mutated))
      return NearPatch;
  LF_TRY(Neighbor, nextNeighbor());
  if (Neighbor)
    return std::move(Neighbor);
  if (!Options.SeedsOnly && Source.wantsMLIR()) {
    std::vector<Discovery> Bugs;
    LF_TRY(Lowered, Source.lowerNext(Link.tally(), Bugs));
    for (Discovery &Bug : Bugs)
      Link.send(std::move(Bug));
    return prepare(std::move(Lowered), Origin::MLIR);
  }
  if (auto Mutant = prepare(mutate(Parent, Donor), Origin::Mutated); Mutant || Options.SeedsOnly)
    return Mutant;
  return nextGenerated();
}

Expected<std::optional<Candidate>> Scheduler::next(StringRef Parent, StringRef Donor) {
  for (Stopwatch Making;;) {
    if (Generated.empty())
      Source.tidy();
    LF_TRY(Next, choose(Parent, Donor));
    Barren = Next ? 0 : Barren + 1;
    if (!Next || Next->From >= Origin::Seed ||
        Source.random().fraction() < Steer.admission(Next->Traits)) {
      Link.tally().Activities["generate"] += Making.seconds();
      return std::move(Next);
    }
    ++Link.tally().Counters["steered-away"];
  }
}

void Scheduler::record(const Candidate &C, const Feedback &Result) {
  ++Recorded;
  Seconds += Result.Seconds;
  WalkSeconds += C.From == Origin::Neighbor ? Result.Seconds : 0;
  OrdinarySeconds += C.Ordinary ? Result.Seconds : 0;
  if (Options.SeedsOnly && C.From == Origin::Seed && !Result.Failures)
    LastSeed = corpusFile(C.Printed, C.Made);
  // A gate walks the neighbors of the programs that come close to its patch instead.
  if (Guide && !Gate && Result.NewCombineBlock && (C.Ordinary || !lacksOrdinary()))
    Walk.add(C.Printed, C.Made.Seed, *Result.NewCombineBlock);
  Steer.record(C.Traits, Result.JudgingSeconds,
               /*Wasted=*/Result.Failures > 1 || Result.Irrelevant);
  if (Guide && C.From <= Origin::Mutated &&
      Guide->record({C.Made.Operations, C.Made.Tgt, C.From == Origin::Mutated,
                     Result.Irrelevant ? 0 : Result.NewBlocks, Result.NewOpcodes, Result.Failures,
                     Result.Seconds}))
    Source.generator().emphasize(Guide->emphasis());
}

} // namespace lanefuzz
