// How AArch64 code is run: under QEMU, and from a wrong-code test's driver.
#include "harness/aarch64/AArch64.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

static constexpr unsigned Lengths[] = {128, 256, 512, 1024, 2048};

static constexpr FeatureProbe Features[] = {
    {"fullfp16", "fadd h0, h0, h0"},
    {"fp16fml", "fmlal v0.2s, v0.2h, v0.2h"},
    {"dotprod", "udot v0.4s, v0.16b, v0.16b"},
    {"i8mm", "usdot v0.4s, v0.16b, v0.16b"},
    {"bf16", "bfcvt h0, s0"},
    {"rdm", "sqrdmlah v0.4s, v0.4s, v0.4s"},
    {"sha3", "eor3 v0.16b, v0.16b, v0.16b, v0.16b"},
    {"complxnum", "fcadd v0.4s, v0.4s, v0.4s, #90"},
    {"fptoint", "frint32z s0, s0"},
    {"cssc", "abs x0, x0"},
    {"mops", "mov x1, #0; setp [x0]!, x1!, x2"},
    {"rcpc3", "ldapur q0, [x0]"},
    {"cmpbr", "cbeq x0, x0, 1f; 1:"},
    {"fprcvt", "fcvtzs s0, d0"},
    {"faminmax", "famax v0.4s, v0.4s, v0.4s"},
    {"sve", "ptrue p0.b"},
    {"sve2", "mul z0.b, z0.b, z0.b"},
    {"sve-bitperm", "bdep z0.b, z0.b, z0.b"},
    {"sve-aes", "pmullb z0.q, z0.d, z0.d"},
    {"sve-b16b16", "bfadd z0.h, z0.h, z0.h"},
    {"sve-bfscale", "bfscale z0.h, p0/m, z0.h, z0.h"},
    {"sve2p1", "dupq z0.b, z0.b[0]"},
    {"sve2p2", "abs z0.b, p0/z, z0.b"},
    {"sve2p3", "addqp z0.b, z0.b, z0.b"},
};

static std::string cpu(unsigned Bits) {
  return llvm::formatv("max,pauth-impdef=on,sve-default-vector-length={0}", Bits / 8);
}

static std::optional<VectorLengths> lengthsFor(const Target &Tgt, const llvm::Function *F) {
  const ScalableArchitecture &Arch = aarch64Architecture();
  if (!Arch.enabledFeatures(Tgt, LLVM_VERSION_MAJOR, F).contains("sve"))
    return std::nullopt;
  return Arch.promisedLengths({}, Tgt, F, "-aarch64-sve-vector-bits-");
}

const Emulation &aarch64Emulation() {
  static constexpr Emulation Tables{.Name = "aarch64",
                                    .Loader = "ld-linux-aarch64.so.1",
                                    .CPU = cpu,
                                    .Lengths = Lengths,
                                    .LengthsFor = lengthsFor,
                                    .ReadLength = "rdvl x0, #1",
                                    .Features = Features};
  return Tables;
}

static std::string forRegisters(unsigned First, unsigned Last, StringRef Line) {
  std::string Numbers;
  for (unsigned N = First; N <= Last; ++N)
    Numbers += "," + std::to_string(N);
  return (".irp r" + Numbers + "; " + Line + "; .endr").str();
}

/// It does what harness/executor/foreign/EnterAArch64.S does.
std::vector<std::string> aarch64EntryAssembly(const EntryRoutine &Routine,
                                              const llvm::StringSet<> &Enabled) {
  using llvm::formatv;
  constexpr unsigned FilledBelow = 16384, FilledAbove = 1024;
  auto Saved = [&](StringRef Move) {
    return formatv("adrp x9, {0}.saved; add x9, x9, :lo12:{0}.saved; ", Routine.Name).str() +
           forRegisters(19, 30, (Move + R"( x\r, [x9], #8)").str()) + "; " +
           forRegisters(8, 15, (Move + R"( d\r, [x9], #8)").str());
  };
  std::vector<std::string> Lines = {
      formatv(".local {0}.saved; .comm {0}.saved, 168, 8; .text; .balign 4; {0}:", Routine.Name),
      Saved("str") + "; mov x10, sp; str x10, [x9]"};
  if (Routine.VectorBits) // prctl(PR_SVE_SET_VL), and exit(77) if that gives another length.
    Lines.push_back(formatv(".arch_extension sve; mov x0, #50; mov x1, #{0}; mov x8, #167; svc #0; "
                            "rdvl x0, #1; cmp x0, #{0}; b.eq 1f; mov x0, #77; mov x8, #94; svc #0; "
                            "1:",
                            Routine.VectorBits / 8));
  Lines.push_back(
      formatv("ldr x9, ={0:x}; mov sp, x9; ldr x8, ={1:x}", Routine.StackPointer, Routine.Pattern));
  Lines.push_back(formatv("sub x9, x9, #{0}; mov x10, #{1}; 1: str x8, [x9], #8; "
                          "subs x10, x10, #8; b.ne 1b",
                          FilledBelow, FilledBelow + FilledAbove));
  if (Enabled.contains("sve")) {
    Lines.push_back(".arch_extension sve; " + forRegisters(0, 31, R"(dup z\r\().d, x8)"));
    Lines.push_back(forRegisters(0, 15, R"(ldr p\r, [sp])"));
  } else {
    Lines.push_back(".arch_extension simd; " + forRegisters(0, 31, R"(dup v\r\().2d, x8)"));
  }
  Lines.push_back(forRegisters(0, 29, R"(mov x\r, x8)"));
  for (auto [Number, Value] : llvm::enumerate(Routine.Arguments))
    Lines.push_back(formatv("ldr x{0}, ={1:x}", Number, Value));
  Lines.push_back(formatv("bl {0}", Routine.Callee));
  Lines.push_back(Saved("ldr") + "; ldr x10, [x9]; mov sp, x10; ret; .ltorg");
  return Lines;
}

} // namespace lanefuzz
