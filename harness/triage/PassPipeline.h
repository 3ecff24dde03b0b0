// A value of opt's -passes, as the list of the passes in it.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// "function(sroa<modify-cfg>,loop(licm))" has the passes sroa<modify-cfg> and licm. The names with
/// parentheses are adaptors. It refers to the text that it was made from.
class PassPipeline {
public:
  explicit PassPipeline(StringRef Text);

  size_t size() const { return Passes.size(); }
  /// With its parameters.
  StringRef pass(size_t Index) const { return Passes[Index].Text; }
  /// The passes from Begin up to End in their adaptors. If there is none, a pass that does nothing.
  std::string slice(size_t Begin, size_t End) const;

private:
  struct Pass {
    StringRef Text;
    /// Outermost first. Two passes share an adaptor if it is at the same place in the text.
    std::vector<StringRef> Adaptors;
  };
  std::vector<Pass> Passes;
};

} // namespace lanefuzz
