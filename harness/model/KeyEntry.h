// A finding's key lists what its reduced case still consists of. harness/ir/Key.h computes it.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct KeyEntry {
  enum Kind : uint8_t {
    /// An instruction, an intrinsic, a calling convention or an attribute that changes the frame.
    Operation,
    /// An element type that is only loaded, stored or passed on.
    MovedType,
    /// A flag of llc.
    Flag,
  };

  KeyEntry() = default;
  KeyEntry(Kind Is, std::string Name, std::vector<std::string> Types = {})
      : Is(Is), Name(std::move(Name)), Types(std::move(Types)) {}
  /// Reads what text() wrote.
  KeyEntry(const char *Text);

  /// As it is stored: "fptrunc float bfloat", "type half" or "-O0".
  std::string text() const;
  auto operator<=>(const KeyEntry &) const = default;

  Kind Is = Operation;
  std::string Name;
  /// Element types. A conversion has its source and then its result.
  std::vector<std::string> Types;
};

/// "add i8, type i1, -O0"
std::string joinKey(ArrayRef<KeyEntry> Key, StringRef Separator = ", ");

} // namespace lanefuzz
