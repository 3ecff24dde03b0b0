// Where in LLVM a failure comes from, and what it depends on, as `lanefuzz explain` measures it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// A patch to the compiler's own code after which a failing case passes.
struct Cure {
  enum Kind : uint8_t { DoesNothing, AlwaysTaken, NeverTaken };

  std::string Function;
  /// Toolchain::Build of the compiler in which Address is valid.
  std::string Build;
  /// Of the function or the branch, from the library's load address.
  uint64_t Address = 0;
  Kind How = DoesNothing;

  bool operator==(const Cure &) const = default;
};

struct SuspectFunction {
  std::string Function;
  /// Empty and zero where the build does not record them.
  std::string Source;
  uint64_t Line = 0;

  /// The case passes when the function returns at once.
  bool CuresByDoingNothing = false;
  /// How many of its branches make the case pass when they are forced one way.
  uint64_t CuringBranches = 0;
  /// It made the node that cannot be selected; it goes on making nodes in a hang; it is on the
  /// stack of the crash.
  bool MadeNode = false, InLoop = false, OnStack = false;
  /// How many passing programs were traced, and how many of them reach its most suspicious block.
  uint64_t PassingRuns = 0, PassingRunsReaching = 0;
};

struct AssemblyComparison {
  /// Bad is empty if the failing compile gives no code.
  std::string Bad, Good;
  /// The compiler that gave Good. Empty if it was the failing one, with the best cure.
  std::string GoodCompiler;
};

struct Explanation {
  /// Toolchain::Build of the compiler that was examined.
  std::string Build;
  /// The first pass after which the code is wrong.
  std::string Pass;
  /// The likeliest first.
  std::vector<SuspectFunction> Suspects;
  /// For "Cannot select": the function that made the node.
  std::string NodeCreator;
  std::optional<Cure> BestCure;
  /// The cured code was run and was right. Otherwise the cure only shows that the case compiles.
  bool CureWasRun = false;
  /// The ids of the other findings whose best cure makes this one pass, and of those whose best
  /// cure does not, which includes every cure in code that this one never reaches.
  std::vector<std::string> CuredBy, NotCuredBy;
  /// The CPUs for which it fails with a plain -mcpu.
  std::vector<std::string> FailingCPUs;
  /// It still fails after the release's own `opt -O2`.
  bool FailsAfterOpt = false;
  /// A finding keeps this only for wrong code, and only if it is short.
  AssemblyComparison Assembly;
};

} // namespace lanefuzz
