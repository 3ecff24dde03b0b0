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
};

struct SuspectFunction {
  std::string Function;
  /// Empty and zero where the build does not record them.
  std::string Source;
  uint64_t Line = 0;
};

struct Explanation {
  /// The first pass after which the code is wrong.
  std::string Pass;
  /// The likeliest first.
  std::vector<SuspectFunction> Suspects;
  /// For "Cannot select": the function that made the node.
  std::string NodeCreator;
  std::optional<Cure> BestCure;
  /// The ids of the other findings whose best cure makes this one pass, and of those whose best
  /// cure was tried and does not.
  std::vector<std::string> CuredBy, NotCuredBy;
  /// The CPUs for which it fails with a plain -mcpu.
  std::vector<std::string> FailingCPUs;
  /// It still fails after the release's own `opt -O2`.
  bool FailsAfterOpt = false;
};

} // namespace lanefuzz
