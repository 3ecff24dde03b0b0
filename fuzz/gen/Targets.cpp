#include "fuzz/gen/Targets.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Executors.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

namespace {

struct ProcessorRow {
  const char *CPU;
  const char *Features;
  double Weight;
};

struct TripleRow {
  const char *Name;
  double Weight;
};

} // namespace

/// A row that a release does not know is left out.
static constexpr ProcessorRow Processors[] = {
    {"znver4", "", 20},
    {"znver5", "", 2},
    {"skylake-avx512", "", 7},
    {"cascadelake", "", 1.5},
    {"cooperlake", "", 2},
    {"icelake-server", "", 3},
    {"tigerlake", "", 1},
    {"sapphirerapids", "", 7},
    {"graniterapids", "", 1},
    {"diamondrapids", "", 8},
    {"novalake", "", 1},
    {"x86-64-v4", "", 2},
    {"knl", "", 3},
    {"haswell", "", 3},
    {"skylake", "", 1},
    {"znver1", "", 0.5},
    {"znver3", "", 2},
    {"x86-64-v3", "", 1},
    {"alderlake", "", 2},
    {"arrowlake-s", "", 2},
    {"sierraforest", "", 1},
    {"sandybridge", "", 1},
    {"btver2", "", 0.4},
    {"bdver2", "", 0.5},
    {"bdver4", "", 0.3},
    {"tremont", "", 0.4},
    {"x86-64-v2", "", 0.8},
    {"core2", "", 0.3},
    {"x86-64", "", 0.8},
    // Sets that no processor has, which -mattr and target attributes ask for all the same.
    {"", "+avx512f", 2},
    {"", "+avx512vl", 2},
    {"", "+avx512bw", 2},
    {"", "+avx512dq", 1},
    {"", "+avx512vl,+avx512bw", 1.5},
    {"", "+avx512vl,+avx512dq", 1},
    {"", "+avx512bf16", 1.5},
    {"", "+avx512bf16,+avx512vl", 1.5},
    {"", "+avx512fp16", 1.5},
    {"", "+avx512fp16,+avx512vl", 1},
    {"", "+avx512vnni", 1},
    {"", "+avx512vbmi2", 0.5},
    {"", "+avx512vl,+avx512bw,+avxvnni", 2},
    {"", "+avx512f,+avxneconvert", 0.5},
    {"", "+avxneconvert", 1},
    {"", "+avxvnni", 0.5},
    {"", "+avx2", 0.7},
    {"", "+avx,+f16c", 0.4},
    {"", "+avx10.1-256", 1},
    {"", "+avx10.1-512", 0.5},
    {"", "+avx10.2-256", 1},
    {"", "+avx10.2-512", 2},
};

static constexpr const char *FeatureChanges[] = {"-avx512vl",    "-avx512bw",
                                                 "-avx512dq",    "-avx512vbmi",
                                                 "-avx512vnni",  "-avx512bf16",
                                                 "-avx512fp16",  "-gfni",
                                                 "+gfni",        "+avx512vl",
                                                 "+avx512bw",    "+avx512dq",
                                                 "+avx512vbmi",  "+avx512vpopcntdq",
                                                 "+avx512cd",    "+avxvnni",
                                                 "+avxifma",     "+egpr",
                                                 "+ndd",         "+cf",
                                                 "+avxneconvert"};

static constexpr const char *Tunings[] = {"+prefer-256-bit",
                                          "-prefer-256-bit",
                                          "+prefer-128-bit",
                                          "+prefer-mask-registers",
                                          "+fast-hops",
                                          "+fast-gather",
                                          "+slow-pmulld",
                                          "+slow-pmaddwd",
                                          "+slow-unaligned-mem-32",
                                          "+fast-variable-crosslane-shuffle",
                                          "+fast-variable-perlane-shuffle",
                                          "+faster-shift-than-shuffle",
                                          "+fast-vector-shift-masks",
                                          "+prefer-movmsk-over-vtest",
                                          "+false-deps-perm",
                                          "+false-deps-mulc"};

static constexpr TripleRow Triples[] = {{DefaultTriple, 88},
                                        {"x86_64-pc-windows-msvc", 4},
                                        {"i686-unknown-linux-gnu", 6},
                                        {"i686-pc-windows-msvc", 1},
                                        {"x86_64-apple-macosx", 1}};

static bool runsOnHost(const Target &Tgt) { return Executors().canRun({Tgt}); }

