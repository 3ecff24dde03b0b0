; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 21+ crash: Cannot select: vNf16 = X86ISD::RCP14

; LLVM 22.1.8 crashes: Cannot select: v8f16 = X86ISD::RCP14
; Assembly checks are from LLVM 20.1.8.

define <2 x half> @test(<2 x half> %a0, <2 x half> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vrcpph %xmm0, %xmm0
; CHECK-NEXT:    vmulph %xmm1, %xmm0, %xmm0
; CHECK-NEXT:    retq
  %fdiv = fdiv reassoc ninf nsz arcp afn <2 x half> %a1, %a0
  ret <2 x half> %fdiv
}
