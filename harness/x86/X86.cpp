#include "harness/x86/X86.h"

#include "harness/interp/Divergence.h"
#include "harness/x86/Features.h"
#include "harness/x86/Intrinsics.h"

namespace lanefuzz {
namespace {

constexpr StringRef PlainCPUs[] = {"",       "x86-64-v3",      "x86-64-v4",      "haswell",
                                   "knl",    "skylake-avx512", "icelake-server", "znver3",
                                   "znver4", "sapphirerapids", "diamondrapids"};

constexpr StringRef CommonCPUs[] = {
    "x86-64",        "x86-64-v2", "x86-64-v3", "x86-64-v4",      "sandybridge",    "haswell",
    "skylake",       "alderlake", "arrowlake", "skylake-avx512", "icelake-server", "sapphirerapids",
    "diamondrapids", "znver2",    "znver3",    "znver4",         "znver5"};

constexpr ScrubRule ScrubRules[] = {
    // A shuffle or a constant is clearer in the comment that decodes it.
    {R"(^(\w+) [^#]+#+ ((?:[xyz]mm\d+|mem)(?: \{%k\d\}(?: \{z\})?)? = .*)$)", R"(\1 {{.*#+}} \2)"},
    {R"(-?\d+\(%([er])[sb]p\)(.*(?:Spill|Reload))$)", R"({{[-0-9]+}}(%\1{{[sb]}}p)\2)"},
    {R"(\d+\(%([er]sp)\))", R"({{[0-9]+}}(%\1))"},
    {R"(\.?LCPI\d+_\d+)", R"({{\\.?LCPI[0-9]+_[0-9]+}})"},
};

class X86Architecture final : public Architecture {
public:
  StringRef name() const override { return "X86"; }
  bool handles(const llvm::Triple &Triple) const override { return Triple.isX86(); }
  StringRef defaultTriple() const override { return DefaultTriple; }

  std::vector<StringRef> knownCPUs() const override { return x86CPUs(); }
  ArrayRef<StringRef> commonCPUs() const override { return CommonCPUs; }
  std::vector<StringRef> knownFeatures() const override { return x86FeatureNames(); }
  llvm::StringSet<> enabledFeatures(const Target &Tgt, unsigned Major,
                                    const llvm::Function *F) const override {
    return enabledX86Features(Tgt, Major, F);
  }
  bool featureImplies(StringRef Feature, StringRef Other) const override {
    return lanefuzz::featureImplies(Feature, Other);
  }

  TargetRarity rarity(const Target &Tgt) const override {
    llvm::StringSet<> On = enabledX86Features(Tgt, LLVM_VERSION_MAJOR, nullptr);
    auto IsAVX10 = [](StringRef Feature) { return Feature.contains("avx10"); };
    bool HasAVX10 = llvm::any_of(On.keys(), IsAVX10) || llvm::any_of(Tgt.Features, IsAVX10);
    return {HasAVX10 ? "AVX10" : "",
            On.contains("avx512f") && (!On.contains("avx512vl") || !On.contains("avx512bw") ||
                                       (On.contains("avxvnni") && !On.contains("avx512vnni")))};
  }

  ArrayRef<StringRef> plainCPUs() const override { return PlainCPUs; }
  void simplifyFeatures(Target &Tgt, unsigned Major,
                        llvm::function_ref<bool()> Accept) const override {
    simplifyX86Features(Tgt, Major, Accept);
  }
  void lowerFeature(Target &Tgt, StringRef Feature, unsigned Major) const override {
    lowerX86Feature(Tgt, Feature, Major);
  }

  StringRef intrinsicPrefix() const override { return "llvm.x86."; }
  bool knowsEveryIntrinsic() const override { return true; }
  std::optional<Misuse> findMisuse(const llvm::Module &M, const Target &Tgt,
                                   unsigned Major) const override {
    return findX86Misuse(M, Tgt, Major);
  }

  bool canCall(llvm::Intrinsic::ID ID, const llvm::Function &F, const llvm::StringSet<> &Features,
               unsigned Major) const override {
    const X86Intrinsic *Row = findX86Intrinsic(ID);
    return !Row || lanefuzz::canCall(*Row, F, Features, Major);
  }

