; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; FAILS-ON: 22 crash: Do not know how to scalarize the result of this operator

; LLVM 22.1.8 crashes: Do not know how to scalarize the result of this operator, on add of i128
; Assembly checks are from LLVM 21.1.8.

define <1 x i128> @test(<1 x i128> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq %rdi, %rax
; CHECK-NEXT:    addq %rdi, %rax
; CHECK-NEXT:    adcq %rsi, %rsi
; CHECK-NEXT:    movq %rsi, %xmm0
; CHECK-NEXT:    movq %rax, %xmm1
; CHECK-NEXT:    punpcklqdq {{.*#+}} xmm1 = xmm1[0],xmm0[0]
; CHECK-NEXT:    pshufd {{.*#+}} xmm0 = xmm1[2,3,2,3]
; CHECK-NEXT:    movq %xmm0, %rdx
; CHECK-NEXT:    retq
  %add = add <1 x i128> %a, %a
  ret <1 x i128> %add
}
