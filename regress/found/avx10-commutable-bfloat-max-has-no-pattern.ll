; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s | FileCheck %s
; FAILS-ON: 23+ crash: Cannot select: vNbf16 = X86ISD::FMAXC

; LLVM 24.0.0 crashes: Cannot select: v16bf16 = X86ISD::FMAXC
; Assembly checks are from LLVM 22.1.8.

define <16 x bfloat> @test(<16 x bfloat> %a0, <16 x bfloat> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vmaxbf16 %ymm1, %ymm0, %ymm0
; CHECK-NEXT:    retq
  %vmaxbf16256 = call reassoc nnan ninf nsz arcp <16 x bfloat> @llvm.x86.avx10.vmaxbf16256(<16 x bfloat> %a0, <16 x bfloat> %a1)
  ret <16 x bfloat> %vmaxbf16256
}

declare <16 x bfloat> @llvm.x86.avx10.vmaxbf16256(<16 x bfloat>, <16 x bfloat>)
