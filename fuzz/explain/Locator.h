// Finds the functions of LLVM that are likeliest to hold a bug.
//
// It traces the failing compile and ranks the code that it reaches by coverage (Spectrum), looks at
// the stack (Stacks), tries patches in the suspicious code (CureSearch), and weighs what these show
// (Ranking).
#pragma once

#include "fuzz/explain/Candidates.h"
#include "fuzz/explain/SourceLines.h"

namespace lanefuzz {

class Locator {
public:
  static Expected<std::unique_ptr<Locator>> create(const Toolchain &TC);

  /// Fills in the suspects, the best cure, the stacks and the number of trials. OnlyMachinePasses
  /// says that the IR is known to be right when instruction selection starts.
  Error locate(CureTester &Subject, bool OnlyMachinePasses, const Deadline &Until,
               FullExplanation &Into) const;

private:
  Locator(std::unique_ptr<LibraryIndex> Library, const Toolchain &TC)
      : Library(std::move(Library)), Lines(TC.Library) {}

  CodeLocation locationOf(uint32_t Address) const;
  std::vector<CodeLocation> locationsOf(ArrayRef<uint32_t> Addresses) const;
  SuspectFunction describe(const CandidateFunction &F, const Spectrum &Coverage) const;

  std::unique_ptr<LibraryIndex> Library;
  SourceLines Lines;
};

} // namespace lanefuzz
