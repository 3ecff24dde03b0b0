// The table of common families, and the table of architectures that programs can be made for.
#include "fuzz/aarch64/Tables.h"
#include "fuzz/gen/Builder.h"
#include "fuzz/gen/Generator.h"
#include "fuzz/riscv/Tables.h"
#include "fuzz/x86/Tables.h"

namespace lanefuzz {

static constexpr Family Common[] = {
    {"flow", 1, flowOperations, Numbers},
    {"mask", 22, maskOperations, Numbers},
    {"bf16", 12, bf16Operations, ShortFloats},
    {"int", 14, intOperations, Ints},
    {"float", 8, floatOperations, Floats},
    {"shuffle", 13, shuffleOperations, Numbers},
    {"memory", 4, memoryOperations, Numbers},
    {"tile", 2, tileOperations, Numbers},
    {"idiom", 30, idiomOperations, Ints},
    {"scalar", 14, scalarOperations, Ints, ProgramKind::Scalar},
    {"expression", 90, expressionOperations, Ints, ProgramKind::Expressions},
    {"call", 7, callOperations, Ints, ProgramKind::Scalar},
    {"loop", 2, loopOperations, Ints, ProgramKind::Unoptimized},
};

ArrayRef<Family> commonFamilies() { return Common; }

ArrayRef<const TargetTables *> allTargetTables() {
  static const TargetTables *const All[] = {&x86Tables(), &aarch64Tables(), &riscvTables()};
  return All;
}

const TargetTables *targetTablesFor(const Architecture &Arch) {
  for (const TargetTables *Tables : allTargetTables())
    if (&Tables->Arch == &Arch)
      return Tables;
  return nullptr;
}

std::vector<StringRef> familyNames() {
  std::vector<StringRef> Names;
  for (const Family &F : Common)
    Names.push_back(F.Name);
  for (const TargetTables *Tables : allTargetTables())
    for (const Family &F : Tables->Families)
      if (!llvm::is_contained(Names, F.Name))
        Names.push_back(F.Name);
  return Names;
}

} // namespace lanefuzz