  ArrayRef<uint8_t> legalImmediates(llvm::Intrinsic::ID ID, unsigned Operand,
                                    const llvm::StringSet<> &Features) const override {
    const X86Intrinsic *Row = findX86Intrinsic(ID);
    if (!Row || Row->role(Operand) == OperandRole::Scale)
      return {};
    return legalValues(Row->role(Operand), Features);
  }

  std::vector<std::string> missingFeatures(StringRef Intrinsic, const llvm::StringSet<> &Features,
                                           unsigned Major) const override {
    const X86Intrinsic *Row = findX86Intrinsic(Intrinsic);
    if (!Row)
      return {};
    std::vector<std::string> Missing = lanefuzz::missingFeatures(*Row, Features, Major);
    // These two follow from the CPU and the triple, and users do not set them.
    llvm::erase_if(Missing,
                   [](StringRef Name) { return Name == "evex512" || Name == "64bit-mode"; });
    return Missing;
  }

  /// The forms of one intrinsic differ only in a last number and a letter or two before it.
  StringRef intrinsicStem(StringRef Name) const override {
    Name = Name.rtrim("0123456789.");
    auto [Stem, Element] = Name.rsplit('.');
    Name = Element.size() <= 2 ? Stem : Name;
    return Name.ends_with(".vfmadd") ? "llvm.fma" : Name;
  }

  const interp::TargetModels *models() const override { return &x86Models(); }

  StringRef nodePrefix() const override { return "X86ISD::"; }
  std::optional<NodeOrigin> findNodeOrigin(StringRef Node, StringRef Type) const override {
    return findX86NodeOrigin(Node, Type);
  }

  ConditionUse conditionUse(StringRef Node) const override {
    Node.consume_front(nodePrefix());
    if (llvm::is_contained({"CMP", "TEST", "BRCOND"}, Node))
      return ConditionUse::Tests;
    return llvm::is_contained({"XOR", "AND", "OR", "SUB"}, Node) ? ConditionUse::SetsFlags
                                                                 : ConditionUse::None;
  }

  std::optional<std::string> whyNotRunnable(const llvm::Triple &Triple,
                                            const llvm::StringSet<> &Features) const override {
    if (!Triple.isX86_64() || !Triple.isOSBinFormatELF() || Triple.isX32() ||
        Triple.isOSWindows() || Triple.isUEFI())
      return Architecture::whyNotRunnable(Triple, Features);
    if (Features.empty())
      return "the features of this CPU are not known";
    if (!Features.contains("sse2") || !Features.contains("x87") || Features.contains("soft-float"))
      return "without SSE2 and x87, the code does not follow the runtime library's ABI";
    return std::nullopt;
  }
  std::vector<std::string> missingOn(const llvm::StringSet<> &Machine, const Target &Tgt,
                                     const llvm::Function *F,
                                     std::optional<StringRef> Object) const override {
    return missingX86Features(Machine, Tgt, F, Object);
  }
  std::vector<std::string> vectorFeatures(const llvm::StringSet<> &Features) const override {
    return x86VectorFeatures(Features);
  }
  std::vector<std::string> featuresOffForRunning(const Target &Tgt) const override {
    llvm::StringSet<> Enabled = enabledX86Features(Tgt, LLVM_VERSION_MAJOR, nullptr);
    std::vector<std::string> Off;
    for (StringRef Name : APXFeatures)
      if (Enabled.contains(Name))
        Off.push_back(("-" + Name).str());
    return Off;
  }

  unsigned divergencesIn(StringRef Object, const llvm::StringSet<> &Features) const override {
    using namespace interp;
    DivergenceSet Set = ConversionRoundsTwice | HalfFmaRoundsTwice | BfloatFmaRoundsTwice |
                        MoveQuietsNaN | ExcessPrecision;
    if (Features.contains("avx512bf16") || Features.contains("avxneconvert") ||
        Features.contains("avx10.2"))
      Set |= BfloatFlush;
    if (Object.contains("fbf2")) // It calls __truncsfbf2 or __truncdfbf2.
      Set |= StrictBfloatCall;
    return Set;
  }

  ArrayRef<ScrubRule> scrubRules() const override { return ScrubRules; }
  std::vector<std::string> entryAssembly(const EntryRoutine &Routine,
                                         const llvm::StringSet<> &Features) const override {
    return x86EntryAssembly(Routine, Features);
  }
};

} // namespace

const Architecture &x86Architecture() {
  static const X86Architecture Instance;
  return Instance;
}

} // namespace lanefuzz
