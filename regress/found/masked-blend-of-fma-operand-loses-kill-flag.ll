; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f -verify-machineinstrs < %s | FileCheck %s
; FAILS-ON: 17-23 bad-machine-code: Bad machine code: Kill missing from LiveVariables after two-address

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Kill missing from LiveVariables (VBLENDMPSZrmbk), on fma of float
; Assembly checks are from LLVM 16.0.6.

define <16 x float> @test(<16 x float> %a0, <16 x float> %a1, i8 %a2, <16 x float> %a3) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    movq %rsp, %rbp
; CHECK-NEXT:    andq $-64, %rsp
; CHECK-NEXT:    subq $128, %rsp
; CHECK-NEXT:    # kill: def $edi killed $edi def $rdi
; CHECK-NEXT:    vmovaps %zmm1, (%rsp)
; CHECK-NEXT:    andl $15, %edi
; CHECK-NEXT:    vmovaps {{.*#+}} zmm1 = [0,1,2,3,4,5,6,7,8,9,10,27,12,13,14,15]
; CHECK-NEXT:    vpermi2ps (%rsp,%rdi,4){1to16}, %zmm0, %zmm1
; CHECK-NEXT:    vfmadd231ps {{.*#+}} zmm0 = (zmm2 * zmm1) + zmm0
; CHECK-NEXT:    movq %rbp, %rsp
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
  %elt = extractelement <16 x float> %a1, i8 %a2
  %ins = insertelement <16 x float> %a0, float %elt, i64 11
  %fma = call <16 x float> @llvm.fma.v16f32(<16 x float> %ins, <16 x float> %a3, <16 x float> %a0)
  ret <16 x float> %fma
}

declare <16 x float> @llvm.fma.v16f32(<16 x float>, <16 x float>, <16 x float>)
