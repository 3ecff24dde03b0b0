; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=skylake-avx512 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bw, host-avx512dq, host-avx512vl
; FAILS-ON: 22 wrong-code: wrong value
; A truncating masked store with one active lane writes the untruncated word, clobbering the next byte.
declare void @llvm.masked.store.v8i8.p0v8i8(<8 x i8>, <8 x i8>*, i32, <8 x i1>)
@in = global <8 x i16> <i16 4386, i16 4386, i16 4386, i16 4386, i16 4386, i16 4386, i16 4386, i16 4386>
@out = global <8 x i8> zeroinitializer
define i32 @main() {
  %w = load volatile <8 x i16>, <8 x i16>* @in
  %b = trunc <8 x i16> %w to <8 x i8>
  call void @llvm.masked.store.v8i8.p0v8i8(<8 x i8> %b, <8 x i8>* @out, i32 1, <8 x i1> <i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0>)
  %got = load volatile i64, i64* bitcast (<8 x i8>* @out to i64*)
  %bad = icmp ne i64 %got, 34
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
