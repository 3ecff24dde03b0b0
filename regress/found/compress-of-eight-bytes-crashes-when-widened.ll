; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 22+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGTRAP in X86 DAG->DAG Instruction Selection, on vector.compress of i8
; Assembly checks are from LLVM 21.1.8.

define <8 x i8> @test(<8 x i8> %a0, <8 x i1> %mask, <8 x i8> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK:         vpmovsxwq %xmm1, %zmm1
; CHECK-NEXT:    vpsllq $63, %zmm1, %zmm1
; CHECK-NEXT:    vptestmq %zmm1, %zmm1, %k1
; CHECK:         vpmovdb {{.*}}
; CHECK:         vzeroupper
; CHECK-NEXT:    retq
  %compress = call <8 x i8> @llvm.experimental.vector.compress.v8i8(<8 x i8> %a0, <8 x i1> %mask, <8 x i8> %a1)
  ret <8 x i8> %compress
}

declare <8 x i8> @llvm.experimental.vector.compress.v8i8(<8 x i8>, <8 x i1>, <8 x i8>)
