; RUN: llc -mtriple=i686-unknown-linux-gnu -mattr=+avx512f < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 20+ crash: Do not know how to expand this operator's operand

; LLVM 22.1.8 crashes: Do not know how to expand this operator's operand, on vector.compress of i32
; Assembly checks are from LLVM 19.1.7.

define <2 x i32> @test(<2 x i32> %a0, <2 x i1> %mask, <2 x i32> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushl %edi
; CHECK-NEXT:    pushl %esi
; CHECK-NEXT:    subl $20, %esp
; CHECK-NEXT:    vpsllq $63, %xmm1, %xmm1
; CHECK-NEXT:    vptestmq %zmm1, %zmm1, %k0
; CHECK-NEXT:    kshiftrw $1, %k0, %k1
; CHECK-NEXT:    vmovaps %xmm2, (%esp)
; CHECK-NEXT:    kmovw %k0, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    kmovw %k1, %ecx
; CHECK-NEXT:    andl $1, %ecx
; CHECK-NEXT:    addl %eax, %ecx
; CHECK-NEXT:    cmpl $4, %ecx
; CHECK-NEXT:    jae .LBB0_1
; CHECK-NEXT:  # %bb.2:
; CHECK-NEXT:    kshiftlw $14, %k0, %k0
; CHECK-NEXT:    kshiftrw $14, %k0, %k1
; CHECK-NEXT:    vpternlogd $255, %zmm1, %zmm1, %zmm1 {%k1} {z}
; CHECK-NEXT:    vpsrld $31, %xmm1, %xmm1
; CHECK-NEXT:    vpextrd $1, %xmm1, %edx
; CHECK-NEXT:    vmovd %xmm1, %esi
; CHECK-NEXT:    addl %edx, %esi
; CHECK-NEXT:    vpextrd $2, %xmm1, %edx
; CHECK-NEXT:    vpextrd $3, %xmm1, %edi
; CHECK-NEXT:    addl %edx, %edi
; CHECK-NEXT:    addl %esi, %edi
; CHECK-NEXT:    andl $3, %edi
; CHECK-NEXT:    movl (%esp,%edi,4), %edx
; CHECK-NEXT:    jmp .LBB0_3
; CHECK-NEXT:  .LBB0_1:
; CHECK-NEXT:    vextractps $3, %xmm0, %edx
; CHECK-NEXT:  .LBB0_3:
; CHECK-NEXT:    vmovss %xmm0, (%esp)
; CHECK-NEXT:    vextractps $1, %xmm0, (%esp,%eax,4)
; CHECK-NEXT:    movl %edx, (%esp,%ecx,4)
; CHECK-NEXT:    vmovaps (%esp), %xmm0
; CHECK-NEXT:    addl $20, %esp
; CHECK-NEXT:    popl %esi
; CHECK-NEXT:    popl %edi
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retl
  %compress = call <2 x i32> @llvm.experimental.vector.compress.v2i32(<2 x i32> %a0, <2 x i1> %mask, <2 x i32> %a1)
  ret <2 x i32> %compress
}

declare <2 x i32> @llvm.experimental.vector.compress.v2i32(<2 x i32>, <2 x i1>, <2 x i32>)
