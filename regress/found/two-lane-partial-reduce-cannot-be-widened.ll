; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 21-23 crash: Do not know how to widen the result of this operator

; LLVM 22.1.8 crashes: Do not know how to widen the result of this operator, on vector.partial.reduce.add of <2 x i8>
; Assembly checks are from LLVM 24.0.0.

define <2 x i8> @test(<2 x i8> %a0, <2 x i8> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    paddb %xmm1, %xmm0
; CHECK-NEXT:    retq
  %add = call <2 x i8> @llvm.experimental.vector.partial.reduce.add.v2i8.v2i8(<2 x i8> %a0, <2 x i8> %a1)
  ret <2 x i8> %add
}

declare <2 x i8> @llvm.experimental.vector.partial.reduce.add.v2i8.v2i8(<2 x i8>, <2 x i8>)
