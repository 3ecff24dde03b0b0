#include "harness/bochs/Workarounds.h"

#include <re2/re2.h>

namespace lanefuzz::bochs {

constexpr uint32_t DefaultControl = 0x1f80, TowardZero = 0x6000, DenormalsAreZero = 0x40;

static char halfOf(char Width) { return Width == 'z' ? 'y' : 'x'; }

void widenDisplacement(Rewriter &R) { R.emit(R.Original); }

void shiftMaskInTwoSteps(Rewriter &R) {
  R.emit(R.Original.Mnemonic, R.operand(0), R.operand(1), "14");
  R.emit(R.Original.Mnemonic, R.operand(0), R.operand(0), "1");
}

void convertEachHalf(Rewriter &R) {
  std::string OfOne = R.Original.Mnemonic;
  OfOne.erase(OfOne.find('2'), 1);
  unsigned SourceBits = StringRef(OfOne).contains("ps2") ? 32 : 16;
  char Half = halfOf(R.width());
  std::string Second = R.inRegister(R.operand(2), SourceBits), Low = R.temporary(),
              High = R.temporary(Half);
  R.emit(OfOne, resized(Low, Half), Second);
  R.emit(OfOne, High, R.operand(1));
  if (R.width() == 'x')
    R.emit("vpunpcklqdq", Low, Low, High);
  else
    R.emit(R.width() == 'y' ? "vinserti32x4" : "vinserti64x4", Low, Low, High, "1");
  R.writeResult(Low, SourceBits / 2);
}

void convertToBfloatThenMerge(Rewriter &R) {
  Instruction Convert = R.Original;
  Convert.Operands[0] = R.temporary();
  Convert.Zeroing = true;
  R.emit(Convert);
  R.writeResult(Convert.Operands[0], 16);
  // Four floats fill only half of the destination, and the rest is cleared.
  if (StringRef Source = R.operand(1); Source.starts_with("xmm") || Source.ends_with("{1to4}"))
    R.emit("vmovq", R.operand(0), R.operand(0));
}

void convertWithTruncation(Rewriter &R) {
  Instruction Convert = R.Original;
  Convert.Mnemonic.erase(strlen("vcvt"), 1);
  llvm::erase(Convert.Operands, "{sae}");
  R.setFloatControl(DefaultControl | TowardZero);
  R.emit(Convert);
}

/// A float that is rounded to odd can be rounded again to bfloat with no error from the first step.
void fuseBfloatsAsFloats(Rewriter &R) {
  const std::string Sources[] = {R.operand(0), R.operand(1),
                                 R.inRegister(R.operand(2), 16, R.Original.Mask)};
  std::string Mnemonic = StringRef(R.Original.Mnemonic).drop_back(strlen("bf16")).str() + "ps";
  std::string One = R.splat(0x1'0000'0001, 'z'), Result = R.temporary('z');
  std::string Wide[3], Rounded[3];
  for (unsigned I = 0; I < 3; ++I) {
    Wide[I] = R.temporary('z');
    Rounded[I] = R.temporary('z');
  }
  R.setFloatControl(DefaultControl | DenormalsAreZero);
  for (bool Odd : {false, true}) {
    for (auto [Float, Source] : llvm::zip(Wide, Sources)) {
      R.emit("vpsrld", Float, resized(Source, 'z'), Odd ? "16" : "0");
      R.emit("vpslld", Float, Float, "16");
    }
    for (auto [Into, Mode] : llvm::zip(Rounded, std::array{"{rz-sae}", "{ru-sae}", "{rd-sae}"})) {
      R.emit("vmovdqa64", Into, Wide[0]);
      R.emit(Mnemonic, Into, Wide[1], Wide[2], Mode);
    }
    // The result is inexact just where rounding up and rounding down differ in the last bit.
    R.emit("vpternlogd", Rounded[1], Rounded[2], One, "0x28");
    R.emit("vpord", Rounded[0], Rounded[0], Rounded[1]);
    R.emit("vcvtneps2bf16", resized(Rounded[0], 'y'), Rounded[0]);
    R.emit("vpmovzxwd", Odd ? Rounded[0] : Result, resized(Rounded[0], 'y'));
  }
  R.emit("vpslld", Rounded[0], Rounded[0], "16");
  R.emit("vpord", Result, Result, Rounded[0]);
  R.writeResult(Result, 16);
}

void broadcastThenWiden(Rewriter &R) {
  R.emit("vpbroadcastw", R.operand(0), R.operand(1));
  if (StringRef(R.Original.Mnemonic).contains("bf16"))
    R.emit("vpslld", R.operand(0), R.operand(0), "16");
  else
    R.emit("vcvtph2ps", R.operand(0), resized(R.operand(0), 'x'));
}

void compareAtOtherPrecision(Rewriter &R) {
  std::string Mnemonic = R.Original.Mnemonic, Second = R.operand(1);
  if (isMemory(Second)) {
    Second = R.temporary();
    R.emit("vmovs" + Twine(Mnemonic.back()), Second, R.operand(1));
  }
  Mnemonic.back() = Mnemonic.back() == 's' ? 'd' : 's';
  R.emit(Mnemonic, R.operand(0), Second);
}

/// The mnemonic is vpdpwABd or vpdpwABds, where A and B say whether each source is signed.
void multiplyWordsAsQuadwords(Rewriter &R) {
  StringRef Form = StringRef(R.Original.Mnemonic).rsplit("vpdpw").second;
  bool SignedSum = !Form.starts_with("uu");
  std::string Second = R.inRegister(R.operand(2), 32, R.Original.Mask);
  std::string Sums[] = {R.temporary(), R.temporary()}, A = R.temporary(), B = R.temporary();
  auto Extract = [&](const std::string &Into, const std::string &From, unsigned Offset,
                     unsigned Bits, bool Signed) {
    R.emit("vpsllq", Into, From, std::to_string(64 - Offset - Bits));
    R.emit(Signed ? "vpsraq" : "vpsrlq", Into, Into, std::to_string(64 - Bits));
  };
  for (auto [Half, Sum] : llvm::enumerate(Sums)) {
    Extract(Sum, R.operand(0), 32 * Half, 32, SignedSum);
    for (unsigned Offset : {0, 16}) {
      Extract(A, R.operand(1), 32 * Half + Offset, 16, Form[0] == 's');
      Extract(B, Second, 32 * Half + Offset, 16, Form[1] == 's');
      R.emit("vpmuldq", A, A, B);
      R.emit("vpaddq", Sum, Sum, A);
    }
  }
  if (Form.ends_with("ds")) {
    std::string Least = R.splat(INT32_MIN), Most = R.splat(SignedSum ? INT32_MAX : UINT32_MAX);
    for (const std::string &Sum : Sums) {
      R.emit("vpmaxsq", Sum, Sum, Least);
      R.emit("vpminsq", Sum, Sum, Most);
    }
  }
  Extract(Sums[0], Sums[0], 0, 32, false);
  R.emit("vpsllq", Sums[1], Sums[1], "32");
  R.emit("vporq", Sums[0], Sums[0], Sums[1]);
  R.writeResult(Sums[0], 32);
}

/// It also clears what lies above a gather's destination.
void indexWithLowRegister(Rewriter &R) {
  static const RE2 Vector(R"(([xyz]mm\d+))");
  Instruction Access = R.Original;
  std::string &Memory = *llvm::find_if(Access.Operands, isMemory), Index;
  RE2::PartialMatch(Memory, Vector, &Index);
  std::string Low = R.temporary(Index[0]);
  R.emit("vmovdqa64", Low, Index);
  RE2::Replace(&Memory, Vector, Low);
  R.emit(Access);
  if (!isMemory(R.operand(0)))
    R.emit("vmovdqa64", R.operand(0), R.operand(0));
}

/// Of VPCOMPRESS and VPEXPAND.
static unsigned laneBitsOf(const Instruction &I) { return I.Mnemonic.back() == 'b' ? 8 : 16; }

/// Puts the instruction's mask, of 32 or 64 lanes, in RCX. Returns where RCX was saved.
static std::string borrowForMask(Rewriter &R) {
  bool IsWide = laneBitsOf(R.Original) == 8 && R.width() == 'z';
  std::string Saved = R.scratch(8);
  R.emit("mov", Saved, "rcx");
  R.emit(IsWide ? "kmovq" : "kmovd", IsWide ? "rcx" : "ecx", StringRef(R.Original.Mask).trim("{}"));
  return Saved;
}

void loadThenExpand(Rewriter &R) {
  StringRef Mask = StringRef(R.Original.Mask).trim("{}");
  std::string SavedMask = R.scratch(8), Saved = borrowForMask(R);
  R.emit("kmovq", SavedMask, Mask);
  R.line("pext rcx, rcx, rcx"); // As many low bits as the mask has set.
  R.emit("kmovq", Mask, "rcx");
  R.emit("mov", "rcx", Saved);
  Instruction Expand = R.Original;
  Expand.Operands[1] = R.inRegister(R.operand(1), laneBitsOf(Expand), Expand.Mask);
  R.emit("kmovq", Mask, SavedMask);
  R.emit(Expand);
}

void moveIfMaskIsFull(Rewriter &R) {
  std::string Saved = borrowForMask(R);
  // Neither instruction changes the flags.
  R.line(laneBitsOf(R.Original) == 8 && R.width() == 'z' ? "lea rcx, [rcx + 1]"
                                                         : "lea ecx, [rcx + 1]");
  R.line("jrcxz 1f");
  R.emit("mov", "rcx", Saved);
  R.emit(R.Original);
  R.line("jmp 2f\n1:");
  R.emit("mov", "rcx", Saved);
  R.emit("vmovdqu8", R.operand(0), R.operand(1));
  R.line("2:");
}

void clampShiftCounts(Rewriter &R) {
  Instruction Shift = R.Original;
  Shift.Operands[2] = R.splat(63);
  R.emit("vpminuq", Shift.Operands[2], Shift.Operands[2],
         R.inRegister(R.operand(2), 64, R.Original.Mask));
  R.emit(Shift);
}

void shiftEachLane(Rewriter &R) {
  Instruction Shift = R.Original;
  if (Shift.Operands[2] == "64") {
    Shift.Operands[2] = "65";
    return R.emit(Shift);
  }
  Shift.Mnemonic = "vpsrlvq";
  Shift.Operands[2] = R.temporary();
  R.emit("vpbroadcastq", Shift.Operands[2], R.inRegister(R.operand(2), 64, {}, 'x'));
  R.emit(Shift);
}

void convertNumbersToBytes(Rewriter &R) {
  StringRef Format = StringRef(R.Original.Mnemonic).rsplit('2').first.ltrim("vct");
  unsigned Bits = Format == "ps" ? 32 : 16;
  std::string Source = R.inRegister(R.operand(1), Bits, R.Original.Mask);
  std::string Zero = R.splat(0), Number = R.temporary();
  // Each of these gives its second operand for a NaN.
  R.emit("vmax" + Format, Number, Source, Zero);
  R.emit("vmin" + Format, Zero, Source, Zero);
  R.emit("vporq", Number, Number, Zero);
  Instruction Convert{.Mnemonic = R.Original.Mnemonic, .Operands = R.Original.Operands};
  Convert.Operands[0] = Convert.Operands[1] = Number;
  R.emit(Convert);
  R.emit("vpandq", Number, Number, R.splat(Bits == 32 ? 0xff'0000'00ff : 0x00ff'00ff'00ff'00ff));
  R.writeResult(Number, Bits);
}

void broadcastQuadword(Rewriter &R) {
  std::string Value = R.temporary();
  R.emit("vpbroadcastq", Value, R.operand(1));
  R.writeResult(Value, 64);
}

} // namespace lanefuzz::bochs
