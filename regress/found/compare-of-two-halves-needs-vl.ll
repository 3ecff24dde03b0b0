; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 24+ crash: Cannot select: vNf16 = X86ISD::CMPP

; LLVM 24.0.0 crashes: Cannot select: v8f16 = X86ISD::CMPP
; Assembly checks are from LLVM 23.1.4.

define <2 x i1> @test(<2 x half> %a0, <2 x half> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vpsrld $16, %xmm1, %xmm2
; CHECK-NEXT:    vpsrld $16, %xmm0, %xmm3
; CHECK-NEXT:    xorl %eax, %eax
; CHECK-NEXT:    vucomish %xmm2, %xmm3
; CHECK-NEXT:    movl $65535, %ecx # imm = 0xFFFF
; CHECK-NEXT:    movl $65535, %edx # imm = 0xFFFF
; CHECK-NEXT:    cmovnel %eax, %edx
; CHECK-NEXT:    cmovpl %eax, %edx
; CHECK-NEXT:    vucomish %xmm1, %xmm0
; CHECK-NEXT:    cmovnel %eax, %ecx
; CHECK-NEXT:    cmovpl %eax, %ecx
; CHECK-NEXT:    vmovd %ecx, %xmm0
; CHECK-NEXT:    vpinsrw $4, %edx, %xmm0, %xmm0
; CHECK-NEXT:    retq
  %cmp = fcmp oeq <2 x half> %a0, %a1
  ret <2 x i1> %cmp
}
