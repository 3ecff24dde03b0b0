; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; FAILS-ON: 15-19 crash: Cannot select: vNf32 = fcanonicalize
; FAILS-ON: 20 crash: fatal signal in isel
; FAILS-ON: 22 crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGTRAP in X86 DAG->DAG Instruction Selection, on canonicalize of float
; Assembly checks are from LLVM 21.1.8.

define <2 x float> @test(<2 x float> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    mulps {{\.?LCPI[0-9]+_[0-9]+}}(%rip), %xmm0
; CHECK-NEXT:    retq
  %canonicalize = call <2 x float> @llvm.canonicalize.v2f32(<2 x float> %a)
  ret <2 x float> %canonicalize
}

declare <2 x float> @llvm.canonicalize.v2f32(<2 x float>)
