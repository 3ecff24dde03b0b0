; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's operand

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's operand, on constrained.fcmp of i1

define <1 x i1> @test(<1 x bfloat> %a0, <1 x bfloat> %a1) nounwind strictfp {
  %fcmp = call <1 x i1> @llvm.experimental.constrained.fcmp.v1bf16(<1 x bfloat> %a0, <1 x bfloat> %a1, metadata !"une", metadata !"fpexcept.strict")
  ret <1 x i1> %fcmp
}

declare <1 x i1> @llvm.experimental.constrained.fcmp.v1bf16(<1 x bfloat>, <1 x bfloat>, metadata, metadata)
