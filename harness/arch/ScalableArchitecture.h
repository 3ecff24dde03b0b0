// What AArch64 and RISC-V have in common: features that LLVM's own tables describe well, scalable
// vectors, and code that runs under QEMU. Each fills in a few tables.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/arch/Emulation.h"
#include "harness/arch/FeatureTable.h"

namespace lanefuzz {

struct IntrinsicNeeds {
  /// The starts of names after the architecture's prefix. Spaces part them.
  StringRef Names;
  /// Features, as in NodeOrigin::Needs.
  StringRef Needs;
};

/// A SelectionDAG node that an intrinsic becomes. Both are without their prefixes.
struct IntrinsicNode {
  StringRef Node, Intrinsic;
};

class ScalableArchitecture : public Architecture {
public:
  std::vector<StringRef> knownCPUs() const override { return table().cpus(); }
  std::vector<StringRef> knownFeatures() const override { return table().features(); }
  llvm::StringSet<> enabledFeatures(const Target &Tgt, unsigned Major,
                                    const llvm::Function *F) const override;
  bool featureImplies(StringRef Feature, StringRef Other) const override {
    return table().implies(Feature, Other);
  }
  void simplifyFeatures(Target &Tgt, unsigned Major,
                        llvm::function_ref<bool()> Accept) const override;
  void lowerFeature(Target &Tgt, StringRef Feature, unsigned Major) const override;

  std::optional<Misuse> findMisuse(const llvm::Module &M, const Target &Tgt,
                                   unsigned Major) const override;
  bool canCall(llvm::Intrinsic::ID ID, const llvm::Function &F, const llvm::StringSet<> &Features,
               unsigned Major) const override;
  std::vector<std::string> missingFeatures(StringRef Intrinsic, const llvm::StringSet<> &Features,
                                           unsigned Major) const override;
  std::optional<NodeOrigin> findNodeOrigin(StringRef Node, StringRef Type) const override;

  std::vector<std::string> missingOn(const llvm::StringSet<> &Machine, const Target &Tgt,
                                     const llvm::Function *F,
                                     std::optional<StringRef> Object) const override;
  std::vector<std::string> vectorFeatures(const llvm::StringSet<> &Features) const override;

  /// Narrows Allowed to what the function's vscale_range, or else the two llc flags, promise.
  VectorLengths promisedLengths(VectorLengths Allowed, const Target &Tgt, const llvm::Function *F,
                                StringRef FlagStem) const;

protected:
  virtual const FeatureTable &table() const = 0;
  virtual StringRef defaultCPU(const llvm::Triple &Triple) const = 0;
  /// The feature sets that most failures come down to, smallest first.
  virtual ArrayRef<StringRef> commonFeatureSets() const = 0;
  virtual bool isVectorFeature(StringRef Name) const = 0;
  /// The first row that fits an intrinsic counts.
  virtual ArrayRef<IntrinsicNeeds> intrinsicNeeds() const = 0;
  virtual ArrayRef<IntrinsicNode> intrinsicNodes() const { return {}; }

private:
  StringRef needsOf(StringRef Intrinsic) const;
  /// Makes the features On the whole target.
  void useFeatures(Target &Tgt, const llvm::StringSet<> &On) const;
};

} // namespace lanefuzz
