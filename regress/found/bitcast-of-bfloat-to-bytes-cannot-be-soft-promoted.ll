; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s | FileCheck %s
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's operand

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's operand, on bitcast of bfloat to i8
; Assembly checks are from LLVM 15.0.6.

define <2 x i8> @test() nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movw $0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    vmovaps -{{[0-9]+}}(%rsp), %xmm0
; CHECK-NEXT:    retq
  %cast = bitcast bfloat 0xR0000 to <2 x i8>
  ret <2 x i8> %cast
}
