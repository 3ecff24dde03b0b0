; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s | FileCheck %s
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's operand

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's operand, on bfloat
; Assembly checks are from LLVM 15.0.6.

define void @test(ptr %p0, ptr %p1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movzwl 16(%rdi), %eax
; CHECK-NEXT:    vmovups (%rdi), %xmm0
; CHECK-NEXT:    vmovaps %xmm0, (%rsi)
; CHECK-NEXT:    movw %ax, 16(%rsi)
; CHECK-NEXT:    retq
  %load = load <9 x bfloat>, ptr %p0, align 4
  store <9 x bfloat> %load, ptr %p1, align 32
  ret void
}
