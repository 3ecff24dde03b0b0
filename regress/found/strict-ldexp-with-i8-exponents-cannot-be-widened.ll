; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17-23 crash: Do not know how to widen this operator's operand
; FAILS-ON: 24+ crash: do not know how to widen this operator's operand

; LLVM 22.1.8 crashes: Do not know how to widen this operator's operand, on constrained.ldexp of <4 x float>

define <4 x float> @test(<4 x float> %a0, <4 x i8> %a1) #0 {
  %ldexp = call <4 x float> @llvm.experimental.constrained.ldexp.v4f32.v4i8(<4 x float> %a0, <4 x i8> %a1, metadata !"round.dynamic", metadata !"fpexcept.strict") #0
  ret <4 x float> %ldexp
}

declare <4 x float> @llvm.experimental.constrained.ldexp.v4f32.v4i8(<4 x float>, <4 x i8>, metadata, metadata)

attributes #0 = { strictfp }
