; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 21+ crash: Do not know how to scalarize the result of this operator

; LLVM 22.1.8 crashes: Do not know how to scalarize the result of this operator, on vector.partial.reduce.add of i8
; Assembly checks are from LLVM 20.1.8.

define <1 x i8> @test(<1 x i8> %a0, <1 x i8> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    # kill: def $esi killed $esi def $rsi
; CHECK-NEXT:    # kill: def $edi killed $edi def $rdi
; CHECK-NEXT:    leal (%rdi,%rsi), %eax
; CHECK-NEXT:    # kill: def $al killed $al killed $eax
; CHECK-NEXT:    retq
  %add = call <1 x i8> @llvm.experimental.vector.partial.reduce.add.v1i8.v1i8(<1 x i8> %a0, <1 x i8> %a1)
  ret <1 x i8> %add
}

declare <1 x i8> @llvm.experimental.vector.partial.reduce.add.v1i8.v1i8(<1 x i8>, <1 x i8>)
