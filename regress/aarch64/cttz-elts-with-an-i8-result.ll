; RUN: llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17
; FAILS-ON: 19-22 crash: Do not know how to promote this operator

; LLVM 22.1.8 crashes: Do not know how to promote this operator, on cttz.elts of i8

define i8 @test(<2 x i1> %mask) nounwind {
  %elts = call i8 @llvm.experimental.cttz.elts.i8.v2i1(<2 x i1> %mask, i1 false)
  ret i8 %elts
}

declare i8 @llvm.experimental.cttz.elts.i8.v2i1(<2 x i1>, i1)
