// The feature lists that the reducer tries in place of a CPU.
#include "harness/x86/Features.h"
#include "harness/x86/X86.h"

namespace lanefuzz {

/// The feature sets that most failures come down to, smallest first.
static constexpr StringRef CommonSets[] = {"",
                                           "sse4.1",
                                           "avx",
                                           "avx2",
                                           "avx512f",
                                           "avx512vl",
                                           "avx512bw",
                                           "avx512dq",
                                           "avx512bw,avx512vl",
                                           "avx512dq,avx512vl",
                                           "avx512bf16,avx512vl",
                                           "avx512fp16,avx512vl",
                                           "avx512bw,avx512dq,avx512vl",
                                           "avx10.2-512"};

/// The shortest -mattr list that gives a default CPU the features On.
static std::vector<std::string> spell(const llvm::StringSet<> &On, const Target &Tgt,
                                      unsigned Major) {
  llvm::StringSet<> Given = enabledFeatures({.Triple = Tgt.Triple}, Major);
  std::vector<std::string> Features;
  for (StringRef Name : On.keys()) {
    auto Implies = [&](StringRef Other) { return Other != Name && featureImplies(Other, Name); };
    if (!Given.contains(Name) && Name != "evex512" && llvm::none_of(On.keys(), Implies))
      Features.push_back("+" + Name.str());
  }
  llvm::sort(Features);
  return Features;
}

/// Makes Features the whole target, with 512-bit registers if it had them.
static void useFeatures(Target &Tgt, unsigned Major, std::vector<std::string> Features) {
  bool WasWide = enabledFeatures(Tgt, Major).contains("evex512");
  Tgt.CPU.clear();
  Tgt.Features = std::move(Features);
  llvm::StringSet<> On = enabledFeatures(Tgt, Major);
  if (On.contains("avx512f") && On.contains("evex512") != WasWide)
    Tgt.Features.emplace_back(WasWide ? "+evex512" : "-evex512");
}

void simplifyX86Features(Target &Tgt, unsigned Major, llvm::function_ref<bool()> Accept) {
  llvm::StringSet<> On = enabledFeatures(Tgt, Major);
  auto IsOn = [&](StringRef Feature) { return On.contains(Feature.drop_front()); };
  for (StringRef Set : CommonSets)
    if (llvm::all_of(splitFeatures(Set), IsOn) && Accept())
      return useFeatures(Tgt, Major, splitFeatures(Set));
  if (Tgt.CPU.empty())
    return;
  // Next come the CPU's vector features alone, and then all of its features. The reducer can drop
  // those one at a time, which it cannot do with a CPU.
  if (Accept()) {
    llvm::StringSet<> Vector;
    for (StringRef Name : On.keys())
      if (Name.starts_with("avx") ||
          llvm::is_contained({"f16c", "fma", "gfni", "xop", "prefer-256-bit"}, Name))
        Vector.insert(Name);
    return useFeatures(Tgt, Major, spell(Vector, Tgt, Major));
  }
  if (Accept())
    useFeatures(Tgt, Major, spell(On, Tgt, Major));
}

void lowerX86Feature(Target &Tgt, StringRef Feature, unsigned Major) {
  llvm::StringSet<> On = enabledFeatures(Tgt, Major);
  On.erase(Feature);
  if (Feature.consume_back("-512")) // avx10.2-512 is a second name of avx10.2.
    On.erase(Feature);
  useFeatures(Tgt, Major, spell(On, Tgt, Major));
}

} // namespace lanefuzz
