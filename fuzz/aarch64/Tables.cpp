#include "fuzz/aarch64/Tables.h"

#include "fuzz/gen/Builder.h"
#include "harness/aarch64/AArch64.h"

namespace lanefuzz {

static constexpr ProcessorRow Processors[] = {
    {"neoverse-v2", "", 18},
    {"neoverse-v1", "", 10},
    {"neoverse-n2", "", 4},
    {"neoverse-v3", "", 3},
    {"cortex-a510", "", 2},
    {"cortex-x4", "", 2},
    {"a64fx", "", 3},
    {"fujitsu-monaka", "", 1},
    {"neoverse-n1", "", 5},
    {"apple-m1", "", 4},
    {"apple-m2", "", 4},
    {"ampere1b", "", 2},
    {"cortex-a72", "", 2},
    {"cortex-a53", "", 2},
    {"generic", "", 3},
    // Sets that no processor has, which -march and target attributes ask for all the same.
    {"", "+sve", 4},
    {"", "+sve2", 3},
    {"", "+sve,+bf16", 2},
    {"", "+sve2,+i8mm", 1},
    {"", "+sve2p1,+bf16,+i8mm,+dotprod", 3},
    {"", "+sve2,+bf16,+sve-b16b16", 1.5},
    {"", "+bf16", 1},
    {"", "+fullfp16", 1},
    {"", "+dotprod", 1},
    {"", "+i8mm", 0.5},
    {"", "+cssc", 1},
};

static constexpr StringRef FeatureChanges[] = {
    "-sve2", "-sve",    "-bf16", "-i8mm", "-dotprod", "-fullfp16", "+sve",
    "+sve2", "+sve2p1", "+bf16", "+cssc", "+sha3",    "+mops",     "+strict-align"};

static constexpr StringRef Tunings[] = {"+slow-misaligned-128store",
                                        "+slow-paired-128",
                                        "+use-scalar-inc-vl",
                                        "+use-experimental-zeroing-pseudos",
                                        "+predictable-select-expensive",
                                        "+addr-lsl-slow-14",
                                        "+alu-lsl-fast",
                                        "+no-sve-fp-ld1r",
                                        "+use-postra-scheduler"};

static constexpr TripleRow Triples[] = {{"aarch64-unknown-linux-gnu", 94},
                                        {"aarch64-pc-windows-msvc", 3},
                                        {"aarch64-linux-android", 3}};

static constexpr unsigned WideFloats[] = {Type::FP128TyID};

static constexpr Family Families[] = {
    {"dot", 12, aarch64DotOperations, Ints},
    {"neon", 7, neonOperations, Ints},
    {"sve", 16, sveOperations, Numbers},
};

static constexpr FamilyExtension Extensions[] = {
    {"mask", "sve,sve2,sve2p1"},
    {"bf16", "bf16,fullfp16,fp16fml,sve-b16b16", aarch64Bf16Operations},
    {"dot", "dotprod,i8mm,sve2p1"},
    {"sve", "sve,sve2"},
    {"int", "sha3,sve2,cssc"},
    {"float", "fullfp16,sve"},
    {"scalar", "cssc"},
};

static constexpr HardwareRow Hardware[] = {
    {"mask-registers", "sve"},
    {"masked-narrow", "sve"},
    {"masked-wide", "sve"},
    {"gather-narrow", "sve"},
    {"gather-wide", "sve"},
    {"fused-multiply-add", "fp-armv8"},
    {"64-bit", ""},
    {"tailcc", ""},
};

/// What clang gives SVE code: any length, or the one of -msve-vector-bits. With a length of 256
/// bits or more, fixed vectors are held in SVE's registers too.
static void drawVScaleRange(Random &R, const Target &Tgt, llvm::AttrBuilder &Attributes) {
  if (!enabledFeatures(Tgt).contains("sve") || R.oneIn(5))
    return;
  unsigned Least = R.pick({1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 16});
  Attributes.addVScaleRangeAttr(Least, R.percent(Least == 1 ? 15 : 75) ? Least : 16);
}

static std::string clobbers(const llvm::StringSet<> &Features, bool VectorRegisters) {
  std::string List = "~{cc}";
  auto Add = [&](StringRef Prefix, unsigned First, unsigned End) {
    for (unsigned Number = First; Number < End; ++Number)
      List += (",~{" + Prefix + Twine(Number) + "}").str();
  };
  if (!VectorRegisters) { // x18, x19 and x29 may be reserved.
    Add("x", 0, 18);
    Add("x", 20, 29);
  } else if (Features.contains("sve")) {
    Add("z", 0, 32);
    Add("p", 0, 16);
  } else {
    Add("v", 0, 32);
  }
  return List;
}

const TargetTables &aarch64Tables() {
  static const TargetTables Tables{
      .Arch = aarch64Architecture(),
      .Name = "aarch64",
      .Processors = Processors,
      .FeatureChanges = FeatureChanges,
      .Tunings = Tunings,
      .Triples = Triples,
      .TuneCPUs = "cortex-a53 cortex-a57 cortex-a510 neoverse-v1 apple-m1 a64fx falkor exynos-m5",
      .MainExtension = "AArch64",
      .MainExtensionCPU = "neoverse-v1",
      .WideFloats = WideFloats,
      .Families = Families,
      .Extensions = Extensions,
      .Hardware = Hardware,
      .CodeModels = "large",
      .DrawAttributes = drawVScaleRange,
      .Clobbers = clobbers};
  return Tables;
}

} // namespace lanefuzz
