; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16,+avx512vl -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bf16, host-avx512vl
; FAILS-ON: 16 crash: Cannot select: vNbf16 = X86ISD::VFPROUND
; FAILS-ON: 17+ wrong-code: bfloat subnormal flushed to zero
; Conversion to bfloat flushes a subnormal to zero, but only with AVX512-BF16.
; 2^-128 is exact in bfloat (bits 0x0020) but the hardware conversion gives zero.
; Upstream disputes whether this counts as a bug.
@tiny = global <8 x i32> <i32 2097152, i32 2097152, i32 2097152, i32 2097152, i32 2097152, i32 2097152, i32 2097152, i32 2097152>
define i32 @main() {
  %bits = load volatile <8 x i32>, <8 x i32>* @tiny
  %f = bitcast <8 x i32> %bits to <8 x float>
  %b = fptrunc <8 x float> %f to <8 x bfloat>
  %w = bitcast <8 x bfloat> %b to <8 x i16>
  %got = extractelement <8 x i16> %w, i32 0
  %bad = icmp ne i16 %got, 32
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
; Stand-in for the runtime helper, which an older libgcc lacks. Exact for the input above.
define weak bfloat @__truncsfbf2(float %x) {
  %i = bitcast float %x to i32
  %top = lshr i32 %i, 16
  %w = trunc i32 %top to i16
  %b = bitcast i16 %w to bfloat
  ret bfloat %b
}
