// Where a job's programs come from.
#pragma once

#include "fuzz/campaign/MLIRSource.h"
#include "fuzz/mutate/Mutator.h"
#include "harness/model/Case.h"

#include <deque>

namespace lanefuzz {

enum class Origin { Generated, Mutated, Neighbor, MLIR, Seed, Corpus };

/// For Finding::Origin: "generated", "neighbor", "seed a.ll", "mutant of seed a.ll" and so on.
std::string describeOrigin(Origin From, const Program &P);

/// Printed as a corpus file. A last comment names the seed that P descends from, if there is one.
std::string corpusFile(const Case &Printed, const Program &P);

/// Setting up for another target costs LLVM half a compile, so several programs share one.
inline constexpr uint64_t ProgramsPerTarget = 16;

class ProgramSource {
public:
  static Expected<std::unique_ptr<ProgramSource>> create(const JobPlan &Plan, const StopFlag &Stop);

  /// The programs with the job's next numbers, for one target. Admission gives the chance that a
  /// target, once drawn, is used. Ordinary is as for Generator::generate().
  Expected<std::vector<Program>> generate(llvm::function_ref<double(const Target &)> Admission,
                                          std::optional<bool> Ordinary, Tally &Counts);
  /// Whether the next fresh program is to be one of the mlir family.
  bool wantsMLIR() { return MLIR && Choices.fraction() < MLIRShare; }
  /// Unset if MLIR did not lower it. Its own crashes are added to Bugs.
  Expected<std::optional<Program>> lowerNext(Tally &Counts, std::vector<Discovery> &Bugs);
  /// Parent and Donor are cases as Case::file() writes them. Donor may be empty. The result is a
  /// crossover, a mutant or one of Parent's neighbors.
  std::optional<Program> mutate(StringRef Parent, StringRef Donor);
  /// Unset if the step that was drawn gives no program that suits this campaign.
  std::optional<Program> randomNeighbor(const Program &P);
  /// The next function of the user's seeds. Adds a line to Notes for a file that is of no use.
  std::optional<Program> nextSeed(std::vector<std::string> &Notes);
  bool hasSeedsLeft() const { return !SeedParts.empty() || SeedsRead < Plan.Options.Seeds.size(); }
  /// The next entry of the corpus that suits this campaign, as it is in its file.
  std::optional<std::string> nextInCorpus();
  std::optional<Program> parse(StringRef CaseFile);

  /// Call when no program is alive. Replaces the LLVM context now and then, since it never frees
  /// constants.
  void tidy();

  Generator &generator() { return *Gen; }
  Random &random() { return Choices; }

private:
  ProgramSource(const JobPlan &Plan, Capabilities Known, std::unique_ptr<Generator> Gen,
                const StopFlag &Stop);
  bool suits(const Target &Tgt) const;

  const JobPlan &Plan;
  const StopFlag &Stop;
  Capabilities Known;
  std::unique_ptr<Generator> Gen;
  std::optional<MLIRSource> MLIR;
  double MLIRShare = 0;
  std::unique_ptr<llvm::LLVMContext> Context = std::make_unique<llvm::LLVMContext>();
  unsigned ContextUses = 0;
  uint64_t NextNumber;
  Random Choices;
  size_t SeedsRead = 0, CorpusRead = 0;
  std::deque<Case> SeedParts;
};

} // namespace lanefuzz
