; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bw,+avxneconvert < %s | FileCheck %s
; FAILS-ON: 16 crash: fatal signal in isel
; FAILS-ON: 22-23 crash: Cannot select: vNbf16 = fsqrt

; LLVM 22.1.8 crashes: Cannot select: v32bf16 = fsqrt
; Assembly checks are from LLVM 21.1.8.

define <1 x bfloat> @test(<32 x bfloat> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK:         vmovd %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vsqrtss %xmm0, %xmm0, %xmm0
; CHECK:         vzeroupper
; CHECK:         retq
  %sqrt = call <32 x bfloat> @llvm.sqrt.v32bf16(<32 x bfloat> %a)
  %extract = call <1 x bfloat> @llvm.vector.extract.v1bf16.v32bf16(<32 x bfloat> %sqrt, i64 24)
  ret <1 x bfloat> %extract
}

declare <32 x bfloat> @llvm.sqrt.v32bf16(<32 x bfloat>)

declare <1 x bfloat> @llvm.vector.extract.v1bf16.v32bf16(<32 x bfloat>, i64)
