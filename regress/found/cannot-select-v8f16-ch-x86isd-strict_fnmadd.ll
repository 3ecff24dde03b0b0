; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 21+ crash: Cannot select: vNf16,ch = X86ISD::STRICT_FNMADD

; LLVM 22.1.8 crashes: Cannot select: v8f16,ch = X86ISD::STRICT_FNMADD
; Assembly checks are from LLVM 20.1.8.

define <8 x half> @test(<8 x half> %a0, <8 x half> %a1, <8 x half> %a2) nounwind strictfp {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vfnmadd213ph %xmm2, %xmm1, %xmm0
; CHECK-NEXT:    retq
  %fneg = fneg <8 x half> %a0
  %fma = call <8 x half> @llvm.experimental.constrained.fma.v8f16(<8 x half> %fneg, <8 x half> %a1, <8 x half> %a2, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret <8 x half> %fma
}

declare <8 x half> @llvm.experimental.constrained.fma.v8f16(<8 x half>, <8 x half>, <8 x half>, metadata, metadata)
