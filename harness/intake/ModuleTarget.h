// Puts a module's target together from a report's command, the user's flags and the module itself.
#pragma once

#include "harness/frontend/FrontEnd.h"
#include "harness/intake/Commands.h"

namespace lanefuzz {

/// Each flag that Newer has replaces the one of the same name in Tgt.
void overrideFlags(Target &Tgt, const Target &Newer);

/// Fills in what Tgt leaves open from the text of a module: its triple, and the CPU and features
/// if Tgt has neither and every function has the same.
void adoptModuleTarget(StringRef IR, Target &Tgt);

/// What bears on the target of every module in a report.
struct TargetContext {
  /// The words after "--".
  std::optional<Target> Override;
  /// The first line, if it is a Markdown heading or the subject of a mail.
  std::string Title;
  /// The triple that the text points to, if any.
  std::string Mentioned;
  /// Null if clang may not be asked.
  const FrontEndOptions *Tools = nullptr;

  /// The target for a module of IR or MIR, whose command may be null. Adds to Repairs.
  Target targetOf(StringRef Module, bool IsMIR, const FoundTarget *Command,
                  std::vector<std::string> &Repairs) const;
};

} // namespace lanefuzz
