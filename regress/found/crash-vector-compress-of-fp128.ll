; RUN: llc -mtriple=i686-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ crash: Do not know how to soften the result of this operator

; LLVM 22.1.8 crashes: Do not know how to soften the result of this operator, on vector.compress of fp128

define <2 x fp128> @test(<2 x fp128> %a, <2 x i1> %mask) nounwind {
  %compress = call <2 x fp128> @llvm.experimental.vector.compress.v2f128(<2 x fp128> %a, <2 x i1> %mask, <2 x fp128> zeroinitializer)
  ret <2 x fp128> %compress
}

declare <2 x fp128> @llvm.experimental.vector.compress.v2f128(<2 x fp128>, <2 x i1>, <2 x fp128>)
