#include "harness/bochs/KnownFaults.h"

#include "harness/bochs/Workarounds.h"

namespace lanefuzz::bochs {

/// Negative if the last operand is not an immediate.
static int immediateOf(const Instruction &I) {
  uint8_t Value = 0;
  return StringRef(I.Operands.back()).getAsInteger(10, Value) ? -1 : Value;
}

static bool hasCount15(const Instruction &I) { return immediateOf(I) == 15; }

static bool mayShiftBy64(const Instruction &I) {
  return immediateOf(I) == 64 || immediateOf(I) < 0;
}

static bool takesSignOfMagnitude(const Instruction &I) { return (immediateOf(I) & 14) == 6; }

static bool hasFinestScale(const Instruction &I) { return immediateOf(I) >> 4 >= 14; }

static bool hasOddScale(const Instruction &I) { return immediateOf(I) & 16; }

static bool roundsUpOrDown(const Instruction &I) {
  return I.Operands.back() == "{ru-sae}" || I.Operands.back() == "{rd-sae}";
}

static bool hasHighIndex(const Instruction &I) {
  unsigned Number = 0;
  return !StringRef(*llvm::find_if(I.Operands, isMemory))
              .split("mm")
              .second.consumeInteger(10, Number) &&
         Number > 15;
}

/// Counts the lanes in which VDPBF16PS differs from its definition, two fused multiply-adds that
/// flush subnormals. Half of the random operands are kept near 1, where sums cancel and round.
constexpr StringRef DotProductProbe = R"(
  mov dword ptr [rdi - 4], 0x9fc0; ldmxcsr [rdi - 4]
  mov eax, 0x2c9277b5; vpbroadcastd zmm8, eax; vmovdqu32 zmm9, [rdi - 128]
  mov eax, 0x83ff83ff; vpbroadcastd zmm10, eax; mov eax, 0x3c003c00; vpbroadcastd zmm11, eax
  mov eax, 0xff; kmovw k1, eax; xor eax, eax; mov ecx, 64
1:
  .irp r, 0, 1, 2
  vpmulld zmm9, zmm9, zmm8; vprold zmm9, zmm9, 13
  vmovdqa32 zmm\r, zmm9; vpternlogd zmm\r {k1}, zmm10, zmm11, 0xea
  .endr
  vmovdqa32 zmm3, zmm0; vdpbf16ps zmm3, zmm1, zmm2
  .irp shift, 16, 0
  vpsrld zmm4, zmm1, \shift; vpslld zmm4, zmm4, 16; vpsrld zmm5, zmm2, \shift; vpslld zmm5, zmm5, 16
  vfmadd231ps zmm0, zmm4, zmm5
  .endr
  vcmpordps k2, zmm0, zmm0; vpcmpneqd k2 {k2}, zmm0, zmm3; kmovw edx, k2; popcnt edx, edx
  add eax, edx; dec ecx; jnz 1b)";

