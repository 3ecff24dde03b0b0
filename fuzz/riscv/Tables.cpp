#include "fuzz/riscv/Tables.h"

#include "fuzz/gen/Builder.h"
#include "fuzz/gen/PredicatedFamily.h"
#include "harness/riscv/RISCV.h"

namespace lanefuzz {

static constexpr ProcessorRow Processors[] = {
    {"spacemit-x60", "", 12},
    {"sifive-p670", "", 8},
    {"sifive-p870", "", 8},
    {"sifive-x280", "", 5},
    {"sifive-x390", "", 2},
    {"tt-ascalon-d8", "", 8},
    {"xiangshan-kunminghu", "", 2},
    {"sifive-p550", "", 1.5},
    {"sifive-u74", "", 1.5},
    // Most code is built for a profile or a list of extensions, and not for a processor.
    {"", "+rva23u64", 6},
    {"", "+rva23u64,+zvfh,+zvfbfwma", 3},
    {"", "+rva22u64,+v", 1},
    {"", "+m,+c,+v", 4},
    {"", "+m,+v,+zvfh", 2},
    {"", "+m,+v,+zvfhmin", 1},
    {"", "+m,+v,+zfhmin,+zvfhmin,+zfbfmin,+zvfbfmin", 2},
    {"", "+m,+v,+zvfh,+zvfbfmin", 2},
    {"", "+m,+v,+zvbb,+zvl256b", 1},
    {"", "+m,+d,+zve64x,+zvl128b", 0.5},
    {"", "+m,+d,+zve32f,+zvl128b", 1},
    {"", "+m,+d,+zba,+zbb,+zbs,+zbkb", 1},
};

static constexpr StringRef FeatureChanges[] = {
    "-zvfh", "-zfh",  "-zvbb",   "-zbb", "-zicond",   "-zfa",      "+zvfh",    "+zvfhmin",
    "+zvbb", "+zbkb", "+zicond", "+zfa", "+zvfbfmin", "+zvfbfwma", "+zfbfmin", "+zvl256b"};

static constexpr StringRef Tunings[] = {
    "+unaligned-scalar-mem",       "+unaligned-vector-mem",
    "+optimized-zero-stride-load", "+optimized-nf3-segment-load-store",
    "+short-forward-branch-opt",   "+short-forward-branch-ialu",
    "+conditional-cmv-fusion",     "+no-sink-splat-operands",
    "+use-postra-scheduler"};

static constexpr TripleRow Triples[] = {{"riscv64-unknown-linux-gnu", 1}};

static constexpr unsigned WideFloats[] = {Type::FP128TyID};

static constexpr Family Families[] = {
    {"dot", 8, riscvDotOperations, Ints},
    {"rvv", 16, rvvOperations, Numbers},
    {"vp", 18, predicatedOperations, Numbers},
};

static constexpr FamilyExtension Extensions[] = {
    {"bf16", "zvfh,zvfhmin,zvfbfmin,zvfbfwma,zfbfmin,zfhmin", riscvBf16Operations},
    {"int", "zvbb,zvkb"},
    {"float", "zvfh,zfa"},
    {"scalar", "zba,zbb,zbs,zbkb,zicond"},
    {"vp", "zvfhmin,zvfbfmin,zvbb"},
};

static constexpr HardwareRow Hardware[] = {
    {"mask-registers", "zve32x"},
    {"wide-registers", "zvl256b"},
    {"masked-narrow", "zve32x"},
    {"masked-wide", "zve32x"},
    {"gather-narrow", "zve64x"},
    {"gather-wide", "zve64x"},
    {"compress-narrow", "zve32x"},
    {"compress-wide", "zve32x"},
    {"vector-length", "zve32x"},
    {"fused-multiply-add", "d"},
    {"64-bit", ""},
};

/// A vector extension that is added to a scalar CPU gives registers of 32 bits, which no CPU has.
static StringRef drawLeastLength(Random &, const Target &Tgt, unsigned Major) {
  llvm::StringSet<> Enabled = enabledFeatures(Tgt, Major);
  return Enabled.contains("zve32x") && !Enabled.contains("zvl64b") ? "+zvl128b" : "";
}

/// What clang gives vector code: any length from the target's least, or with -mrvv-vector-bits=zvl
/// exactly that one.
static void drawVScaleRange(Random &R, const Target &Tgt, llvm::AttrBuilder &Attributes) {
  std::optional<VectorLengths> Lengths = riscvEmulation().LengthsFor(Tgt, nullptr);
  if (!Lengths || R.oneIn(2))
    return;
  unsigned Least = Lengths->Least / riscvArchitecture().bitsPerVScale();
  if (Least >= 2)
    Attributes.addVScaleRangeAttr(Least, R.oneIn(2) ? Least : 1024);
}

static std::string clobbers(const llvm::StringSet<> &Features, bool VectorRegisters) {
  std::string List = "~{x5}";
  auto Add = [&](StringRef Prefix, unsigned First, unsigned End) {
    for (unsigned Number = First; Number < End; ++Number)
      List += (",~{" + Prefix + Twine(Number) + "}").str();
  };
  if (!VectorRegisters) { // x8 and x9 may be the frame pointer and the base pointer.
    Add("x", 10, 32);
    return List;
  }
  Add("f", 0, 32);
  if (Features.contains("zve32x")) {
    Add("v", 0, 32);
    List += ",~{vl},~{vtype}";
  }
  return List;
}

const TargetTables &riscvTables() {
  static const TargetTables Tables{.Arch = riscvArchitecture(),
                                   .Name = "riscv64",
                                   .Processors = Processors,
                                   .FeatureChanges = FeatureChanges,
                                   .Tunings = Tunings,
                                   .Triples = Triples,
                                   .TuneCPUs = "generic rocket sifive-7-series",
                                   .MainExtension = "RISC-V",
                                   .MainExtensionCPU = "sifive-x280",
                                   .WideFloats = WideFloats,
                                   .Families = Families,
                                   .Extensions = Extensions,
                                   .Hardware = Hardware,
                                   .CodeModels = "medium",
                                   .DrawLastFeature = drawLeastLength,
                                   .DrawAttributes = drawVScaleRange,
                                   .Clobbers = clobbers};
  return Tables;
}

} // namespace lanefuzz