Expected<TargetPicker> TargetPicker::create(const Capabilities &Known,
                                            const GeneratorOptions &Options) {
  TargetPicker Picker;
  Picker.KnownFeatures = Known.Features;
  Picker.Major = Known.Major;
  Picker.HostShare = Options.HostShare;
  Picker.Fixed = !Options.CPU.empty() || !Options.Features.empty();
  if (Picker.Fixed) {
    LF_CHECK(Known.check({DefaultTriple, Options.CPU, Options.Features}));
    Picker.All = Picker.OnHost = {{Options.CPU, Options.Features, 1}};
    return Picker;
  }
  for (const ProcessorRow &Row : Processors) {
    Target Tgt{DefaultTriple, Row.CPU, splitFeatures(Row.Features)};
    if (llvm::errorToBool(Known.check(Tgt)))
      continue;
    Picker.All.push_back({Tgt.CPU, Tgt.Features, Row.Weight, enabledFeatures(Tgt, Known.Major)});
    if (Options.HostShare > 0 && runsOnHost(Tgt))
      Picker.OnHost.push_back(Picker.All.back());
  }
  if (Picker.All.empty())
    return makeError("this LLVM knows no X86 processor");
  return Picker;
}

bool TargetPicker::allows(const Target &Tgt) const {
  return !Fixed || (Tgt.CPU == All[0].CPU && Tgt.Features == All[0].Features);
}

void TargetPicker::vary(Random &R, Target &Tgt, StringRef Wanted) const {
  auto Add = [&](std::string Feature) {
    if (KnownFeatures.contains(StringRef(Feature).drop_front()) &&
        !llvm::is_contained(Tgt.Features, Feature))
      Tgt.Features.push_back(std::move(Feature));
  };
  if (!Wanted.empty())
    Add("+" + Wanted.str());
  if (R.oneIn(10))
    Add(R.pick(FeatureChanges));
  if (R.oneIn(10))
    Add(R.pick(Tunings));
  // Only these releases can have AVX-512 without its 512-bit registers.
  if (Major < 18 || Major > 21)
    return;
  if (R.oneIn(20))
    return Add("-evex512");
  // Added to a processor without AVX-512, a feature leaves them off, and then little compiles.
  llvm::StringSet<> Enabled = enabledFeatures(Tgt, Major);
  if (!Tgt.CPU.empty() && Enabled.contains("avx512f") && !Enabled.contains("evex512") &&
      !R.oneIn(8))
    Add("+evex512");
}

Target TargetPicker::draw(Random &R, StringRef Likes, StringRef Triple) const {
  bool ToRun = R.fraction() < HostShare && !OnHost.empty();
  StringRef Wanted =
      !Likes.empty() && R.oneIn(4) ? R.pick(llvm::to_vector<8>(llvm::split(Likes, ','))) : "";
  // A feature is added to a processor that lacks it, and so meets others that it seldom does.
  auto Weight = [&](const Processor &P) {
    return !Wanted.empty() && P.Enabled.contains(Wanted) ? P.Weight / 20 : P.Weight;
  };
  const Processor &Base = *R.pickWeighted(ToRun ? OnHost : All, Weight);
  Target Tgt{DefaultTriple, Base.CPU, Base.Features};
  if (!Fixed) {
    vary(R, Tgt, Wanted);
    if (ToRun && Tgt.Features != Base.Features && !runsOnHost(Tgt))
      Tgt.Features = Base.Features;
  }
  if (!Triple.empty())
    Tgt.Triple = Triple;
  else if (!ToRun)
    Tgt.Triple = R.pickWeighted(Triples, [](auto &Row) { return Row.Weight; })->Name;
  if (unsigned Level = R.pick({0, 1, 2, 2, 2, 2, 2, 2, 3, 3}); Level != 2)
    Tgt.OptLevel = Level;
  if (R.oneIn(6))
    Tgt.Flags.emplace_back("-verify-machineinstrs");
  if (R.oneIn(12))
    Tgt.Flags.emplace_back("-relocation-model=pic");
  if (Tgt.Triple == DefaultTriple && R.oneIn(30))
    Tgt.Flags.emplace_back(R.pick({"-code-model=large", "-code-model=medium"}));
  return Tgt;
}

void drawAttributes(Random &R, Random &Setting, llvm::Function &Kernel) {
  llvm::AttrBuilder Attributes(Kernel.getContext());
  if (!R.oneIn(4))
    Attributes.addAttribute(llvm::Attribute::NoUnwind);
  if (Setting.oneIn(6)) {
    Attributes.addAttribute("min-legal-vector-width",
                            Setting.pick({"0", "128", "256", "256", "512"}));
    if (Setting.percent(70))
      Attributes.addAttribute("prefer-vector-width", Setting.pick({"128", "256", "256", "512"}));
  }
  if (R.oneIn(10)) {
    Attributes.addAttribute(llvm::Attribute::OptimizeForSize);
    if (R.oneIn(2))
      Attributes.addAttribute(llvm::Attribute::MinSize);
  }
  if (R.oneIn(30))
    Attributes.addAttribute("frame-pointer", "all");
  if (R.oneIn(60))
    Attributes.addAttribute("stackrealign");
  Kernel.addFnAttrs(Attributes);
}

} // namespace lanefuzz
