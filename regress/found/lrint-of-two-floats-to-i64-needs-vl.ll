; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512dq < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17
; FAILS-ON: 21+ crash: Cannot select: vNi64 = X86ISD::CVTP2SI

; LLVM 22.1.8 crashes: Cannot select: v2i64 = X86ISD::CVTP2SI
; Assembly checks are from LLVM 20.1.8.

define <2 x i64> @test(<2 x float> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vcvtss2si %xmm0, %rax
; CHECK-NEXT:    vmovq %rax, %xmm1
; CHECK-NEXT:    vmovshdup {{.*#+}} xmm0 = xmm0[1,1,3,3]
; CHECK-NEXT:    vcvtss2si %xmm0, %rax
; CHECK-NEXT:    vmovq %rax, %xmm0
; CHECK-NEXT:    vpunpcklqdq {{.*#+}} xmm0 = xmm1[0],xmm0[0]
; CHECK-NEXT:    retq
  %lrint = call <2 x i64> @llvm.lrint.v2i64.v2f32(<2 x float> %a)
  ret <2 x i64> %lrint
}

declare <2 x i64> @llvm.lrint.v2i64.v2f32(<2 x float>)
