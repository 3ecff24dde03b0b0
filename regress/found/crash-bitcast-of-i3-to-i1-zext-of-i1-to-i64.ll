; RUN: llc -mtriple=i686-unknown-linux-gnu -mattr=+avx < %s | FileCheck %s
; FAILS-ON: 15-17 crash: fatal signal in isel
; FAILS-ON: 19+ crash: stack overflow in isel

; LLVM 22.1.8 crashes: Stack overflow in X86 DAG->DAG Instruction Selection, on bitcast of i3 to i1, zext of i1 to i64
; Assembly checks are from LLVM 18.1.8.

define <3 x i64> @test(i3 %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vmovss {{.*#+}} xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vshufps {{.*#+}} xmm0 = xmm0[0,1,0,1]
; CHECK-NEXT:    vinsertf128 $1, %xmm0, %ymm0, %ymm0
; CHECK-NEXT:    vmovaps {{.*#+}} ymm1 = [1,0,2,0,4,0,u,u]
; CHECK-NEXT:    vandps %ymm1, %ymm0, %ymm0
; CHECK-NEXT:    vpcmpeqq %xmm1, %xmm0, %xmm1
; CHECK-NEXT:    vpsrlq $63, %xmm1, %xmm1
; CHECK-NEXT:    vextractf128 $1, %ymm0, %xmm0
; CHECK-NEXT:    vpcmpeqq {{\.?LCPI[0-9]+_[0-9]+}}, %xmm0, %xmm0
; CHECK-NEXT:    vpsrlq $63, %xmm0, %xmm0
; CHECK-NEXT:    vinsertf128 $1, %xmm0, %ymm1, %ymm0
; CHECK-NEXT:    retl
  %cast = bitcast i3 %a to <3 x i1>
  %zext = zext <3 x i1> %cast to <3 x i64>
  ret <3 x i64> %zext
}
