; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=znver4 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bw, host-avx512dq, host-avx512vl
; FAILS-ON: 20+ wrong-code: wrong value
; A shuffle that shifts the lanes of a mask does not fill with zeros.
; Lanes of a mask move down by three with zero fill. Lanes 5 to 7 must be zero.
@in = global <8 x i8> zeroinitializer
@out = global <8 x i8> zeroinitializer
define i32 @main() {
  %bytes = load volatile <8 x i8>, <8 x i8>* @in
  %zero = icmp eq <8 x i8> %bytes, zeroinitializer
  %moved = shufflevector <8 x i1> %zero, <8 x i1> zeroinitializer, <8 x i32> <i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10>
  %wide = zext <8 x i1> %moved to <8 x i8>
  store volatile <8 x i8> %wide, <8 x i8>* @out
  %got = load volatile i64, i64* bitcast (<8 x i8>* @out to i64*)
  %bad = icmp ne i64 %got, 4311810305
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
