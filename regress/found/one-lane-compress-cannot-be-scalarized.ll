; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ crash: Do not know how to scalarize the result of this operator

; LLVM 22.1.8 crashes: Do not know how to scalarize the result of this operator, on vector.compress of i8

define <1 x i8> @test(<1 x i8> %a0, <1 x i1> %mask, <1 x i8> %a1) nounwind {
  %compress = call <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8> %a0, <1 x i1> %mask, <1 x i8> %a1)
  ret <1 x i8> %compress
}

declare <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8>, <1 x i1>, <1 x i8>)
