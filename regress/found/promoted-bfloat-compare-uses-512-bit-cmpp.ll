; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16,+avx512vl < %s | FileCheck %s
; FAILS-ON: 16 crash: Cannot select: vNbf16 = X86ISD::CMPP
; FAILS-ON: 20-23 crash: Cannot select: vNf32 = X86ISD::CMPP

; LLVM 22.1.8 crashes: Cannot select: v16f32 = X86ISD::CMPP
; Assembly checks are from LLVM 19.1.7.

define <16 x i16> @test(<16 x bfloat> %a0, <16 x bfloat> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vextracti128 $1, %ymm1, %xmm2
; CHECK-NEXT:    vpextrw $1, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm4
; CHECK-NEXT:    vextracti128 $1, %ymm0, %xmm3
; CHECK-NEXT:    vpextrw $1, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm5
; CHECK-NEXT:    xorl %eax, %eax
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %ecx # imm = 0xFFFF
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vmovd %xmm2, %esi
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    vmovd %esi, %xmm4
; CHECK-NEXT:    vmovd %xmm3, %esi
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    vmovd %esi, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %esi # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %esi
; CHECK-NEXT:    cmovpl %eax, %esi
; CHECK-NEXT:    vmovd %esi, %xmm4
; CHECK-NEXT:    vpinsrw $1, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $2, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vpextrw $2, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm6
; CHECK-NEXT:    vucomiss %xmm5, %xmm6
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $2, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $3, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vpextrw $3, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm6
; CHECK-NEXT:    vucomiss %xmm5, %xmm6
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $3, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $4, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vpextrw $4, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm6
; CHECK-NEXT:    vucomiss %xmm5, %xmm6
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $4, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $5, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vpextrw $5, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm6
; CHECK-NEXT:    vucomiss %xmm5, %xmm6
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $5, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $6, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vpextrw $6, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm6
; CHECK-NEXT:    vucomiss %xmm5, %xmm6
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $6, %edx, %xmm4, %xmm4
; CHECK-NEXT:    vpextrw $7, %xmm2, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm2
; CHECK-NEXT:    vpextrw $7, %xmm3, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm3
; CHECK-NEXT:    vucomiss %xmm2, %xmm3
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $7, %edx, %xmm4, %xmm2
; CHECK-NEXT:    vpextrw $1, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm3
; CHECK-NEXT:    vpextrw $1, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vucomiss %xmm3, %xmm4
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vmovd %xmm1, %esi
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    vmovd %esi, %xmm3
; CHECK-NEXT:    vmovd %xmm0, %esi
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    vmovd %esi, %xmm4
; CHECK-NEXT:    vucomiss %xmm3, %xmm4
; CHECK-NEXT:    movl $65535, %esi # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %esi
; CHECK-NEXT:    cmovpl %eax, %esi
; CHECK-NEXT:    vmovd %esi, %xmm3
; CHECK-NEXT:    vpinsrw $1, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $2, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vpextrw $2, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $2, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $3, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vpextrw $3, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $3, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $4, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vpextrw $4, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $4, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $5, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vpextrw $5, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $5, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $6, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm4
; CHECK-NEXT:    vpextrw $6, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm5
; CHECK-NEXT:    vucomiss %xmm4, %xmm5
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vpinsrw $6, %edx, %xmm3, %xmm3
; CHECK-NEXT:    vpextrw $7, %xmm1, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm1
; CHECK-NEXT:    vpextrw $7, %xmm0, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    vmovd %edx, %xmm0
; CHECK-NEXT:    vucomiss %xmm1, %xmm0
; CHECK-NEXT:    cmovnel %eax, %ecx
; CHECK-NEXT:    cmovpl %eax, %ecx
; CHECK-NEXT:    vpinsrw $7, %ecx, %xmm3, %xmm0
; CHECK-NEXT:    vinserti128 $1, %xmm2, %ymm0, %ymm0
; CHECK-NEXT:    vpsrlw $15, %ymm0, %ymm0
; CHECK-NEXT:    retq
  %cmp = fcmp oeq <16 x bfloat> %a0, %a1
  %zext = zext <16 x i1> %cmp to <16 x i16>
  ret <16 x i16> %zext
}
