; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 24+ crash: stack overflow in isel

; LLVM 24.0.0 crashes: Stack overflow in X86 DAG->DAG Instruction Selection, on vector.match of <16 x i1>
; Assembly checks are from LLVM 23.1.4.

define <16 x i1> @test(<16 x i32> %a0, <1 x i32> %a1, <16 x i1> %mask) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vextractf128 $1, %ymm1, %xmm3
; CHECK-NEXT:    vmovd %edi, %xmm4
; CHECK-NEXT:    vpshufd {{.*#+}} xmm4 = xmm4[0,0,0,0]
; CHECK-NEXT:    vpcmpeqd %xmm4, %xmm3, %xmm3
; CHECK-NEXT:    vpcmpeqd %xmm4, %xmm1, %xmm1
; CHECK-NEXT:    vpackssdw %xmm3, %xmm1, %xmm1
; CHECK-NEXT:    vextractf128 $1, %ymm0, %xmm3
; CHECK-NEXT:    vpcmpeqd %xmm4, %xmm3, %xmm3
; CHECK-NEXT:    vpcmpeqd %xmm4, %xmm0, %xmm0
; CHECK-NEXT:    vpackssdw %xmm3, %xmm0, %xmm0
; CHECK-NEXT:    vpacksswb %xmm1, %xmm0, %xmm0
; CHECK-NEXT:    vpand %xmm2, %xmm0, %xmm0
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %match = call <16 x i1> @llvm.experimental.vector.match.v16i32.v1i32(<16 x i32> %a0, <1 x i32> %a1, <16 x i1> %mask)
  ret <16 x i1> %match
}

declare <16 x i1> @llvm.experimental.vector.match.v16i32.v1i32(<16 x i32>, <1 x i32>, <16 x i1>)
