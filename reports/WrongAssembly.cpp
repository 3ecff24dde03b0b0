#include "reports/WrongAssembly.h"

#include "reports/SideBySide.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr StringRef Heading = "\nThe assembly:\n";

std::string wrongAssemblyText(StringRef Wrong, StringRef Right, StringRef RightOn) {
  std::vector<std::string> Lines = assemblyLines(Wrong);
  if (Lines.empty())
    return "";
  return Heading.str() + (Right.empty() ? llvm::join(Lines, "\n") + '\n'
                                        : sideBySide("wrong", Lines, ("right, on " + RightOn).str(),
                                                     assemblyLines(Right)));
}

StringRef wrongAssemblyIn(StringRef Log) { return Log.split(Heading).second; }

} // namespace lanefuzz
