; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20-23 crash: Do not know how to scalarize the result of this operator

; LLVM 22.1.8 crashes: Do not know how to scalarize the result of this operator, on vector.match of i1

define <1 x i1> @test(<1 x i8> %a0, <1 x i8> %a1, <1 x i1> %mask) nounwind {
  %match = call <1 x i1> @llvm.experimental.vector.match.v1i8.v1i8(<1 x i8> %a0, <1 x i8> %a1, <1 x i1> %mask)
  ret <1 x i1> %match
}

declare <1 x i1> @llvm.experimental.vector.match.v1i8.v1i8(<1 x i8>, <1 x i8>, <1 x i1>)
