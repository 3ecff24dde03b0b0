; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s | FileCheck %s
; FAILS-ON: 22+ crash: Cannot select: vNbf16 = X86ISD::FMSUBADD

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = X86ISD::FMSUBADD
; Assembly checks are from LLVM 21.1.8.

define <2 x bfloat> @test(<2 x bfloat> %a0, <2 x bfloat> %a1, <2 x bfloat> %a2) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vmulbf16 %xmm1, %xmm0, %xmm0
; CHECK-NEXT:    vsubbf16 %xmm2, %xmm0, %xmm1
; CHECK-NEXT:    vaddbf16 %xmm2, %xmm0, %xmm0
; CHECK-NEXT:    vpblendw {{.*#+}} xmm0 = xmm0[0],xmm1[1],xmm0[2,3,4,5,6,7]
; CHECK-NEXT:    retq
  %fmul = fmul nsz contract afn <2 x bfloat> %a0, %a1
  %fsub = fsub nsz contract afn <2 x bfloat> %fmul, %a2
  %fadd = fadd nsz contract afn <2 x bfloat> %fmul, %a2
  %shuffle = shufflevector <2 x bfloat> %fsub, <2 x bfloat> %fadd, <2 x i32> <i32 2, i32 1>
  ret <2 x bfloat> %shuffle
}
