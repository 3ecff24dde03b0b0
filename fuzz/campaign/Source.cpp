#include "fuzz/campaign/Source.h"

#include "fuzz/campaign/Seeds.h"
#include "fuzz/gen/Filter.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/gen/Targets.h"
#include "fuzz/neighbors/Neighborhood.h"
#include "fuzz/optimize/Optimize.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"

namespace lanefuzz {

static constexpr StringRef SeedComment = "\n; seed: ";

std::string describeOrigin(Origin From, const Program &P) {
  static constexpr StringRef Names[] = {"generated", "mutant", "neighbor",
                                        "mlir",      "seed",   "corpus"};
  StringRef Name = Names[unsigned(From)];
  if (P.Seed.empty())
    return Name.str();
  return (From == Origin::Seed     ? "seed "
          : From == Origin::Corpus ? "mutant of seed "
                                   : Name.str() + " of seed ") +
         P.Seed;
}

std::string corpusFile(const Case &Printed, const Program &P) {
  return Printed.file() + (P.Seed.empty() ? "" : (SeedComment + P.Seed + "\n").str());
}

/// Shards take the numbers in turn, so that their programs are disjoint.
static uint64_t seedOf(const CampaignOptions &Options, uint64_t Number) {
  return deriveSeed(Options.Seed, Number * Options.Shards + Options.Shard);
}

static Generator::RunnableTest runnableTest(const StopFlag &Stop) {
  // Emulated code takes several times as long to run, and most of the table's CPUs may need it.
  constexpr double EmulatedFactor = 0.2;
  return [Native = std::make_shared<Executors>("none", &Stop),
          Any = std::make_shared<Executors>(&Stop)](const Target &Tgt) {
    return Native->canRun({Tgt}) ? 1 : Any->canRun({Tgt}) ? EmulatedFactor : 0;
  };
}

ProgramSource::ProgramSource(const JobPlan &Plan, Capabilities Known,
                             std::unique_ptr<Generator> Gen, const StopFlag &Stop)
    : Plan(Plan), Stop(Stop), Known(std::move(Known)), Gen(std::move(Gen)),
      NextNumber(Plan.FirstProgram), Choices(~seedOf(Plan.Options, NextNumber)) {}

Expected<std::unique_ptr<ProgramSource>> ProgramSource::create(const JobPlan &Plan,
                                                               const StopFlag &Stop) {
  const CampaignOptions &Options = Plan.Options;
  GeneratorOptions Programs = Options.Programs;
  double MLIRShare = takeMLIRShare(Programs);
  LF_TRY(Known, Capabilities::query(Options.Tested, Programs.Triple));
  LF_TRY(Gen, Generator::create(Known, Programs, Options.Execute ? runnableTest(Stop) : nullptr));
  std::unique_ptr<ProgramSource> Self(
      new ProgramSource(Plan, std::move(Known), std::move(Gen), Stop));
  if (MLIRShare > 0) {
    LF_TRY(Lowerer, MLIRLowerer::create(Options.Tested, Options.Bounds, &Stop));
    Self->MLIR.emplace(std::move(Lowerer), Options.Tested);
    Self->MLIRShare = MLIRShare;
  }
  return Self;
}

Expected<std::optional<Program>> ProgramSource::lowerNext(Tally &Counts,
                                                          std::vector<Discovery> &Bugs) {
  LF_TRY(Lowered, MLIR->next(*Gen, Choices, Counts));
  Bugs = MLIR->takeBugs();
  return Lowered ? parse(Lowered->file()) : std::nullopt;
}

void ProgramSource::tidy() {
  if (++ContextUses % 40 == 0)
    Context = std::make_unique<llvm::LLVMContext>();
}

Expected<std::vector<Program>>
ProgramSource::generate(llvm::function_ref<double(const Target &)> Admission,
                        std::optional<bool> Ordinary, Tally &Counts) {
  std::vector<Program> Batch;
  for (; Batch.empty(); NextNumber += ProgramsPerTarget)
    for (uint64_t Number : llvm::seq(NextNumber, NextNumber + ProgramsPerTarget)) {
      Random ForTarget(deriveSeed(seedOf(Plan.Options, NextNumber), 1));
      Random R(seedOf(Plan.Options, Number));
      Program P = Gen->generate(R, *Context, &ForTarget, Ordinary);
      if (Batch.empty() && Choices.fraction() >= Admission(P.Tgt))
        break;
      Batch.push_back(std::move(P));
    }
  LF_TRY(Optimized, optimizePrograms(Batch, *Gen, Plan.Options.Tested, Plan.Options.Bounds, &Stop));
  if (!Optimized)
    ++Counts.Counters["opt-failed"];
  return Batch;
}

std::optional<Program> ProgramSource::parse(StringRef CaseFile) {
  std::optional<Case> C = llvm::expectedToOptional(Case::fromFile(CaseFile));
  auto M = C ? llvm::expectedToOptional(parseIR(*C, *Context)) : std::nullopt;
  if (!M)
    return std::nullopt;
  return Program{.IR = std::move(*M),
                 .Tgt = std::move(C->Tgt),
                 .Seed = CaseFile.rsplit(SeedComment).second.split('\n').first.str()};
}

std::optional<Program> ProgramSource::randomNeighbor(const Program &P) {
  Neighborhood Near(*P.IR, P.Tgt, Known.Major);
  Program Neighbor{.IR = Near.size() ? Near.make(Choices.below(Near.size())) : nullptr,
                   .Tgt = P.Tgt,
                   .Seed = P.Seed};
  return Neighbor.IR && Gen->admits(Neighbor) ? std::optional(std::move(Neighbor)) : std::nullopt;
}

std::optional<Program> ProgramSource::mutate(StringRef Parent, StringRef Donor) {
  std::optional<Program> P = parse(Parent);
  if (!P)
    return std::nullopt;
  if (std::optional<Program> Neighbor = Choices.oneIn(3) ? randomNeighbor(*P) : std::nullopt)
    return Neighbor;
  Mutator Changes(*Gen);
  if (std::optional<Program> Other = Donor.empty() ? std::nullopt : parse(Donor))
    if (Changes.crossOver(*P, *Other->IR, Choices))
      return P;
  return Changes.mutate(*P, Choices) ? std::move(P) : std::nullopt;
}

bool ProgramSource::suits(const Target &Tgt) const {
  return Gen->targets().allows(Tgt) && !llvm::errorToBool(Known.check(Tgt));
}

std::optional<std::string> ProgramSource::nextInCorpus() {
  while (CorpusRead < Plan.Corpus.size()) {
    std::string Text =
        llvm::expectedToOptional(readFile(Plan.Corpus[CorpusRead++], 1 << 20)).value_or("");
    std::optional<Case> C = llvm::expectedToOptional(Case::fromFile(Text));
    if (C && (!Plan.Options.SeedsOnly || StringRef(Text).contains(SeedComment)) && suits(C->Tgt) &&
        !llvm::errorToBool(checkStoredFlags(C->Tgt)))
      return Text;
  }
  return std::nullopt;
}

std::optional<Program> ProgramSource::nextSeed(std::vector<std::string> &Notes) {
  while (SeedParts.empty() && SeedsRead < Plan.Options.Seeds.size()) {
    const std::string &Path = Plan.Options.Seeds[SeedsRead++];
    if (Expected<std::vector<Case>> Parts = loadSeed(Path, Gen->tables().Arch, &Stop))
      SeedParts.assign(Parts->begin(), Parts->end());
    else
      Notes.push_back("skipped the seed " + Path + ": " + llvm::toString(Parts.takeError()));
  }
  if (SeedParts.empty())
    return std::nullopt;
  Case Part = std::move(SeedParts.front());
  SeedParts.pop_front();
  // Most tests name a triple that cannot run here, although their code does not depend on it.
  if (Plan.Options.Execute && !Choices.oneIn(4))
    Part.Tgt.Triple = Plan.Options.Programs.Triple;
  Gen->targets().setSelector(Part.Tgt);
  bool Unspecific = Part.Tgt.CPU.empty() && Part.Tgt.Features.empty();
  if (!suits(Part.Tgt) || Unspecific ||
      (Plan.Options.Programs.OrdinaryOnly && !isOrdinary(Part.Tgt))) {
    Target Drawn = Gen->targets().draw(Choices, "", Part.Tgt.Triple);
    Part.Tgt.CPU = Drawn.CPU;
    Part.Tgt.Features = Drawn.Features;
  }
  std::optional<Program> P = parse(Part.file());
  if (P)
    P->Seed = oneLine(Plan.Options.Seeds[SeedsRead - 1], 1000);
  return P;
}

} // namespace lanefuzz
