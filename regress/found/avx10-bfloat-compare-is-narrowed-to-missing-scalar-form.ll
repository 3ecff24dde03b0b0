; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s | FileCheck %s
; FAILS-ON: 21+ crash: Cannot select: vNi1 = X86ISD::FSETCCM

; LLVM 22.1.8 crashes: Cannot select: v1i1 = X86ISD::FSETCCM
; Assembly checks are from LLVM 20.1.8.

define <2 x i1> @test(<2 x bfloat> %a0, <2 x bfloat> %a1, <2 x i1> %mask) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vcmpeqbf16 %xmm1, %xmm0, %k0
; CHECK-NEXT:    vpmovm2q %k0, %xmm0
; CHECK-NEXT:    vpbroadcastq %xmm0, %xmm0
; CHECK-NEXT:    vpmovq2m %xmm0, %k0
; CHECK-NEXT:    vpmovm2q %k0, %xmm0
; CHECK-NEXT:    retq
  %cmp = fcmp oeq <2 x bfloat> %a0, %a1
  %shuffle = shufflevector <2 x i1> %cmp, <2 x i1> %mask, <2 x i32> zeroinitializer
  ret <2 x i1> %shuffle
}
