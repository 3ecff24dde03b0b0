// What the front ends share inside this folder.
#pragma once

#include "harness/frontend/FrontEnd.h"

namespace lanefuzz {

std::unique_ptr<FrontEnd> makeClang(Source Program, const FrontEndOptions &Options);
std::unique_ptr<FrontEnd> makeRustc(Source Program, const FrontEndOptions &Options);

/// The prerequisites in the first rule of a dependency file in make's format.
std::vector<std::string> prerequisites(StringRef Rules);

/// The first line of a compiler's log that reports an error, or else its first line.
std::string firstError(StringRef Log);

} // namespace lanefuzz
