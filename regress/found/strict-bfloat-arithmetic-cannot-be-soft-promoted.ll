; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's result

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's result, on constrained.fsub of bfloat

define <1 x bfloat> @test(<1 x bfloat> %a0, <1 x bfloat> %a1) nounwind strictfp {
  %fsub = call <1 x bfloat> @llvm.experimental.constrained.fsub.v1bf16(<1 x bfloat> %a0, <1 x bfloat> %a1, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret <1 x bfloat> %fsub
}

declare <1 x bfloat> @llvm.experimental.constrained.fsub.v1bf16(<1 x bfloat>, <1 x bfloat>, metadata, metadata)
