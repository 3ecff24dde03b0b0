; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+avxneconvert < %s -o /dev/null
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 19+ crash: Cannot select: vNbf16 = X86ISD::VFPROUND

; LLVM 22.1.8 crashes: Cannot select: v16bf16 = X86ISD::VFPROUND

define <9 x bfloat> @test(<9 x bfloat> %a0, <9 x bfloat> %a1) nounwind {
  %fadd = fadd <9 x bfloat> %a0, %a1
  ret <9 x bfloat> %fadd
}
