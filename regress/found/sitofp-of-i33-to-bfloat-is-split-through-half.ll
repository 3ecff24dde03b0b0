; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avxneconvert < %s -o /dev/null
; FAILS-ON: 16 crash: Cannot select: vNbf16 = X86ISD::VFPROUND
; FAILS-ON: 17-22 crash: Cannot select: i16 = fp16_to_fp

; LLVM 22.1.8 crashes: Cannot select: i16 = fp16_to_fp

define <8 x bfloat> @test(<8 x i33> %a) nounwind {
  %sitofp = sitofp <8 x i33> %a to <8 x bfloat>
  ret <8 x bfloat> %sitofp
}
