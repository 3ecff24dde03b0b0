; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avxneconvert < %s | FileCheck %s
; FAILS-ON: 16 crash: Cannot select: vNbf16 = sint_to_fp
; FAILS-ON: 21-23 crash: Cannot select: vNbf16 = X86ISD::VPERM2X128

; LLVM 22.1.8 crashes: Cannot select: v16bf16 = X86ISD::VPERM2X128
; Assembly checks are from LLVM 20.1.8.

define <16 x bfloat> @test(ptr %p, <8 x i1> %mask) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK:         vpmovzxwd {{.*#+}} ymm0 = xmm0[0],zero,xmm0[1],zero,xmm0[2],zero,xmm0[3],zero,xmm0[4],zero,xmm0[5],zero,xmm0[6],zero,xmm0[7],zero
; CHECK:         vpslld $31, %ymm0, %ymm0
; CHECK-NEXT:    vpsrad $31, %ymm0, %ymm0
; CHECK-NEXT:    vcvtdq2ps %ymm0, %ymm0
; CHECK-NEXT:    {vex} vcvtneps2bf16 %ymm0, %xmm0
; CHECK:         vpalignr {{.*}}
; CHECK:         retq
  %load = load <8 x bfloat>, ptr %p, align 16
  %sitofp = sitofp <8 x i1> %mask to <8 x bfloat>
  %shuffle = shufflevector <8 x bfloat> %load, <8 x bfloat> %sitofp, <16 x i32> <i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
  ret <16 x bfloat> %shuffle
}
