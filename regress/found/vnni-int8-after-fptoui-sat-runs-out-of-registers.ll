; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=sierraforest < %s | FileCheck %s
; FAILS-ON: 19+ crash: ran out of registers during register allocation

; LLVM 22.1.8 crashes: ran out of registers during register allocation
; Assembly checks are from LLVM 18.1.8.

define x86_regcallcc <17 x i1> @test(<17 x float> %a0, <17 x i1> %mask, ptr %p, <4 x i32> %a1, <16 x i8> %a2) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    vmovss %xmm2, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vxorps %xmm2, %xmm2, %xmm2
; CHECK-NEXT:    vmaxss %xmm1, %xmm2, %xmm0
; CHECK-NEXT:    vmovss {{.*}}
; CHECK-NEXT:    vminss %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm0, %r10d
; CHECK-NEXT:    vmaxss {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    vminss %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm0, %ebx
; CHECK-NEXT:    vmaxss {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    vminss %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm0, %r11d
; CHECK-NEXT:    vmaxss %xmm3, %xmm2, %xmm0
; CHECK-NEXT:    vminss %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm0, %ebp
; CHECK-NEXT:    vmovd %ecx, %xmm0
; CHECK-NEXT:    vmaxss %xmm4, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %ecx
; CHECK-NEXT:    vpinsrb $1, %edx, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm5, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %edx
; CHECK-NEXT:    vpinsrb $2, %edi, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm6, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %edi
; CHECK-NEXT:    vpinsrb $3, %esi, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm7, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %esi
; CHECK-NEXT:    vpinsrb $4, %r8d, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm8, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %r8d
; CHECK-NEXT:    vpinsrb $5, %r9d, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm9, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %r9d
; CHECK-NEXT:    vpinsrb $6, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $7, %r13d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $8, %r14d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $9, %r15d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $10, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $11, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $12, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $13, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $14, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $15, {{[0-9]+}}(%rsp), %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm10, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si {{.*}}
; CHECK-NEXT:    vpbroadcastb {{[0-9]+}}(%rsp), %xmm3
; CHECK-NEXT:    vinserti128 $1, %xmm3, %ymm0, %ymm0
; CHECK-NEXT:    vmaxss %xmm11, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si {{.*}}
; CHECK-NEXT:    vpsllw $7, %ymm0, %ymm0
; CHECK-NEXT:    vpmovmskb {{.*}}
; CHECK-NEXT:    vmaxss %xmm12, %xmm2, %xmm0
; CHECK-NEXT:    vminss %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm0, %r13d
; CHECK-NEXT:    vmovd %ebx, %xmm0
; CHECK-NEXT:    vmaxss %xmm13, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %ebx
; CHECK-NEXT:    vpinsrb $1, %r10d, %xmm0, %xmm0
; CHECK-NEXT:    vmaxss %xmm14, %xmm2, %xmm3
; CHECK-NEXT:    vminss %xmm3, %xmm1, %xmm3
; CHECK-NEXT:    vcvttss2si %xmm3, %r10d
; CHECK-NEXT:    vmaxss %xmm15, %xmm2, %xmm2
; CHECK-NEXT:    vminss %xmm2, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $2, %r11d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $3, %ebp, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $4, %ecx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $5, %edx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $6, %edi, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $7, %esi, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $8, %r8d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $9, %r9d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb {{.*}}
; CHECK-NEXT:    vpinsrb {{.*}}
; CHECK-NEXT:    vpinsrb $12, %r13d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $13, %ebx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $14, %r10d, %xmm0, %xmm0
; CHECK-NEXT:    vcvttss2si %xmm1, %ecx
; CHECK-NEXT:    vpinsrb $15, %ecx, %xmm0, %xmm0
; CHECK-NEXT:    vmovaps {{[0-9]+}}(%rsp), %xmm1
; CHECK-NEXT:    vpdpbsuds {{[0-9]+}}(%rsp), %xmm0, %xmm1
; CHECK-NEXT:    movq {{[0-9]+}}(%rsp), %rcx
; CHECK-NEXT:    vmovaps %xmm1, (%rcx)
; CHECK-NEXT:    movw {{.*}}
; CHECK-NEXT:    shrl {{.*}}
; CHECK-NEXT:    andl {{.*}}
; CHECK-NEXT:    movb {{.*}}
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %shuffle = shufflevector <17 x float> %a0, <17 x float> %a0, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %sat = call <16 x i8> @llvm.fptoui.sat.v16i8.v16f32(<16 x float> %shuffle)
  %cast = bitcast <16 x i8> %sat to <4 x i32>
  %cast1 = bitcast <16 x i8> %a2 to <4 x i32>
  %vpdpbsuds = call <4 x i32> @llvm.x86.avx2.vpdpbsuds.128(<4 x i32> %a1, <4 x i32> %cast, <4 x i32> %cast1)
  store <4 x i32> %vpdpbsuds, ptr %p, align 16
  ret <17 x i1> %mask
}

declare <16 x i8> @llvm.fptoui.sat.v16i8.v16f32(<16 x float>)

declare <4 x i32> @llvm.x86.avx2.vpdpbsuds.128(<4 x i32>, <4 x i32>, <4 x i32>)
