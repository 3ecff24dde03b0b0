; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+avxneconvert < %s | FileCheck %s
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 19-20 crash: Cannot select: vNbf16 = X86ISD::VBROADCAST
; FAILS-ON: 21-23 crash: Cannot select: vNbf16,ch = X86ISD::VBROADCAST_LOAD
; FAILS-ON: 24+ crash: Cannot select: vNbf16 = X86ISD::VBROADCAST

; LLVM 22.1.8 crashes: Cannot select: v16bf16,ch = X86ISD::VBROADCAST_LOAD
; Assembly checks are from LLVM 18.1.8.

define <16 x bfloat> @test(<16 x bfloat> %a0, <16 x bfloat> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK:         vmovd %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm1
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vaddss %xmm1, %xmm0, %xmm0
; CHECK:         vmovd %xmm0, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vpbroadcastw %xmm0, %ymm0
; CHECK:         retq
  %shuffle0 = shufflevector <16 x bfloat> %a0, <16 x bfloat> %a0, <16 x i32> zeroinitializer
  %shuffle1 = shufflevector <16 x bfloat> %a1, <16 x bfloat> %a1, <16 x i32> zeroinitializer
  %fadd = fadd <16 x bfloat> %shuffle0, %shuffle1
  ret <16 x bfloat> %fadd
}
