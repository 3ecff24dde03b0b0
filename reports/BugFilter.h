// The questions that `list` can ask of findings. The page asks the same ones in page/4-bugs.js.
#pragma once

#include "harness/bugs/Bug.h"

namespace lanefuzz {

/// Nobody has dealt with it, and the newest compiler does not pass it.
bool needsALook(const Bug &Of);
/// It has no link, and no mark but "open".
bool isNotReported(const Bug &Of);
/// The finding's own -mcpu, and those that `explain` saw fail.
std::vector<std::string> failingCPUs(const Finding &F);

/// An empty field lets every finding through.
struct BugFilter {
  std::optional<Verdict> Result;
  /// One of statusWords().
  std::string State;
  std::string CPU;
  bool Ordinary = false;
  /// A release such as "21" or "21.1.8", or "main". To fail in another way is neither.
  std::string PassesOn, FailsOn;

  /// The names of the statuses, and "not-reported" and "needs-a-look".
  static std::vector<std::string> statusWords();

  /// The findings of a bug that pass, in the bug's order.
  std::vector<const StoredFinding *> select(const Bug &Of) const;
};

} // namespace lanefuzz
