// Rules of the language reference that LLVM's verifier does not check.
#pragma once

#include <optional>
#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace lanefuzz {

/// The first that M breaks, as a line for the user.
std::optional<std::string> findBrokenRule(const llvm::Module &M);

} // namespace lanefuzz
