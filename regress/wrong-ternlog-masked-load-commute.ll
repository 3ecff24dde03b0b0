; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=skylake-avx512 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bw, host-avx512dq, host-avx512vl
; FAILS-ON: 15-22 wrong-code: wrong value
; Masked ternary logic with the load first and the passthrough second gets the wrong truth table.
; With A=0xF0, B=0xCC, C=0xAA the result equals the immediate.
declare <16 x i32> @llvm.x86.avx512.pternlog.d.512(<16 x i32>, <16 x i32>, <16 x i32>, i32)
@pattern = global <16 x i32> <i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240, i32 240>
define <16 x i32> @mux(<16 x i32>* %pa, <16 x i32> %b, <16 x i32> %c, i16 %bits) noinline {
  %a = load <16 x i32>, <16 x i32>* %pa
  %t = call <16 x i32> @llvm.x86.avx512.pternlog.d.512(<16 x i32> %a, <16 x i32> %b, <16 x i32> %c, i32 202)
  %k = bitcast i16 %bits to <16 x i1>
  %r = select <16 x i1> %k, <16 x i32> %t, <16 x i32> %b
  ret <16 x i32> %r
}
define i32 @main() {
  %r = call <16 x i32> @mux(<16 x i32>* @pattern, <16 x i32> <i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204, i32 204>, <16 x i32> <i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170, i32 170>, i16 1)
  %got = extractelement <16 x i32> %r, i32 0
  %bad = icmp ne i32 %got, 202
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
