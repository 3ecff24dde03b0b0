// The CPUs and features of one backend of the LLVM that we link, and what each implies.
#pragma once

#include "harness/model/Target.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/SubtargetFeature.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefuzz {

/// Names that it does not know imply nothing. A feature is found with or without "experimental-",
/// which other releases may differ in.
class FeatureTable {
public:
  /// ResolveAlias, if given, returns the name that the tables have for a CPU.
  explicit FeatureTable(StringRef Triple, StringRef (*ResolveAlias)(StringRef) = nullptr);

  std::vector<StringRef> cpus() const;
  std::vector<StringRef> features() const;
  bool implies(StringRef Feature, StringRef Other) const;
  /// What llc switches on for Tgt and, if it is given, the function's attributes.
  llvm::StringSet<> enabled(const Target &Tgt, const llvm::Function *F, StringRef DefaultCPU) const;

private:
  struct Row {
    StringRef Name;
    unsigned Bit;
    /// Its own bit, and all that follow from it.
    llvm::FeatureBitset Implied;
  };
  const Row *find(StringRef Feature) const;
  llvm::FeatureBitset withImplied(llvm::FeatureBitset Bits) const;
  void apply(StringRef Signed, llvm::FeatureBitset &Bits) const;

  StringRef (*ResolveAlias)(StringRef);
  std::vector<Row> Rows;
  llvm::StringMap<size_t> RowsByName;
  llvm::StringMap<llvm::FeatureBitset> CPUs;
};

} // namespace lanefuzz
