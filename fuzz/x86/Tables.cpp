#include "fuzz/x86/Tables.h"

#include "harness/x86/X86.h"

namespace lanefuzz {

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
    {"x86-64-v3", "", 2},
    {"alderlake", "", 2},
    {"arrowlake-s", "", 2},
    {"sierraforest", "", 1},
    {"sandybridge", "", 1.5},
    {"btver2", "", 0.4},
    {"bdver2", "", 0.5},
    {"bdver4", "", 0.3},
    {"tremont", "", 0.4},
    {"x86-64-v2", "", 2},
    {"core2", "", 0.3},
    {"x86-64", "", 3},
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

static constexpr StringRef FeatureChanges[] = {"-avx512vl",    "-avx512bw",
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

static constexpr StringRef Tunings[] = {"+prefer-256-bit",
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
                                        {"i686-unknown-linux-gnu", 6, false},
                                        {"i686-pc-windows-msvc", 1, false},
                                        {"x86_64-apple-macosx", 1}};

static constexpr unsigned WideFloats[] = {Type::X86_FP80TyID, Type::FP128TyID};

static constexpr Family Families[] = {
    {"vnni", 6, vnniOperations, Ints},
    {"instruction", 10, x86InstructionOperations, Numbers},
    {"builtin", 10, x86BuiltinOperations, Numbers},
    {"intrinsic", 14, x86IntrinsicOperations, Numbers, ProgramKind::CompileOnly},
};

static constexpr FamilyExtension Extensions[] = {
    {"flow", "", x86FlowOperations},
    {"mask", "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2", x86MaskOperations},
    {"bf16", "avx512bf16,avx512fp16,avxneconvert,avx10.2-512", x86Bf16Operations},
    {"vnni", "avx512vnni,avxvnni,avxvnniint8,avxvnniint16,avx10.2-512"},
    {"int", "gfni,avx512vbmi2,avx512bitalg,avx512cd,avx512ifma,avxifma"},
    {"float", "avx512fp16,avx512dq,avx10.2-512"},
    {"shuffle", "avx512vbmi,avx512vbmi2,avx512fp16"},
    {"memory", "avx512f,avx512bw,avx512vbmi2", x86MemoryOperations},
    {"tile", "avx512bf16,avx512bw"},
    {"scalar", "bmi,bmi2,lzcnt,movbe,tbm,ndd,ccmp,cf,nf,zu"},
    {"instruction", "avx512fp16,avx512vbmi2,avx10.2-512"},
    {"call", "", x86CallOperations},
    {"builtin", "avx512fp16,avx10.2-512,avx10.2-512,gfni"},
    {"intrinsic", "avx512fp16,avx10.2-512,avx10.2-512,gfni"},
};

static constexpr HardwareRow Hardware[] = {
    {"mask-registers", "avx512f"},
    {"wide-registers", "avx512f"},
    {"masked-narrow", "avx512bw"},
    {"masked-wide", "avx"},
    {"gather-wide", "avx512f"},
    {"compress-narrow", "avx512vbmi2"},
    {"compress-wide", "avx512f"},
    {"fused-multiply-add", "fma|fma4"},
    {"64-bit", "64bit-mode"},
    {"tailcc", ""},
    {"musttail", ""},
};

/// Releases 18 to 21 can have AVX-512 without its 512-bit registers.
static StringRef drawEvex512(Random &R, const Target &Tgt, unsigned Major) {
  if (Major < 18 || Major > 21)
    return "";
  if (R.oneIn(20))
    return "-evex512";
  // Adding a feature to a CPU without AVX-512 leaves those registers off, and then little compiles.
  llvm::StringSet<> Enabled = enabledFeatures(Tgt, Major);
  bool LeftOff = !Tgt.CPU.empty() && Enabled.contains("avx512f") && !Enabled.contains("evex512");
  return LeftOff && !R.oneIn(8) ? "+evex512" : "";
}

static void drawVectorWidths(Random &R, const Target &, llvm::AttrBuilder &Attributes) {
  if (!R.oneIn(6))
    return;
  Attributes.addAttribute("min-legal-vector-width", R.pick({"0", "128", "256", "256", "512"}));
  if (R.percent(70))
    Attributes.addAttribute("prefer-vector-width", R.pick({"128", "256", "256", "512"}));
}

static std::string clobbers(const llvm::StringSet<> &Features, bool VectorRegisters) {
  bool Is64Bit = Features.contains("64bit-mode");
  std::string List = "~{flags}";
  auto Add = [&](StringRef Prefix, unsigned First, unsigned End) {
    for (unsigned Number = First; Number < End; ++Number)
      List += (",~{" + Prefix + Twine(Number) + "}").str();
  };
  if (VectorRegisters) {
    Add("xmm", 0, !Is64Bit ? 8 : Features.contains("avx512f") ? 32 : 16);
    return List;
  }
  // The frame pointer and the base pointer (bp and bx) may be reserved.
  List += ",~{ax},~{cx},~{dx},~{di}";
  if (Is64Bit) {
    List += ",~{si}";
    Add("r", 8, 16);
  }
  return List;
}

const TargetTables &x86Tables() {
  static const TargetTables Tables{
      .Arch = x86Architecture(),
      .Name = "x86",
      .Processors = Processors,
      .FeatureChanges = FeatureChanges,
      .Tunings = Tunings,
      .Triples = Triples,
      .TuneCPUs = "atom slm goldmont btver2 bdver2 znver1 znver3 sandybridge haswell knl alderlake",
      .MainExtension = "AVX-512",
      .MainExtensionCPU = "x86-64-v4",
      .WideFloats = WideFloats,
      .Families = Families,
      .Extensions = Extensions,
      .Hardware = Hardware,
      .CodeModels = "large medium",
      .DrawLastFeature = drawEvex512,
      .DrawAttributes = drawVectorWidths,
      .Clobbers = clobbers};
  return Tables;
}

} // namespace lanefuzz
