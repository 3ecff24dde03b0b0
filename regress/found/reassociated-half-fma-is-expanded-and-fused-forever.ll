; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 21+ hang: hang

; LLVM 22.1.8 hangs: The compiler does not finish, on fma of half
; Assembly checks are from LLVM 20.1.8.

define <2 x half> @test(<2 x half> %a0, <2 x half> %a1, <2 x half> %a2) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vfmadd213ph %xmm2, %xmm1, %xmm0
; CHECK-NEXT:    retq
  %fma = call reassoc nsz arcp contract afn <2 x half> @llvm.fma.v2f16(<2 x half> %a0, <2 x half> %a1, <2 x half> %a2)
  ret <2 x half> %fma
}

declare <2 x half> @llvm.fma.v2f16(<2 x half>, <2 x half>, <2 x half>)
