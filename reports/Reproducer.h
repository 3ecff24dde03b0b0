// A finding's test as someone without lanefuzz or lit uses it.
#pragma once

#include "harness/model/Finding.h"

namespace lanefuzz {

struct Reproducer {
  Reproducer(const Finding &F, StringRef Test);

  /// The IR that shows the bug, without comments.
  std::string Function;
  /// For wrong code: the main to append to it. Empty if the test has none, or is one.
  std::string Driver;
  /// The finding's target, with a real CPU in place of a list of features where one fails.
  Target Tgt;

  /// Compiles the function, in a file named test.ll.
  std::string compileCommand() const;
  /// Opens the function on llc's main branch. Empty if it is too long for an address.
  std::string compilerExplorerLink() const;
};

/// For wrong code: the shell commands that build and run the function and its driver in test.ll.
std::string runCommands(const Target &Tgt);

} // namespace lanefuzz
