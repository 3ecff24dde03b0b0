// Where a job's programs come from.
#pragma once

#include "fuzz/campaign/MLIRSource.h"
#include "fuzz/mutate/Mutator.h"
#include "harness/model/Case.h"

#include <deque>

namespace lanefuzz {

enum class Origin { Generated, Mutated, MLIR, Seed, Corpus };

/// Setting up for another target costs LLVM half a compile, so several programs share one.
inline constexpr uint64_t ProgramsPerTarget = 16;

class ProgramSource {
public:
  static Expected<std::unique_ptr<ProgramSource>> create(const JobPlan &Plan, const StopFlag &Stop);

  /// The programs with the job's next numbers, for one target. Admission gives the chance that a
  /// target, once drawn, is used.
  std::vector<Program> generate(llvm::function_ref<double(const Target &)> Admission);
  /// Whether the next fresh program is to be one of the mlir family.
  bool wantsMLIR() { return MLIR && Choices.fraction() < MLIRShare; }
  /// Unset if MLIR did not lower it. Its own crashes are added to Bugs.
  Expected<std::optional<Program>> lowerNext(Tally &Counts, std::vector<Discovery> &Bugs);
  /// Parent and Donor are cases as Case::file() writes them. Donor may be empty.
  std::optional<Program> mutate(StringRef Parent, StringRef Donor);
  /// The next function of the user's seeds. Adds a line to Notes for a file that is of no use.
  std::optional<Program> nextSeed(std::vector<std::string> &Notes);
  /// The next entry of the corpus that suits this campaign, as it is in its file.
  std::optional<std::string> nextInCorpus();
  std::optional<Program> parse(StringRef CaseFile);

  /// Call whenever no program is alive: constants pile up in a context.
  void tidy();

  Generator &generator() { return *Gen; }
  Random &random() { return Choices; }

private:
  ProgramSource(const JobPlan &Plan, Capabilities Known, std::unique_ptr<Generator> Gen);
  bool suits(const Target &Tgt) const;

  const JobPlan &Plan;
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
