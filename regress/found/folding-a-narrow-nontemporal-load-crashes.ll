; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+sse4.1 < %s | FileCheck %s
; FAILS-ON: 19 crash: fatal signal in isel
; FAILS-ON: 22+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection, on nontemporal.load of i8, sitofp of i8 to float
; Assembly checks are from LLVM 21.1.8.

define <2 x float> @test(ptr %p) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movzwl (%rdi), %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    pmovsxbd %xmm0, %xmm0
; CHECK-NEXT:    cvtdq2ps %xmm0, %xmm0
; CHECK-NEXT:    retq
  %load = load <2 x i8>, ptr %p, align 2, !nontemporal !0
  %sitofp = sitofp <2 x i8> %load to <2 x float>
  ret <2 x float> %sitofp
}

!0 = !{i32 1}
