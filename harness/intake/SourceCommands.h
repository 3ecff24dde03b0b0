// Which of a report's commands compile its source.
#pragma once

#include "harness/frontend/FrontEnd.h"
#include "harness/intake/Report.h"

namespace lanefuzz {

struct SourceCommand {
  /// They have passed the allow-list.
  std::vector<std::string> Flags;
  /// Where they came from and what was dropped, a line each.
  std::vector<std::string> Notes;
  /// What the command says of the language, by its program, its -x or its file's name.
  std::optional<Language> Lang;
};

/// One for each different way in which the report compiles C and C++, or Rust. One that optimizes
/// comes first. Never empty.
std::vector<SourceCommand> sourceCommands(const Report &Read, bool ForRust,
                                          ArrayRef<std::string> UserFlags);

} // namespace lanefuzz
