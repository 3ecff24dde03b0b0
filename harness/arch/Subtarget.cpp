#include "harness/arch/Subtarget.h"

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

namespace lanefuzz {

std::unique_ptr<llvm::MCSubtargetInfo> subtarget(StringRef Name, StringRef CPU) {
  [[maybe_unused]] static const bool Initialized = [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
    return true;
  }();
  llvm::Triple Triple(llvm::Triple::normalize(Name.empty() ? DefaultTriple : Name));
  std::string Ignored;
  const llvm::Target *Found = llvm::TargetRegistry::lookupTarget(Triple, Ignored);
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      Found ? Found->createMCSubtargetInfo(Triple, CPU, "") : nullptr);
}

static bool hasFeatureNamed(const llvm::MCSubtargetInfo &Tables, StringRef Signed) {
  return llvm::any_of(Tables.getAllProcessorFeatures(),
                      [&](const auto &Row) { return Signed.drop_front() == Row.Key; });
}

bool backendKnows(StringRef Triple, const Target &Tgt) {
  std::unique_ptr<llvm::MCSubtargetInfo> Tables = subtarget(Triple);
  return Tables && (Tgt.CPU.empty() || Tables->isCPUStringValid(Tgt.CPU)) &&
         llvm::all_of(Tgt.Features, [&](StringRef Feature) {
           return Feature.starts_with("-") || hasFeatureNamed(*Tables, Feature);
         });
}

bool isImplied(const Target &Tgt, StringRef Feature) {
  if (!backendKnows(Tgt.Triple, Tgt))
    return false;
  std::unique_ptr<llvm::MCSubtargetInfo> Tables = subtarget(Tgt.Triple, Tgt.CPU);
  for (const std::string &Other : Tgt.Features)
    if (Other != Feature && hasFeatureNamed(*Tables, Other))
      Tables->ApplyFeatureFlag(Other);
  return hasFeatureNamed(*Tables, Feature) && Tables->checkFeatures(Feature);
}

void dropRedundantFeatures(Target &Tgt) {
  if (!backendKnows(Tgt.Triple, Tgt))
    return;
  std::unique_ptr<llvm::MCSubtargetInfo> Tables = subtarget(Tgt.Triple, Tgt.CPU);
  llvm::erase_if(Tgt.Features, [&](const std::string &Feature) {
    if (!hasFeatureNamed(*Tables, Feature))
      return true;
    llvm::FeatureBitset Before = Tables->getFeatureBits();
    return Tables->ApplyFeatureFlag(Feature) == Before && Feature[0] == '-';
  });
}

} // namespace lanefuzz
