#include "harness/model/Signature.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

std::string canonicalWording(StringRef Message) {
  std::string Result;
  for (char C : Message)
    if (llvm::isAlnum(C) || !llvm::isASCII(C) || StringRef("<>=&|+").contains(C))
      Result += llvm::toLower(C);
  return Result;
}

} // namespace lanefuzz
