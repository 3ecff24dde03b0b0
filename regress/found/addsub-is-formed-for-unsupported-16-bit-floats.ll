; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 22-23 crash: Cannot select: vNf16 = X86ISD::FMADDSUB

; LLVM 22.1.8 crashes: Cannot select: v8f16 = X86ISD::FMADDSUB
; Assembly checks are from LLVM 21.1.8.

define <2 x half> @test(<2 x half> %a0, <2 x half> %a1, <2 x half> %a2) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vpsrld $16, %xmm0, %xmm3
; CHECK-NEXT:    vpsrld $16, %xmm1, %xmm4
; CHECK-NEXT:    vfmsub213sh %xmm2, %xmm0, %xmm1
; CHECK-NEXT:    vpsrld $16, %xmm2, %xmm0
; CHECK-NEXT:    vfmadd231sh %xmm4, %xmm3, %xmm0
; CHECK-NEXT:    vpunpcklwd {{.*#+}} xmm0 = xmm1[0],xmm0[0],xmm1[1],xmm0[1],xmm1[2],xmm0[2],xmm1[3],xmm0[3]
; CHECK-NEXT:    retq
  %fmul = fmul nsz arcp contract afn <2 x half> %a0, %a1
  %fsub = fsub nsz arcp contract afn <2 x half> %fmul, %a2
  %fadd = fadd nsz arcp contract afn <2 x half> %fmul, %a2
  %shuffle = shufflevector <2 x half> %fsub, <2 x half> %fadd, <2 x i32> <i32 0, i32 3>
  ret <2 x half> %shuffle
}
