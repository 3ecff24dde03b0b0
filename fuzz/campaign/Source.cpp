#include "fuzz/campaign/Source.h"

#include "fuzz/campaign/Seeds.h"
#include "fuzz/gen/Targets.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/support/Files.h"

namespace lanefuzz {

/// Shards take the numbers in turn, so that their programs are disjoint.
static uint64_t seedOf(const CampaignOptions &Options, uint64_t Number) {
  return deriveSeed(Options.Seed, Number * Options.Shards + Options.Shard);
}

ProgramSource::ProgramSource(const JobPlan &Plan, Capabilities Known,
                             std::unique_ptr<Generator> Gen)
    : Plan(Plan), Known(std::move(Known)), Gen(std::move(Gen)), NextNumber(Plan.FirstProgram),
      Choices(~seedOf(Plan.Options, NextNumber)) {}

Expected<std::unique_ptr<ProgramSource>> ProgramSource::create(const JobPlan &Plan,
                                                               const StopFlag &Stop) {
  const CampaignOptions &Options = Plan.Options;
  GeneratorOptions Programs = Options.Programs;
  double MLIRShare = takeMLIRShare(Programs);
  LF_TRY(Known, Capabilities::query(Options.Tested));
  auto Runners = std::make_shared<Executors>(&Stop);
  LF_TRY(Gen, Generator::create(Known, Programs,
                                [Runners](const Target &Tgt) { return Runners->canRun({Tgt}); }));
  std::unique_ptr<ProgramSource> Self(new ProgramSource(Plan, std::move(Known), std::move(Gen)));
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

std::vector<Program> ProgramSource::generate(llvm::function_ref<double(const Target &)> Admission) {
  std::vector<Program> Batch;
  for (; Batch.empty(); NextNumber += ProgramsPerTarget)
    for (uint64_t Number : llvm::seq(NextNumber, NextNumber + ProgramsPerTarget)) {
      Random Setting(deriveSeed(seedOf(Plan.Options, NextNumber), 1));
      Random R(seedOf(Plan.Options, Number));
      Program P = Gen->generate(R, *Context, &Setting);
      if (Batch.empty() && Choices.fraction() >= Admission(P.Tgt))
        break;
      Batch.push_back(std::move(P));
    }
  return Batch;
}

std::optional<Program> ProgramSource::parse(StringRef CaseFile) {
  std::optional<Case> C = llvm::expectedToOptional(Case::fromFile(CaseFile));
  auto M = C ? llvm::expectedToOptional(parseIR(*C, *Context)) : std::nullopt;
  if (!M)
    return std::nullopt;
  return Program{std::move(*M), std::move(C->Tgt)};
}

std::optional<Program> ProgramSource::mutate(StringRef Parent, StringRef Donor) {
  std::optional<Program> P = parse(Parent);
  if (!P)
    return std::nullopt;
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
    if (C && suits(C->Tgt) && !llvm::errorToBool(checkStoredFlags(C->Tgt)))
      return Text;
  }
  return std::nullopt;
}

std::optional<Program> ProgramSource::nextSeed(std::vector<std::string> &Notes) {
  while (SeedParts.empty() && SeedsRead < Plan.Options.Seeds.size()) {
    const std::string &Path = Plan.Options.Seeds[SeedsRead++];
    if (Expected<std::vector<Case>> Parts = loadSeed(Path))
      SeedParts.assign(Parts->begin(), Parts->end());
    else
      Notes.push_back("skipped the seed " + Path + ": " + llvm::toString(Parts.takeError()));
  }
  if (SeedParts.empty())
    return std::nullopt;
  Case Part = std::move(SeedParts.front());
  SeedParts.pop_front();
  if (!suits(Part.Tgt) || (Part.Tgt.CPU.empty() && Part.Tgt.Features.empty())) {
    Target Drawn = Gen->targets().draw(Choices, "", Part.Tgt.Triple);
    Part.Tgt.CPU = Drawn.CPU;
    Part.Tgt.Features = Drawn.Features;
  }
  return parse(Part.file());
}

} // namespace lanefuzz
