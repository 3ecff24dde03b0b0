; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=haswell -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx2, host-f16c, host-fma
; FAILS-ON: 15-21 wrong-code: half fma rounds twice
; A half FMA is done in float, and so rounds twice.
; 3 * 683 + 2^-24 lies just above a tie and must round up to 2050 (0x6801).
; Rounding to float first loses the addend and gives 2048.
declare half @llvm.fma.f16(half, half, half)
@x = global half 0xH4200
@y = global half 0xH6156
@z = global half 0xH0001
define i32 @main() {
  %x = load volatile half, half* @x
  %y = load volatile half, half* @y
  %z = load volatile half, half* @z
  %r = call half @llvm.fma.f16(half %x, half %y, half %z)
  %got = bitcast half %r to i16
  %bad = icmp ne i16 %got, 26625
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
