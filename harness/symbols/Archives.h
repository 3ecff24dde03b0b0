// Names the functions of a stripped library by finding their bytes in its static archives.
#pragma once

#include "harness/symbols/FunctionMap.h"

namespace lanefuzz {

/// The static archives of TC's build that hold code generation and the analyses that it calls.
std::vector<std::string> findArchives(const Toolchain &TC);

/// Sets the symbol and source of each of Functions that one of Archives has too. Code is the
/// library's .text section, which starts at the address CodeAddress.
void nameFromArchives(llvm::MutableArrayRef<LibraryFunction> Functions, StringRef Code,
                      uint64_t CodeAddress, ArrayRef<std::string> Archives);

} // namespace lanefuzz
