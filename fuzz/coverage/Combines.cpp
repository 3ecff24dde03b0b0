#include "fuzz/coverage/Combines.h"

namespace lanefuzz {

std::vector<LibraryFunction> findCombines(const FunctionMap &Map, const Architecture &Arch) {
  auto IsOurs = [&](StringRef Place) {
    return Place.starts_with(Arch.name()) || Place.starts_with("DAGCombiner") ||
           Place.starts_with("TargetLowering");
  };
  std::vector<LibraryFunction> Found;
  for (const LibraryFunction &F : Map.functions()) {
    // Demangling every symbol would take a second, and this rules out nearly all.
    StringRef Symbol = F.Symbol;
    if (!IsOurs(F.Source) && !Symbol.contains("TargetLowering") && !Symbol.contains("DAGCombiner"))
      continue;
    std::string Name = F.name();
    if (IsOurs(StringRef(Name).contains("::") ? Name : F.Source) && isCombineOrLowering(F))
      Found.push_back(F);
  }
  return Found;
}

} // namespace lanefuzz
