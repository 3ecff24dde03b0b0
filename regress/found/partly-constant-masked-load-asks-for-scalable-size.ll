; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx < %s | FileCheck %s
; FAILS-ON: 19-21 crash: Invalid size request on a scalable vector
; FAILS-ON: 22 crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`

; LLVM 22.1.8 crashes: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
; Assembly checks are from LLVM 18.1.8.

define void @test(ptr %p0, <16 x i1> %mask, ptr %p1, <16 x i32> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vpor {{\.?LCPI[0-9]+_[0-9]+}}(%rip), %xmm0, %xmm2
; CHECK-NEXT:    vpmovzxbd {{.*#+}} xmm0 = xmm0[0],zero,zero,zero,xmm0[1],zero,zero,zero,xmm0[2],zero,zero,zero,xmm0[3],zero,zero,zero
; CHECK-NEXT:    vpslld $31, %xmm0, %xmm0
; CHECK:         vpslld $31, %xmm2, %xmm2
; CHECK-NEXT:    vinsertf128 $1, %xmm2, %ymm0, %ymm0
; CHECK-NEXT:    vmaskmovps (%rdi), %ymm0, %ymm2
; CHECK-NEXT:    vblendvps %ymm0, %ymm2, %ymm1, %ymm0
; CHECK-NEXT:    vmovups 32(%rdi), %ymm1
; CHECK-NEXT:    vmovaps %ymm1, 32(%rsi)
; CHECK-NEXT:    vmovaps %ymm0, (%rsi)
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %or = or <16 x i1> %mask, <i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>
  %load = call <16 x i32> @llvm.masked.load.v16i32.p0(ptr %p0, i32 1, <16 x i1> %or, <16 x i32> %a)
  store <16 x i32> %load, ptr %p1, align 64
  ret void
}

declare <16 x i32> @llvm.masked.load.v16i32.p0(ptr, i32, <16 x i1>, <16 x i32>)
