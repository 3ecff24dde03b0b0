; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl < %s | FileCheck %s
; UNSUPPORTED: llvm-15, llvm-16
; FAILS-ON: 22+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGTRAP in X86 DAG->DAG Instruction Selection, on ldexp of half
; Assembly checks are from LLVM 21.1.8.

define <2 x half> @test(<2 x half> %a0, <2 x i16> %a1) #0 {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    subq $88, %rsp
; CHECK-NEXT:    .cfi_def_cfa_offset 96
; CHECK-NEXT:    vmovdqa {{.*}}
; CHECK-NEXT:    vmovdqa {{.*}}
; CHECK:         vpsrldq {{.*}}
; CHECK:         vpextrw {{.*}}
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vcvtph2ps %xmm0, %xmm0
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vpunpcklwd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0],xmm0[1],mem[1],xmm0[2],mem[2],xmm0[3],mem[3]
; CHECK-NEXT:    vmovdqa %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill
; CHECK-NEXT:    vmovdqa {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 16-byte Reload
; CHECK:         vpsrldq {{.*#+}} xmm0 = xmm0[10,11,12,13,14,15],zero,zero,zero,zero,zero,zero,zero,zero,zero,zero
; CHECK:         vcvtph2ps %xmm0, %xmm0
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vpermilpd {{.*}}
; CHECK-NEXT:    # xmm0 = mem[1,0]
; CHECK:         vcvtph2ps %xmm0, %xmm0
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vpunpcklwd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0],xmm0[1],mem[1],xmm0[2],mem[2],xmm0[3],mem[3]
; CHECK-NEXT:    vpunpckldq {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0],xmm0[1],mem[1]
; CHECK-NEXT:    vmovdqa %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill
; CHECK:         vmovdqa {{.*}}
; CHECK-NEXT:    vpextrw {{.*}}
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vmovshdup {{.*}}
; CHECK-NEXT:    # xmm0 = mem[1,1,3,3]
; CHECK:         vcvtph2ps %xmm0, %xmm0
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vpunpcklwd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0],xmm0[1],mem[1],xmm0[2],mem[2],xmm0[3],mem[3]
; CHECK-NEXT:    vmovdqa %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill
; CHECK:         vmovdqa {{.*}}
; CHECK:         vpextrw {{.*}}
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vmovdqa {{.*}}
; CHECK:         vmovd {{.*}}
; CHECK:         callq ldexpf@PLT
; CHECK-NEXT:    vcvtps2ph $4, %xmm0, %xmm0
; CHECK:         vpunpcklwd {{.*}}
; CHECK:         vpunpckldq {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0],xmm0[1],mem[1]
; CHECK-NEXT:    vpunpcklqdq {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 16-byte Folded Reload
; CHECK-NEXT:    # xmm0 = xmm0[0],mem[0]
; CHECK-NEXT:    addq $88, %rsp
; CHECK-NEXT:    .cfi_def_cfa_offset 8
; CHECK-NEXT:    retq
  %ldexp = call <2 x half> @llvm.ldexp.v2f16.v2i16(<2 x half> %a0, <2 x i16> %a1)
  ret <2 x half> %ldexp
}

declare <2 x half> @llvm.ldexp.v2f16.v2i16(<2 x half>, <2 x i16>)

attributes #0 = { "min-legal-vector-width"="256" "prefer-vector-width"="256" }
