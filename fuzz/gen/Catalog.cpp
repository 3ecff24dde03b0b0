#include "fuzz/gen/Catalog.h"

#include "fuzz/mlir/VectorPrograms.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

Expected<Catalog> Catalog::create(const TargetTables &Tables, const GeneratorOptions &Options) {
  std::vector<StringRef> Known;
  for (const Family &F : llvm::concat<const Family>(commonFamilies(), Tables.Families))
    Known.push_back(F.Name);
  for (const std::string &Name : Options.Families)
    if (!llvm::is_contained(Known, Name))
      return makeError(
          "unknown family '" + Name + "'" +
          (llvm::is_contained(familyNames(), Name) ? " for --arch " + Tables.Name.str() : "") +
          "; choose from " + llvm::join(Known, ", ") + ", " + MLIRFamily);

  Catalog All;
  for (const Family &F : llvm::concat<const Family>(commonFamilies(), Tables.Families)) {
    Entry &Added = All.Families.emplace_back(Entry{.Info = F, .Weight = double(F.Weight)});
    bool Excluded = llvm::is_contained(Options.Excluded, F.Name);
    Added.InUse =
        !Excluded && (Options.Families.empty() || llvm::is_contained(Options.Families, F.Name));
    std::vector<Operation> Rows = Excluded ? std::vector<Operation>() : F.Table();
    for (const FamilyExtension &More : Tables.Extensions)
      if (More.Family == F.Name && !Excluded) {
        Added.FavoredFeatures = More.FavoredFeatures;
        if (More.Operations)
          llvm::append_range(Rows, More.Operations());
      }
    for (const Operation &Row : Rows) {
      Added.WeightedRows.insert(Added.WeightedRows.end(), Row.Weight, All.Rows.size());
      All.Rows.push_back(Row);
      All.Names.push_back({F.Name, Row.Name});
    }
  }
  if (llvm::none_of(All.Families, [](const Entry &F) { return F.InUse; }))
    return makeError("--family and --exclude leave no family to make programs from");
  return All;
}

void Catalog::emphasize(ArrayRef<double> Factors) {
  constexpr double CopiesPerWeight = 8;
  unsigned Index = 0;
  for (Entry &F : Families) {
    double Unscaled = 0;
    F.WeightedRows.clear();
    for (; Index < Rows.size() && Names[Index].Family == F.Info.Name; ++Index) {
      double Copies = Rows[Index].Weight * CopiesPerWeight;
      Unscaled += Copies;
      F.WeightedRows.insert(F.WeightedRows.end(), std::ceil(Copies * Factors[Index]), Index);
    }
    // Expressions soon reach no new block, and go on finding miscompiles in the old ones.
    if (F.InUse && F.Info.Kind != ProgramKind::Expressions)
      F.Weight = F.Info.Weight * F.WeightedRows.size() / Unscaled;
  }
}

const Catalog::Entry &Catalog::drawFamily(Random &R,
                                          llvm::function_ref<bool(ProgramKind)> Prefer) const {
  const Entry *Preferred = R.pickWeighted(
      Families, [&](const Entry &F) { return F.InUse && Prefer(F.Info.Kind) ? F.Weight : 0; });
  return Preferred ? *Preferred
                   : *R.pickWeighted(Families, [](const Entry &F) { return F.InUse * F.Weight; });
}

const Catalog::Entry &Catalog::drawMixableFamily(Random &R) const {
  return drawFamily(R, [](ProgramKind Kind) {
    return Kind != ProgramKind::Unoptimized && Kind != ProgramKind::Expressions;
  });
}

OperationPicker::OperationPicker(const Catalog &All, const Catalog::Entry &MainFamily, Random &R)
    : All(All), MainFamily(MainFamily) {
  if (MainFamily.Info.Kind == ProgramKind::Expressions) {
    MainShare = R.pick({100, 94, 94, 70});
  } else if (MainFamily.Info.Kind != ProgramKind::Unoptimized) {
    MainShare =
        MainFamily.Info.Kind == ProgramKind::Scalar ? R.pick({75, 100}) : R.pick({25, 50, 50, 90});
    FlowShare = All.flowFamily().WeightedRows.empty() ? 0 : R.pick({0, 0, 6, 16});
  }
  drawSubset(R);
}

void OperationPicker::drawSubset(Random &R) {
  Subset.clear();
  for (unsigned Left = R.between(3, 14); Left; --Left)
    Subset.push_back(drawAny(R));
}

unsigned OperationPicker::drawAny(Random &R) const {
  return R.pick((R.percent(MainShare) ? MainFamily : All.drawMixableFamily(R)).WeightedRows);
}

unsigned OperationPicker::draw(Random &R) const {
  if (R.percent(FlowShare))
    return R.pick(All.flowFamily().WeightedRows);
  return R.percent(75) ? R.pick(Subset) : drawAny(R);
}

} // namespace lanefuzz
