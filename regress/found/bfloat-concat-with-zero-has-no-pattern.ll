; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s | FileCheck %s
; FAILS-ON: 18-23 crash: Cannot select: vNbf16 = insert_subvector

; LLVM 22.1.8 crashes: Cannot select: v16bf16 = insert_subvector
; Assembly checks are from LLVM 17.0.6.

define <16 x bfloat> @test(<8 x bfloat> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    movq %rsp, %rbp
; CHECK-NEXT:    andq $-32, %rsp
; CHECK-NEXT:    subq $64, %rsp
; CHECK-NEXT:    vxorps %xmm1, %xmm1, %xmm1
; CHECK-NEXT:    vmovaps %xmm1, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    vmovaps %xmm0, (%rsp)
; CHECK-NEXT:    vmovaps (%rsp), %ymm0
; CHECK-NEXT:    movq %rbp, %rsp
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
  %shuffle = shufflevector <8 x bfloat> %a, <8 x bfloat> zeroinitializer, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  ret <16 x bfloat> %shuffle
}
