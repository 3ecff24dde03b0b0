; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avxneconvert < %s -o /dev/null
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 17-19 crash: Cannot select: vNbf16 = X86ISD::BLENDV
; FAILS-ON: 20+ crash: Cannot select: vNbf16 = X86ISD::VBROADCAST

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = X86ISD::VBROADCAST

define bfloat @test(<8 x bfloat> %a0, <8 x bfloat> %a1, <8 x i1> %mask, <8 x bfloat> %a2) nounwind {
  %fma = call <8 x bfloat> @llvm.fma.v8bf16(<8 x bfloat> %a0, <8 x bfloat> %a2, <8 x bfloat> %a1)
  %sel = select <8 x i1> %mask, <8 x bfloat> %fma, <8 x bfloat> %a2
  %elt = extractelement <8 x bfloat> %sel, i32 7
  ret bfloat %elt
}

declare <8 x bfloat> @llvm.fma.v8bf16(<8 x bfloat>, <8 x bfloat>, <8 x bfloat>)
