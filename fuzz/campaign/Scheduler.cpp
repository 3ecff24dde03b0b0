#include "fuzz/campaign/Scheduler.h"

#include "harness/ir/Print.h"

namespace lanefuzz {

/// A parent that is longer than most new programs would give ever slower mutants.
static constexpr unsigned MaxParentInstructions = 36;
/// Mutants of one parent mostly share its target, which LLVM then sets up once.
static constexpr unsigned MutantsPerParent = 4;

bool suitsAsParent(StringRef CaseFile) {
  // LLVM indents instructions and nothing else. To count those lines saves a parse.
  return CaseFile.count("\n  ") <= MaxParentInstructions;
}

Scheduler::Scheduler(const JobPlan &Plan, ProgramSource &Source, SupervisorLink &Link,
                     GateScreen *Gate)
    : Plan(Plan), Options(Plan.Options), Source(Source), Link(Link), Gate(Gate) {
  if (Options.Guided)
    Guide.emplace(Source.generator().operations().size());
}

/// Unset where a new program is due.
std::optional<Program> Scheduler::mutate(StringRef Parent, StringRef Donor) {
  Random &R = Source.random();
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
  return Source.mutate(Mutating, R.oneIn(3) ? Donor : "");
}

double Scheduler::timeLimit(const Candidate &C) const {
  double Least = C.From == Origin::Generated || C.From == Origin::Mutated ? 0.2 : 1;
  return std::min(std::max(Least, 40 * Steer.usualSeconds()), Options.Bounds.Seconds);
}

std::optional<Candidate> Scheduler::prepare(std::optional<Program> P, Origin From) const {
  if (!P)
    return std::nullopt;
  Case Printed{printIR(*P->IR, Options.Tested.Major), P->Tgt};
  Steering::Traits Traits = Steering::traitsOf(*P->IR, P->Tgt);
  return Candidate{std::move(*P), From, std::move(Printed), std::move(Traits)};
}

Candidate Scheduler::nextGenerated() {
  auto Admission = [&](const Target &Tgt) { return Guide ? Guide->admission(Tgt) : 1; };
  if (Generated.empty())
    for (Program &P : Source.generate(Admission))
      Generated.push_back(*prepare(std::move(P), Origin::Generated));
  Candidate Next = std::move(Generated.back());
  Generated.pop_back();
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
  if (Source.wantsMLIR()) {
    std::vector<Discovery> Bugs;
    LF_TRY(Lowered, Source.lowerNext(Link.tally(), Bugs));
    for (Discovery &Bug : Bugs)
      Link.send(std::move(Bug));
    return prepare(std::move(Lowered), Origin::MLIR);
  }
  if (auto Mutant = prepare(mutate(Parent, Donor), Origin::Mutated))
    return Mutant;
  return nextGenerated();
}

Expected<std::optional<Candidate>> Scheduler::next(StringRef Parent, StringRef Donor) {
  for (Stopwatch Making;; ++Link.tally().Counters["steered-away"]) {
    if (Generated.empty())
      Source.tidy();
    LF_TRY(Next, choose(Parent, Donor));
    if (!Next || Next->From >= Origin::Seed ||
        Source.random().fraction() < Steer.admission(Next->Traits)) {
      Link.tally().Activities["generate"] += Making.seconds();
      return std::move(Next);
    }
  }
}

void Scheduler::record(const Candidate &C, const Feedback &Result) {
  Steer.record(C.Traits, Result.JudgingSeconds, /*Wasted=*/Result.Failures > 1);
  if (Guide && C.From <= Origin::Mutated &&
      Guide->record({C.Made.Operations, C.Made.Tgt, C.From == Origin::Mutated, Result.NewBlocks,
                     Result.NewOpcodes, Result.Failures, Result.Seconds}))
    Source.generator().emphasize(Guide->emphasis());
}

} // namespace lanefuzz