ArrayRef<KnownFault> knownFaults() {
  // clang-format off
  static constexpr KnownFault Table[] = {
      {"KSHIFTLW and KSHIFTRW", "a count of 15 gives zero", "KSHIFT[LR]Wki",
       "kxnorw k1, k0, k0; kshiftlw k2, k1, 15; kshiftrw k3, k1, 15; korw k1, k2, k3; kmovw eax, k1",
       0x8001, shiftMaskInTwoSteps, hasCount15},
      {"VPCOMPRESSB and VPCOMPRESSW", "they are wrong when 32 or 64 mask bits are all set",
       "VPCOMPRESS(BZ|BZ256|WZ)[mr]rkz?",
       "kxnorq k1, k0, k0; vmovdqu8 zmm1, [rdi - 64]; vpcompressw zmm0 {k1}, zmm1;"
       "vpcompressb [rdi - 128] {k1}, zmm1; vmovq rax, xmm0; add rax, [rdi - 72]",
       0x3a3c3e4042444648, moveIfMaskIsFull},
      {"VPSRAVQ", "a count of 64 shifts by nothing", "VPSRAVQ.*",
       "vpcmpeqd xmm1, xmm1, xmm1; vpsllq xmm1, xmm1, 8; mov eax, 64; vmovd xmm2, eax;"
       "vpsravq xmm0, xmm1, xmm2; vmovq rax, xmm0",
       ~0ULL, clampShiftCounts},
      {"VPSRLQ", "a count of 64 shifts by nothing", "VPSRLQ.*",
       "vpcmpeqd xmm1, xmm1, xmm1; mov eax, 64; vmovd xmm2, eax; vpsrlq xmm16, xmm1, xmm2;"
       "vpsrlq xmm0, xmm1, 64; vporq xmm0, xmm0, xmm16; vmovq rax, xmm0",
       0, shiftEachLane, mayShiftBy64},
      {"PSRLQ", "a count of 64 shifts by nothing", "PSRLQ.*",
       "pcmpeqd xmm0, xmm0; psrlq xmm0, 64; movq rax, xmm0", 0, nullptr, mayShiftBy64},
      {"VRANGE by magnitude", "a tie gets the wrong sign", "VRANGE.*",
       "mov eax, 0xc0400000; vmovd xmm1, eax; mov eax, 0x40400000; vmovd xmm2, eax;"
       "vrangeps xmm0, xmm1, xmm2, 6; vmovd eax, xmm0",
       0xc0400000, nullptr, takesSignOfMagnitude},
      {"VGETMANTPH and VGETMANTSH", "zero and infinity give infinity", "VGETMANT[PS]H.*",
       "vgetmantph xmm0, xmm1, 0; vmovd eax, xmm0", 0x3c003c00},
      {"VRNDSCALE and VREDUCE of halves", "subnormals are wrong at scales of 14 and 15",
       "V(RNDSCALE|REDUCE)[PS]H.*",
       "mov eax, 0x10200; vmovd xmm1, eax; vrndscaleph xmm0, xmm1, 0xf0; vrndscaleph xmm1, xmm1, 0xe0;"
       "vpor xmm0, xmm0, xmm1; vmovd eax, xmm0",
       0x200, nullptr, hasFinestScale},
      {"VRNDSCALE and VREDUCE at an odd scale", "one and a half units are rounded down",
       "V(RNDSCALE|REDUCE).*",
       "mov eax, 0x3f400000; vmovd xmm1, eax; vrndscaleps xmm0, xmm1, 0x10; vmovd eax, xmm0",
       0x3f800000, nullptr, hasOddScale},
      {"VRSQRT14", "it is wrong for odd powers of two", "VRSQRT14.*",
       "mov eax, 0x3f000000; vmovd xmm1, eax; vrsqrt14ss xmm0, xmm1, xmm1; vmovd eax, xmm0; shr eax, 20",
       0x3fb},
      {"VSCALEF", "a tiny result is not rounded up or down", "VSCALEF.*",
       "mov eax, 0x33000000; vmovd xmm1, eax; mov eax, 0xdf000000; vmovd xmm2, eax;"
       "vscalefss xmm0, xmm1, xmm2, {ru-sae}; vmovd eax, xmm0",
       1, nullptr, roundsUpOrDown},
      {"Conversions of halves to integers", "subnormals are not rounded up or down",
       "VCVT[PS]H2(U?(W|DQ|QQ|SI)|IU?BS).*",
       "mov eax, 1; vmovd xmm1, eax; vcvtph2w zmm0, zmm1, {ru-sae}; vmovd eax, xmm0", 1, nullptr,
       roundsUpOrDown},
      {"The conversions to saturated bytes", "they extend the sign, and a NaN is not zero",
       "VCVTT?(BF16|PH|PS)2IU?BS.*",
       "mov eax, 0x7fc0bf80; vmovd xmm1, eax; vcvtbf162ibs xmm0, xmm1; vmovd eax, xmm0", 0xff,
       convertNumbersToBytes},
      {"VCVTNE2PS2BF16", "the upper half is wrong", "VCVTNE2PS2BF16.*",
       "mov eax, 0x40400000; vpbroadcastd xmm1, eax; vcvtne2ps2bf16 xmm0, xmm1, xmm2;"
       "vpextrq rax, xmm0, 1",
       0x4040404040404040, convertEachHalf},
      {"VCVTNEPS2BF16 with a mask", "it does not merge", "VCVTNEPS2BF16Z.*k",
       "mov eax, 0x40400000; vpbroadcastd zmm1, eax; vpcmpeqd ymm0, ymm0, ymm0; mov eax, 5;"
       "kmovw k1, eax; vcvtneps2bf16 ymm0 {k1}, zmm1; vmovq rax, xmm0",
       0xffff4040ffff4040, convertToBfloatThenMerge},
      {"VDPBF16PS", "it does not round as Intel's manual says", "VDPBF16PS.*", DotProductProbe, 0,
       nullptr, nullptr, /*InHardware=*/true},
      {"VDPBF16PS from memory", "an 8-bit displacement is scaled wrongly", "VDPBF16PS.*m.*",
       "mov qword ptr [rdi - 32], 0x4000; mov eax, 0x4040; vmovd xmm1, eax;"
       "vdpbf16ps xmm0, xmm1, [rdi - 32]; vmovd eax, xmm0",
       0x40c00000, widenDisplacement},
      {"The bfloat FMAs", "they take the wrong operands, and round twice", "VFN?M(ADD|SUB)...BF16.*",
       // 2 * 5 + 3, and 1.125 * 1.03125 + 2^-60, which lies just above a tie.
       "mov eax, 0x3f904000; vmovd xmm0, eax; mov eax, 0x21804040; vmovd xmm1, eax;"
       "mov eax, 0x3f8440a0; vmovd xmm2, eax; vfmadd132bf16 xmm0, xmm1, xmm2; vmovd eax, xmm0",
       0x3f954150, fuseBfloatsAsFloats},
      {"VBCSTNESH2PS and VBCSTNEBF162PS", "they are swapped, and broadcast words", "VBCSTNE.*",
       "mov word ptr [rdi - 2], 0x3c00; vbcstnesh2ps xmm0, word ptr [rdi - 2];"
       "vbcstnebf162ps xmm1, word ptr [rdi - 2]; vpunpckhdq xmm0, xmm0, xmm1; vmovq rax, xmm0",
       0x3c0000003f800000, broadcastThenWiden},
      {"VPDPWSUD, VPDPWUSD and VPDPWUUD in EVEX", "they are illegal instructions",
       "VPDPW(SU|US|UU)DS?Z.*",
       "vpternlogd zmm1, zmm1, zmm1, 255; vpdpwsud zmm0, zmm1, zmm1; vpdpwusd zmm0, zmm1, zmm1;"
       "vpdpwuud zmm0, zmm1, zmm1; vmovd eax, xmm0",
       0xfff80006, multiplyWordsAsQuadwords},
      {"The saturating VPDPW*", "they overflow before they saturate", "VPDPW..DS.*",
       "mov eax, 0x80008000; vmovd xmm1, eax; vpdpwssds xmm0, xmm1, xmm1; vpcmpeqd xmm2, xmm2, xmm2;"
       "vpdpwuuds xmm3, xmm2, xmm2; vpunpckldq xmm0, xmm0, xmm3; vmovq rax, xmm0",
       0xffffffff7fffffff, multiplyWordsAsQuadwords},
      {"VCVTTPH2DQ, UDQ, QQ and UQQ", "they round", "VCVTTPH2U?[DQ]Q.*",
       "mov eax, 0x3f00; vmovd xmm1, eax\n.irp to, dq, udq, qq, uqq\n"
       "vcvttph2\\to xmm2, xmm1; vpaddd xmm0, xmm0, xmm2\n.endr\nvmovd eax, xmm0",
       4, convertWithTruncation},
      {"VCOMXSS, VCOMXSD and their unordered forms", "single and double are swapped", "VU?COMXS[SD].*",
       "mov rax, 0x3ff0000000000000; vmovq xmm1, rax; xor eax, eax; vcomxss xmm0, xmm1; sete al;"
       "vucomxsd xmm0, xmm1; sete ah",
       1, compareAtOtherPrecision},
      {"Gathers and scatters", "an index register above 15 is wrong or illegal",
       "VP?(GATHER|SCATTER)[DQ]P?[DQS]Z.*",
       "vpcmpeqd xmm0, xmm0, xmm0; kxnorw k1, k0, k0; vpscatterdd [rdi + xmm16 - 4] {k1}, xmm2;"
       "kxnorw k1, k0, k0; vpgatherdd xmm1 {k1}, [rdi + xmm16 - 6]; vmovd eax, xmm1",
       0x0506, indexWithLowRegister, hasHighIndex},
      {"VPGATHERQD and VGATHERQPS", "the upper half of a ZMM register is not cleared",
       "(VPGATHERQD|VGATHERQPS)Zrm",
       "vpternlogd zmm1, zmm1, zmm1, 255; vpgatherqd ymm1 {k1}, [rdi + zmm0];"
       "vextracti32x4 xmm1, zmm1, 3; vmovq rax, xmm1",
       0, indexWithLowRegister},
      {"VPEXPANDB and VPEXPANDW from memory", "they load too few elements",
       "VPEXPAND(BZ|BZ256|WZ)rmkz?",
       "mov rax, -2; kmovq k1, rax; vpexpandb zmm0 {k1}, [rdi - 63]; vextracti32x4 xmm0, zmm0, 3;"
       "vpextrq rax, xmm0, 1",
       0x0102030405060708, loadThenExpand},
      {"VPINSRB in EVEX", "an 8-bit displacement is scaled wrongly", "VPINSRBZrmi",
       "vpinsrb xmm16, xmm16, [rdi - 5], 0; vmovd eax, xmm16", 5, widenDisplacement},
      {"VMOVW to memory", "an 8-bit displacement is scaled wrongly", "VMOVWmr",
       "vmovw [rdi - 2], xmm0; mov eax, [rdi - 4]", 0x0304, widenDisplacement},
      {"VDPPHPS from memory", "an 8-bit displacement is scaled wrongly", "VDPPHPS.*m.*",
       "mov qword ptr [rdi - 32], 0x4000; mov eax, 0x4200; vmovd xmm1, eax;"
       "vdpphps xmm0, xmm1, [rdi - 32]; vmovd eax, xmm0",
       0x40c00000, widenDisplacement},
      {"The FP16 complex multiplies", "an 8-bit displacement is scaled wrongly",
       "VFC?M(ADD|UL)C[PS]HZ.*m.*",
       "mov dword ptr [rdi - 32], 0x4000; mov eax, 0x4200; vmovd xmm1, eax;"
       "vfmulcsh xmm0, xmm1, [rdi - 32]; vfmaddcph xmm0, xmm1, dword ptr [rdi - 32]{1to4};"
       "vmovd eax, xmm0",
       0x4a00, widenDisplacement},
      {"VCVT2PH2BF8 and VCVT2PH2HF8", "the upper half is wrong", "VCVT2PH2[BH]F8.*",
       "mov eax, 0x3c00; vpbroadcastw zmm1, eax; vcvt2ph2bf8 zmm0, zmm1, zmm2;"
       "vextracti32x4 xmm0, zmm0, 3; vpextrq rax, xmm0, 1",
       0x3c3c3c3c3c3c3c3c, convertEachHalf},
      {"VSM4KEY4 and VSM4RNDS4 in EVEX", "they are illegal instructions", "VSM4.*Z.*",
       "vsm4key4 zmm0, zmm1, zmm2; vsm4rnds4 zmm0, zmm1, zmm2"},
      {"VSM3 from memory", "it faults unless the operand is aligned", "VSM3.*rmi?",
       "vsm3msg1 xmm0, xmm1, [rdi - 33]"},
      {"VMOVDDUP to an XMM register", "it reads 16 bytes", "VMOVDDUPZ128rm.*",
       "vmovddup xmm16, [rdi - 8]; vpextrq rax, xmm16, 1", 0x0102030405060708, broadcastQuadword},
      {"IDIV of 64 bits", "it is wrong for the lowest dividend", "IDIV64[rm]",
       "mov eax, 1; shl rax, 63; cqo; mov ecx, 0x4000000; idiv rcx", 0xffffffe000000000},
  };
  // clang-format on
  return Table;
}

} // namespace lanefuzz::bochs
