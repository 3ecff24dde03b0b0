; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx2 < %s | FileCheck %s
; FAILS-ON: 16-18 crash: fatal signal in isel
; FAILS-ON: 19+ crash: Cannot select: vNi16 = zero_extend

; LLVM 22.1.8 crashes: Cannot select: v16i16 = zero_extend
; Assembly checks are from LLVM 15.0.6.

define <16 x i16> @test(bfloat %a0, <16 x i16> %a1, <16 x i16> %a2) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    subq $72, %rsp
; CHECK-NEXT:    vmovups %ymm2, {{[-0-9]+}}(%r{{[sb]}}p) # 32-byte Spill
; CHECK-NEXT:    vmovups %ymm1, (%rsp) # 32-byte Spill
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vroundss $10, %xmm0, %xmm0, %xmm0
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %ecx
; CHECK-NEXT:    xorl %eax, %eax
; CHECK-NEXT:    btl $9, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    btl $8, %ecx
; CHECK-NEXT:    movl $0, %esi
; CHECK-NEXT:    sbbl %esi, %esi
; CHECK-NEXT:    vmovd %esi, %xmm0
; CHECK-NEXT:    vpinsrw $1, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $10, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $2, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $11, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $3, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $12, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $4, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $13, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $5, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $14, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $6, %edx, %xmm0, %xmm0
; CHECK-NEXT:    movswl %cx, %edx
; CHECK-NEXT:    shrl $15, %edx
; CHECK-NEXT:    vpinsrw $7, %edx, %xmm0, %xmm0
; CHECK-NEXT:    btl $1, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    movl %ecx, %esi
; CHECK-NEXT:    andl $1, %esi
; CHECK-NEXT:    negl %esi
; CHECK-NEXT:    vmovd %esi, %xmm1
; CHECK-NEXT:    vpinsrw $1, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $2, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $2, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $3, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $3, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $4, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $4, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $5, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $5, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $6, %ecx
; CHECK-NEXT:    movl $0, %edx
; CHECK-NEXT:    sbbl %edx, %edx
; CHECK-NEXT:    vpinsrw $6, %edx, %xmm1, %xmm1
; CHECK-NEXT:    btl $7, %ecx
; CHECK-NEXT:    sbbl %eax, %eax
; CHECK-NEXT:    vpinsrw $7, %eax, %xmm1, %xmm1
; CHECK-NEXT:    vinserti128 $1, %xmm0, %ymm1, %ymm0
; CHECK-NEXT:    vmovdqu {{[-0-9]+}}(%r{{[sb]}}p), %ymm1 # 32-byte Reload
; CHECK-NEXT:    vpblendvb %ymm0, (%rsp), %ymm1, %ymm0 # 32-byte Folded Reload
; CHECK-NEXT:    addq $72, %rsp
; CHECK-NEXT:    retq
  %ceil = call bfloat @llvm.ceil.bf16(bfloat %a0)
  %cast = bitcast bfloat %ceil to <16 x i1>
  %sel = select <16 x i1> %cast, <16 x i16> %a1, <16 x i16> %a2
  ret <16 x i16> %sel
}

declare bfloat @llvm.ceil.bf16(bfloat)
