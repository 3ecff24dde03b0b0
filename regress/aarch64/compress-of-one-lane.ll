; RUN: llc -mtriple=aarch64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ crash: Do not know how to scalarize this operator's operand

; LLVM 22.1.8 crashes: Do not know how to scalarize this operator's operand, on vector.compress of <1 x i64>

define <1 x i64> @test(<1 x i64> %a0, <1 x i1> %mask, <1 x i64> %a1) nounwind {
  %compress = call <1 x i64> @llvm.experimental.vector.compress.v1i64(<1 x i64> %a0, <1 x i1> %mask, <1 x i64> %a1)
  ret <1 x i64> %compress
}

declare <1 x i64> @llvm.experimental.vector.compress.v1i64(<1 x i64>, <1 x i1>, <1 x i64>)
