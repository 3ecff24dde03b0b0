// How RISC-V code is run: under QEMU, and from a wrong-code test's driver.
#include "harness/riscv/RISCV.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

static constexpr unsigned Lengths[] = {128, 256, 512, 1024};

#define HALVES "vsetivli zero, 1, e16, m1, ta, ma; "
static constexpr FeatureProbe Features[] = {
    {"zba", "sh1add a0, a0, a0"},
    {"zbb", "clz a0, a0"},
    {"zbc", "clmulr a0, a0, a0"},
    {"zbs", "bset a0, a0, a0"},
    {"zbkb", "brev8 a0, a0"},
    {"zcb", "c.not a0"},
    {"zfa", "fround.s fa0, fa0"},
    {"zfhmin", "fcvt.s.h fa0, fa0"},
    {"zfh", "fadd.h fa0, fa0, fa0"},
    {"zfbfmin", "fcvt.s.bf16 fa0, fa0"},
    {"zicond", "czero.eqz a0, a0, a0"},
    {"zve32x", HALVES},
    {"v", "vsetivli zero, 1, e64, m1, ta, ma; vmulh.vv v8, v8, v8"},
    {"zvkb", HALVES "vrev8.v v8, v8"},
    {"zvbb", HALVES "vclz.v v8, v8"},
    {"zvbc", "vsetivli zero, 1, e64, m1, ta, ma; vclmul.vv v8, v8, v8"},
    {"zvfhmin", HALVES "vfwcvt.f.f.v v8, v4"},
    {"zvfh", HALVES "vfadd.vv v8, v8, v8"},
    {"zvfbfmin", HALVES "vfwcvtbf16.f.f.v v8, v4"},
    {"zvfbfwma", HALVES "vfwmaccbf16.vv v8, v4, v4"},
};
#undef HALVES

/// Real CPUs mostly leave agnostic lanes as they were, which would hide code that relies on them.
static std::string cpu(unsigned Bits) {
  return llvm::formatv("max,vlen={0},rvv_ta_all_1s=true,rvv_ma_all_1s=true", Bits);
}

static std::optional<VectorLengths> lengthsFor(const Target &Tgt, const llvm::Function *F) {
  const ScalableArchitecture &Arch = riscvArchitecture();
  llvm::StringSet<> On = Arch.enabledFeatures(Tgt, LLVM_VERSION_MAJOR, F);
  if (!On.contains("zve32x"))
    return std::nullopt;
  unsigned Least = 32;
  while (On.contains("zvl" + std::to_string(2 * Least) + "b"))
    Least *= 2;
  return Arch.promisedLengths({Least}, Tgt, F, "-riscv-v-vector-bits-");
}

const Emulation &riscvEmulation() {
  static constexpr Emulation Tables{.Name = "riscv64",
                                    .Loader = "ld-linux-riscv64-lp64d.so.1",
                                    .CPU = cpu,
                                    .Lengths = Lengths,
                                    .LengthsFor = lengthsFor,
                                    .ReadLength = "csrr a0, vlenb",
                                    .Features = Features};
  return Tables;
}

static std::string forRegisters(unsigned First, unsigned Last, StringRef Line) {
  std::string Numbers;
  for (unsigned N = First; N <= Last; ++N)
    Numbers += "," + std::to_string(N);
  return (".irp r" + Numbers + "; " + Line + "; .endr").str();
}

/// It does what harness/executor/foreign/EnterRISCV.S does.
std::vector<std::string> riscvEntryAssembly(const EntryRoutine &Routine,
                                            const llvm::StringSet<> &Enabled) {
  using llvm::formatv;
  constexpr unsigned FilledBelow = 16384, FilledAbove = 1024;
  auto Saved = [&](StringRef Move) {
    return formatv("lla t0, {0}.saved; {1} ra, 192(t0); {1} sp, 200(t0); ", Routine.Name, Move)
               .str() +
           forRegisters(0, 11, formatv(R"({0} s\r, 8*\r(t0); f{0} fs\r, 96+8*\r(t0))", Move).str());
  };
  bool HasVectors = Enabled.contains("zve32x");
  std::vector<std::string> Lines = {
      formatv(".local {0}.saved; .comm {0}.saved, 208, 8; .text; .balign 4; {0}:", Routine.Name),
      HasVectors ? ".option push; .option arch, +v" : ".option push; .option arch, +d",
      Saved("sd")};
  if (Routine.VectorBits) // exit(77) on a machine with another length.
    Lines.push_back(formatv("csrr a0, vlenb; li a1, {0}; beq a0, a1, 1f; li a0, 77; li a7, 94; "
                            "ecall; 1:",
                            Routine.VectorBits / 8));
  Lines.push_back(formatv("li sp, {0:x}; li t0, {1:x}", Routine.StackPointer, Routine.Pattern));
  Lines.push_back(formatv("li t1, {0}; sub t1, sp, t1; addi t2, sp, {1}; 1: sd t0, 0(t1); "
                          "addi t1, t1, 8; bne t1, t2, 1b",
                          FilledBelow, FilledAbove));
  if (HasVectors)
    Lines.emplace_back(R"(vsetvli t1, zero, e64, m8, ta, ma; .irp r,0,8,16,24; vmv.v.x v\r, t0; )"
                       ".endr; andi t1, t0, 3; csrw vxrm, t1");
  Lines.push_back(forRegisters(0, 31, R"(fmv.d.x f\r, t0)"));
  Lines.push_back(forRegisters(6, 31, R"(mv x\r, t0)"));
  for (auto [Number, Value] : llvm::enumerate(Routine.Arguments))
    Lines.push_back(formatv("li a{0}, {1:x}", Number, Value));
  Lines.push_back(formatv("call {0}", Routine.Callee));
  Lines.push_back(Saved("ld") + "; ret; .option pop");
  return Lines;
}

} // namespace lanefuzz
