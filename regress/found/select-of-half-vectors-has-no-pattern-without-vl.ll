; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 21+ crash: Cannot select: vNf16 = X86ISD::CMOV

; LLVM 24.0.0 crashes: Cannot select: v8f16 = X86ISD::CMOV
; Assembly checks are from LLVM 20.1.8.

define <2 x half> @test(i1 %cond, <2 x half> %a0, <2 x half> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    testb $1, %dil
; CHECK-NEXT:    jne .LBB0_2
; CHECK-NEXT:  # %bb.1:
; CHECK-NEXT:    vmovaps %xmm1, %xmm0
; CHECK-NEXT:  .LBB0_2:
; CHECK-NEXT:    retq
  %sel = select i1 %cond, <2 x half> %a0, <2 x half> %a1
  ret <2 x half> %sel
}
