#include "harness/aarch64/AArch64.h"

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

namespace lanefuzz {
namespace {

constexpr StringRef PlainCPUs[] = {"",         "neoverse-n1", "neoverse-v1", "neoverse-v2",
                                   "apple-m1", "cortex-a510", "a64fx"};

constexpr StringRef CommonCPUs[] = {"cortex-a53",  "cortex-a72",  "neoverse-n1", "apple-m1",
                                    "apple-m2",    "apple-m4",    "neoverse-v1", "neoverse-n2",
                                    "neoverse-v2", "cortex-a510", "cortex-x4",   "a64fx"};

constexpr StringRef CommonSets[] = {"",
                                    "fullfp16",
                                    "dotprod",
                                    "bf16",
                                    "dotprod,i8mm",
                                    "sve",
                                    "sve,bf16",
                                    "sve,i8mm",
                                    "sve2",
                                    "sve2,bf16",
                                    "cssc",
                                    "sve2p1",
                                    "sve2,bf16,dotprod,i8mm"};

constexpr IntrinsicNeeds Intrinsics[] = {
    {"neon.sdot neon.udot", "dotprod"},
    {"neon.usdot neon.smmla neon.ummla neon.usmmla", "i8mm"},
    {"neon.bfdot neon.bfmmla neon.bfmlal neon.bfcvt", "bf16"},
    {"neon.fmlal neon.fmlsl", "fp16fml"},
    {"neon.sqrdmlah neon.sqrdmlsh", "rdm"},
    {"sve.usdot sve.sudot", "sve,i8mm|sme,i8mm"},
    {"sve.smmla sve.ummla sve.usmmla", "sve,i8mm"},
    {"sve.bfmmla", "sve,bf16"},
    {"sve.bfdot sve.bfmlal sve.fcvt.bf16 sve.fcvtnt.bf16", "sve,bf16|sme"},
    {"sve.sqadd.x sve.uqadd.x sve.sqsub.x sve.uqsub.x", "sve|sme"},
    {"sve.shadd sve.uhadd sve.srhadd sve.urhadd sve.shsub sve.uhsub sve.sqdmulh sve.sqrdmulh "
     "sve.sqadd sve.uqadd sve.sqsub sve.uqsub sve.smull sve.umull sve.fmlalb sve.fmlalt "
     "sve.bsl sve.eor3 sve.bcax sve.match",
     "sve2|sme"},
    {"sve.", "sve|sme"},
};

constexpr IntrinsicNode Nodes[] = {
    {"SDOT", "neon.sdot"}, {"UDOT", "neon.udot"}, {"USDOT", "neon.usdot"}};

class AArch64Architecture final : public ScalableArchitecture {
public:
  StringRef name() const override { return "AArch64"; }
  bool handles(const llvm::Triple &Triple) const override {
    return Triple.getArch() == llvm::Triple::aarch64;
  }
  StringRef defaultTriple() const override { return "aarch64-unknown-linux-gnu"; }
  ArrayRef<StringRef> commonCPUs() const override { return CommonCPUs; }
  ArrayRef<StringRef> plainCPUs() const override { return PlainCPUs; }

  TargetRarity rarity(const Target &Tgt) const override {
    llvm::StringSet<> On = enabledFeatures(Tgt, LLVM_VERSION_MAJOR, nullptr);
    return {On.contains("sve2p1") ? "SVE2.1" : "", !On.empty() && !On.contains("neon")};
  }

  unsigned bitsPerVScale() const override { return 128; }
  StringRef missingForScalable(const llvm::Type &, const llvm::StringSet<> &On) const override {
    return On.contains("sve") || On.contains("sme") ? "" : "sve";
  }

  StringRef intrinsicPrefix() const override { return "llvm.aarch64."; }
  const interp::TargetModels *models() const override { return &aarch64Models(); }
  StringRef nodePrefix() const override { return "AArch64ISD::"; }

  std::optional<std::string> whyNotRunnable(const llvm::Triple &Triple,
                                            const llvm::StringSet<> &Features) const override {
    if (!Triple.isOSBinFormatELF() || Triple.getEnvironment() == llvm::Triple::GNUILP32)
      return Architecture::whyNotRunnable(Triple, Features);
    if (Features.empty())
      return "the features of this CPU are not known";
    if (!Features.contains("fp-armv8"))
      return "without fp-armv8, the code does not follow the runtime library's ABI";
    return std::nullopt;
  }

  std::vector<std::string> missingOn(const llvm::StringSet<> &Machine, const Target &Tgt,
                                     const llvm::Function *F,
                                     std::optional<StringRef> Object) const override {
    std::vector<std::string> Missing = ScalableArchitecture::missingOn(Machine, Tgt, F, Object);
    // A run starts outside streaming mode and without ZA, and its caller asks for neither.
    auto UsesSME = [](const llvm::Function &Each) {
      return llvm::any_of(Each.getAttributes().getFnAttrs(), [](llvm::Attribute A) {
        return A.isStringAttribute() && A.getKindAsString().starts_with("aarch64_");
      });
    };
    if ((F && llvm::any_of(*F->getParent(), UsesSME)) ||
        llvm::any_of(Tgt.Flags, [](StringRef Flag) { return Flag == "-force-streaming"; }))
      Missing.emplace_back("streaming mode");
    return Missing;
  }

  const Emulation *emulation() const override { return &aarch64Emulation(); }
  StringRef assemblerFeatures() const override { return "+all"; }
  std::vector<std::string> entryAssembly(const EntryRoutine &Routine,
                                         const llvm::StringSet<> &Features) const override {
    return aarch64EntryAssembly(Routine, Features);
  }

private:
  const FeatureTable &table() const override {
    static const FeatureTable Table(defaultTriple(), llvm::AArch64::resolveCPUAlias);
    return Table;
  }
  StringRef defaultCPU(const llvm::Triple &) const override { return "generic"; }
  ArrayRef<StringRef> commonFeatureSets() const override { return CommonSets; }
  bool isVectorFeature(StringRef Name) const override {
    return Name.starts_with("sve") ||
           llvm::is_contained({"neon", "fullfp16", "fp16fml", "dotprod", "i8mm", "bf16", "rdm",
                               "sha3", "complxnum"},
                              Name);
  }
  ArrayRef<IntrinsicNeeds> intrinsicNeeds() const override { return Intrinsics; }
  ArrayRef<IntrinsicNode> intrinsicNodes() const override { return Nodes; }
};

} // namespace

const ScalableArchitecture &aarch64Architecture() {
  static const AArch64Architecture Instance;
  return Instance;
}

} // namespace lanefuzz
