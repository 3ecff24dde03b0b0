// Floating-point constants as IR spells them before release 23, and from then on.
#pragma once

#include "harness/support/Error.h"

#include "llvm/ADT/APFloat.h"

#include <optional>
#include <string>

namespace lanefuzz {

/// The format of "half", "double" and so on; null if Type is no floating-point type.
const llvm::fltSemantics *floatFormatOf(StringRef Type);

/// Reads "1.000980e+00", "0x1.8p3", "f0x3C01", "+inf", "-qnan", "+nan(0x1)" or "+snan(0x1)". A
/// decimal number is rounded to the nearest value.
std::optional<llvm::APFloat> readNewLiteral(StringRef Literal, const llvm::fltSemantics &Format);
/// "+inf", "-qnan" or else the bits, as in "f0x3C01".
std::string newLiteral(const llvm::APFloat &Value);

/// Reads "0xH3C01", or for a float or double the bits of a double, as in "0x7FF8000000000000".
std::optional<llvm::APFloat> readOldLiteral(StringRef Literal, const llvm::fltSemantics &Format);
std::string oldLiteral(const llvm::APFloat &Value);

} // namespace lanefuzz
