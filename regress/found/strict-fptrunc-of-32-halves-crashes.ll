; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+f16c < %s -o /dev/null
; FAILS-ON: 15-19 crash: fatal signal in isel
; FAILS-ON: 20-21 crash: Cannot select: vNi16,ch = X86ISD::STRICT_CVTPS2PH
; FAILS-ON: 22-23 crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGTRAP in X86 DAG->DAG Instruction Selection, on constrained.fptrunc of half

define <32 x half> @test(<32 x float> %a) nounwind strictfp {
  %fptrunc = call <32 x half> @llvm.experimental.constrained.fptrunc.v32f16.v32f32(<32 x float> %a, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret <32 x half> %fptrunc
}

declare <32 x half> @llvm.experimental.constrained.fptrunc.v32f16.v32f32(<32 x float>, metadata, metadata)
