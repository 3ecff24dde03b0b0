#include "tools/GeneratorFlags.h"

#include "fuzz/gen/Generator.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/mlir/VectorPrograms.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

void declareGeneratorFlags(Flags &F, GeneratorOptions &Into) {
  auto AddTo = [](std::vector<std::string> &Names) {
    return [&Names](StringRef List) {
      for (StringRef Name : llvm::split(List, ','))
        if (!Name.trim().empty())
          Names.push_back(Name.trim().str());
      return Error::success();
    };
  };
  auto SetProfile = [&Into](StringRef Name) -> Error {
    if (Name != "ordinary" && Name != "all")
      return makeError("unknown profile '" + Name + "'; choose from ordinary, all");
    Into.OrdinaryOnly = Name == "ordinary";
    return Error::success();
  };
  auto SetSelector = [&Into](StringRef Name) -> Error {
    if (Name != "dag" && Name != "fast" && Name != "global")
      return makeError("unknown selector '" + Name + "'; choose from dag, fast, global");
    Into.ISel = Name == "dag" ? Selector::DAG : Name == "fast" ? Selector::Fast : Selector::Global;
    return Error::success();
  };
  auto AddFeatures = [&Into](StringRef List) {
    llvm::append_range(Into.Features, splitFeatures(List));
    return Error::success();
  };
  std::vector<StringRef> Architectures;
  for (const TargetTables *Tables : allTargetTables())
    Architectures.push_back(Tables->Name);
  std::string Choices = llvm::join(Architectures, ", ");
  auto SetArchitecture = [&Into, Choices](StringRef Name) -> Error {
    for (const TargetTables *Tables : allTargetTables())
      if (Tables->Name == Name) {
        Into.Triple = Tables->Triples[0].Name;
        return Error::success();
      }
    return makeError("unknown architecture '" + Name + "'; choose from " + Choices);
  };
  F.custom("--arch", "NAME", SetArchitecture,
           "The architecture, of " + Choices + " (default: the first)");
  F.custom("--family", "NAMES", AddTo(Into.Families),
           "Only these families of operations, of " + llvm::join(familyNames(), ", ") + ", " +
               MLIRFamily)
      .Repeats = true;
  F.custom("--profile", "NAME", SetProfile,
           "'ordinary' makes only what C, C++, Rust and the vectorizers emit, for real CPUs "
           "(default: all)");
  F.custom("--selector", "NAME", SetSelector,
           "The instruction selector: dag, fast or global (default: the one that llc would use)");
  F.custom("--exclude", "NAMES", AddTo(Into.Excluded),
           "Leave out these families, types, opcodes or intrinsics, or strictfp")
      .Repeats = true;
  F.custom("--mcpu", "CPUS", AddTo(Into.CPUs), "Only these processors (default: many)").Repeats =
      true;
  F.custom("--mattr", "FEATURES", AddFeatures, "Only these features, as for llc: +A,-B").Repeats =
      true;
}

} // namespace lanefuzz
