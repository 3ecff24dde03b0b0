; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s | FileCheck %s
; FAILS-ON: 20+ hang: hang

; LLVM 22.1.8 hangs: The compiler does not finish, on shl of i4, vector.reduce.add of i8
; Assembly checks are from LLVM 19.1.7.

define i8 @test(i4 %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    shlb $3, %dil
; CHECK-NEXT:    kmovw %edi, %k1
; CHECK-NEXT:    vpbroadcastd {{.*#+}} xmm0 = [1,1,1,1]
; CHECK-NEXT:    vinserti32x4 $0, %xmm0, %zmm0, %zmm0 {%k1} {z}
; CHECK-NEXT:    vpmovdb %zmm0, %xmm0
; CHECK-NEXT:    vpxor %xmm1, %xmm1, %xmm1
; CHECK-NEXT:    vpblendw {{.*#+}} xmm0 = xmm0[0,1],xmm1[2,3,4,5,6,7]
; CHECK-NEXT:    vpxor %xmm1, %xmm1, %xmm1
; CHECK-NEXT:    vpsadbw %xmm1, %xmm0, %xmm0
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    # kill: def $al killed $al killed $eax
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %shl = shl i4 %a, 3
  %cast = bitcast i4 %shl to <4 x i1>
  %zext = zext <4 x i1> %cast to <4 x i8>
  %add = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %zext)
  ret i8 %add
}

declare i8 @llvm.vector.reduce.add.v4i8(<4 x i8>)
