#include "harness/arch/FeatureTable.h"

#include "harness/arch/Subtarget.h"

#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace lanefuzz {

using llvm::FeatureBitset;

static StringRef plainName(StringRef Feature) {
  Feature.consume_front("experimental-");
  return Feature;
}

FeatureTable::FeatureTable(StringRef Triple, StringRef (*ResolveAlias)(StringRef))
    : ResolveAlias(ResolveAlias) {
  std::unique_ptr<llvm::MCSubtargetInfo> Tables = subtarget(Triple);
  for (const llvm::SubtargetFeatureKV &Each : Tables->getAllProcessorFeatures()) {
    RowsByName[plainName(Each.Key)] = Rows.size();
    Rows.push_back({Each.Key, Each.Value, Each.Implies.getAsBitset() | FeatureBitset{Each.Value}});
  }
  for (const Row &Through : Rows) // Warshall's transitive closure.
    for (Row &Each : Rows)
      if (Each.Implied[Through.Bit])
        Each.Implied |= Through.Implied;
  for (const llvm::SubtargetSubTypeKV &Each : Tables->getAllProcessorDescriptions())
    CPUs[Each.Key] = withImplied(Each.Implies.getAsBitset() | Each.TuneImplies.getAsBitset());
}

FeatureBitset FeatureTable::withImplied(FeatureBitset Bits) const {
  for (const Row &Each : Rows)
    if (Bits[Each.Bit])
      Bits |= Each.Implied;
  return Bits;
}

const FeatureTable::Row *FeatureTable::find(StringRef Feature) const {
  auto Found = RowsByName.find(plainName(Feature));
  return Found == RowsByName.end() ? nullptr : &Rows[Found->second];
}

std::vector<StringRef> FeatureTable::cpus() const {
  std::vector<StringRef> Names(CPUs.keys().begin(), CPUs.keys().end());
  llvm::sort(Names);
  return Names;
}

std::vector<StringRef> FeatureTable::features() const {
  std::vector<StringRef> Names;
  Names.reserve(Rows.size());
  for (const Row &Each : Rows)
    Names.push_back(Each.Name);
  return Names;
}

bool FeatureTable::implies(StringRef Feature, StringRef Other) const {
  const Row *From = find(Feature), *To = find(Other);
  return From && To ? From->Implied[To->Bit] : Feature == Other;
}

void FeatureTable::apply(StringRef Signed, FeatureBitset &Bits) const {
  const Row *Named = find(Signed.drop_front());
  if (!Named)
    return;
  if (Signed.front() == '+')
    Bits |= Named->Implied;
  else if (Bits[Named->Bit])
    for (const Row &Each : Rows)
      if (Each.Implied[Named->Bit])
        Bits.reset(Each.Bit);
}

llvm::StringSet<> FeatureTable::enabled(const Target &Tgt, const llvm::Function *F,
                                        StringRef DefaultCPU) const {
  auto Attribute = [&](StringRef Name) {
    return F ? F->getFnAttribute(Name).getValueAsString() : StringRef();
  };
  StringRef CPU = Attribute("target-cpu").empty() ? StringRef(Tgt.CPU) : Attribute("target-cpu");
  if (ResolveAlias)
    CPU = ResolveAlias(CPU);
  auto Found = CPUs.find(CPU.empty() || CPU == "generic" ? DefaultCPU : CPU);
  if (Found == CPUs.end())
    return {};
  FeatureBitset Bits = Found->second;
  for (const std::string &Signed : splitFeatures(Attribute("target-features")))
    apply(Signed, Bits);
  for (const std::string &Signed : Tgt.Features)
    apply(Signed, Bits);
  llvm::StringSet<> Names;
  for (const Row &Each : Rows)
    if (Bits[Each.Bit])
      Names.insert(Each.Name);
  return Names;
}

} // namespace lanefuzz
