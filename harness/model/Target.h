#pragma once

#include "harness/support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// The instruction selector: SelectionDAG, FastISel or GlobalISel. By default llc chooses, from the
/// architecture and the optimization level.
enum class Selector { Default, DAG, Fast, Global };

/// The flags that make llc use the selector.
std::vector<std::string> selectorFlags(Selector ISel);

/// What llc is asked to compile for: its command line without input and output.
struct Target {
  /// Empty leaves it to the module, and then to the compiler.
  std::string Triple;
  std::string CPU;
  /// In order, each with its sign: "+avx512vl", "-evex512".
  std::vector<std::string> Features;
  /// 0 to 3. llc's default is 2.
  std::optional<unsigned> OptLevel;
  /// Every other flag as one word with one dash: "-verify-machineinstrs", "-code-model=large".
  std::vector<std::string> Flags;
  Selector ISel = Selector::Default;
  /// If set, opt runs on the IR first with these flags, such as "-passes=loop-vectorize". They are
  /// not part of args().
  std::vector<std::string> OptFlags;

  /// Reads llc's arguments in any of their spellings. Input files, -o and -filetype are dropped.
  /// This is not a filter: flags out of a file need harness/intake's allow-list as well.
  static Expected<Target> fromArgs(ArrayRef<std::string> Args);
  std::vector<std::string> args() const;

  bool hasFlag(StringRef Flag) const;
  bool operator==(const Target &) const = default;
};

inline constexpr const char *DefaultTriple = "x86_64-unknown-linux-gnu";

/// Splits the value of -mattr, and gives a name without a sign its "+".
std::vector<std::string> splitFeatures(StringRef List);

} // namespace lanefuzz
