#include "harness/riscv/RISCV.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {
namespace {

constexpr StringRef PlainCPUs[] = {"", "sifive-u74", "sifive-p670", "spacemit-x60", "sifive-x280"};

constexpr StringRef CommonCPUs[] = {"sifive-u74",  "sifive-p550", "spacemit-x60",
                                    "sifive-x280", "sifive-p670", "sifive-p870"};

constexpr StringRef CommonSets[] = {"",
                                    "m,d",
                                    "m,d,zbb",
                                    "v",
                                    "m,v",
                                    "v,zvfhmin",
                                    "v,zvfbfmin",
                                    "v,zvfh",
                                    "v,zvbb",
                                    "v,zvl256b",
                                    "m,v,zba,zbb,zbs,zvbb",
                                    "m,v,zvfh,zvfbfmin"};

constexpr IntrinsicNeeds Intrinsics[] = {
    {"vfwmaccbf16", "zvfbfwma"},
    {"vfwcvtbf16 vfncvtbf16", "zvfbfmin"},
    {"vandn vbrev8 vrev8 vrol vror", "zvkb"},
    {"vbrev vclz vctz vcpopv vwsll", "zvbb"},
    {"vclmul", "zvbc"},
    {"v", "zve32x"},
};

/// The starts of the names of extensions whose instructions the backend chooses by itself, and that
/// Emulation::Features has no probe for.
constexpr StringRef NotEmulated[] = {"x", "experimental-", "zfinx", "zcmp", "zcmt", "zilsd"};

class RISCVArchitecture final : public ScalableArchitecture {
public:
  StringRef name() const override { return "RISCV"; }
  bool handles(const llvm::Triple &Triple) const override { return Triple.isRISCV(); }
  StringRef defaultTriple() const override { return "riscv64-unknown-linux-gnu"; }
  ArrayRef<StringRef> commonCPUs() const override { return CommonCPUs; }
  ArrayRef<StringRef> plainCPUs() const override { return PlainCPUs; }

  TargetRarity rarity(const Target &Tgt) const override {
    llvm::StringSet<> On = enabledFeatures(Tgt, LLVM_VERSION_MAJOR, nullptr);
    return {"", On.contains("zve32x") && !On.contains("v")};
  }

  unsigned bitsPerVScale() const override { return 64; }
  StringRef missingForScalable(const llvm::Type &Element,
                               const llvm::StringSet<> &On) const override {
    StringRef Needed = Element.isHalfTy()        ? "zvfhmin"
                       : Element.isBFloatTy()    ? "zvfbfmin"
                       : Element.isFloatTy()     ? "zve32f"
                       : Element.isDoubleTy()    ? "zve64d"
                       : Element.isIntegerTy(64) ? "zve64x"
                                                 : "zve32x";
    if (On.contains(Needed)) // LLVM has no vscale for registers of 32 bits.
      return On.contains("zvl64b") ? "" : "zvl64b";
    return Needed.starts_with("zve") || !On.contains("zve32x") ? "v" : Needed;
  }

  std::optional<Misuse> findMisuse(const llvm::Module &M, const Target &Tgt,
                                   unsigned Major) const override {
    for (const llvm::Function &F : M) {
      llvm::Attribute Range = F.getFnAttribute(llvm::Attribute::VScaleRange);
      if (F.isDeclaration() || !Range.isValid())
        continue;
      std::string Longer =
          "zvl" + std::to_string(2 * 64 * uint64_t(Range.getVScaleRangeMin())) + "b";
      if (enabledFeatures(Tgt, Major, &F).contains(Longer))
        return Misuse{Misuse::MissingFeature, "the vscale_range of @" + F.getName().str() +
                                                  " allows shorter vectors than " + Longer +
                                                  " does"};
    }
    return ScalableArchitecture::findMisuse(M, Tgt, Major);
  }

  StringRef intrinsicPrefix() const override { return "llvm.riscv."; }
  const interp::TargetModels *models() const override { return &riscvModels(); }
  StringRef nodePrefix() const override { return "RISCVISD::"; }

  std::optional<std::string> whyNotRunnable(const llvm::Triple &Triple,
                                            const llvm::StringSet<> &Features) const override {
    if (Triple.getArch() != llvm::Triple::riscv64 || !Triple.isOSBinFormatELF())
      return Architecture::whyNotRunnable(Triple, Features);
    if (Features.empty())
      return "the features of this CPU are not known";
    if (!Features.contains("d") || Features.contains("e"))
      return "without -mattr=+d, the code does not follow the runtime library's ABI";
    return std::nullopt;
  }

  std::vector<std::string> missingOn(const llvm::StringSet<> &Machine, const Target &Tgt,
                                     const llvm::Function *F,
                                     std::optional<StringRef> Object) const override {
    std::vector<std::string> Missing = ScalableArchitecture::missingOn(Machine, Tgt, F, Object);
    llvm::StringSet<> On = enabledFeatures(Tgt, LLVM_VERSION_MAJOR, F);
    for (StringRef Name : On.keys())
      // These vendors' instructions come only from intrinsics.
      if (!Name.starts_with("xsf") && !Name.starts_with("xsmt") &&
          llvm::any_of(NotEmulated, [&](StringRef Start) { return Name.starts_with(Start); }))
        Missing.push_back(Name.str());
    StringRef ABI = "lp64d";
    if (const auto *Stated = llvm::dyn_cast_if_present<llvm::MDString>(
            F ? F->getParent()->getModuleFlag("target-abi") : nullptr))
      ABI = Stated->getString();
    for (StringRef Flag : Tgt.Flags)
      if (Flag.consume_front("-target-abi="))
        ABI = Flag;
    if (ABI != "lp64d")
      Missing.push_back("a runtime library for " + ABI.str());
    llvm::sort(Missing);
    return Missing;
  }

  const Emulation *emulation() const override { return &riscvEmulation(); }
  StringRef assemblerFeatures() const override {
    return "+m,+a,+c,+v,+zba,+zbb,+zbc,+zbs,+zbkb,+zcb,+zfa,+zfh,+zfbfmin,+zicond,+zvbb,+zvbc,"
           "+zvfh,+zvfbfwma";
  }
  std::vector<std::string> entryAssembly(const EntryRoutine &Routine,
                                         const llvm::StringSet<> &Features) const override {
    return riscvEntryAssembly(Routine, Features);
  }

private:
  const FeatureTable &table() const override {
    static const FeatureTable Table(defaultTriple());
    return Table;
  }
  StringRef defaultCPU(const llvm::Triple &Triple) const override {
    return Triple.isArch64Bit() ? "generic-rv64" : "generic-rv32";
  }
  ArrayRef<StringRef> commonFeatureSets() const override { return CommonSets; }
  bool isVectorFeature(StringRef Name) const override {
    return Name == "v" || Name.starts_with("zv");
  }
  ArrayRef<IntrinsicNeeds> intrinsicNeeds() const override { return Intrinsics; }
};

} // namespace

const ScalableArchitecture &riscvArchitecture() {
  static const RISCVArchitecture Instance;
  return Instance;
}

} // namespace lanefuzz
